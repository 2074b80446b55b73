/// Holds the height of the ground against the limit, not the change in it.
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    to.abs() <= step_height
}
