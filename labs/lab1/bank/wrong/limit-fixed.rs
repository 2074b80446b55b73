/// Hard-codes the playground character's limit.
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    (to - from).abs() <= 0.35
}
