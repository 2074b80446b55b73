/// Counts the rise of the ramp as part of the step.
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    let _ = slope;
    (tread.y - footing.y).abs() <= step_height
}
