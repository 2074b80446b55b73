/// Takes the size of each height as well as of their difference, which is wrong across zero.
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    (to.abs() - from.abs()).abs() <= step_height
}
