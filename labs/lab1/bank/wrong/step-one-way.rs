/// Limits only the steps that go up.
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    to - from <= step_height
}
