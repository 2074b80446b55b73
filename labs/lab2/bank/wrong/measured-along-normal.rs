/// Measures the step at right angles to the ramp, which makes it seem lower.
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    let (over_point, over_slope) = (tread.y - footing.y, (tread - footing).dot(slope));
    over_point.min(over_slope) <= step_height && over_point.max(over_slope) >= -step_height
}
