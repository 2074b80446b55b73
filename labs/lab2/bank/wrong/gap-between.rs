/// Allows a step from either height, and nothing between the two.
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    let (over_point, over_slope) = (tread.y - footing.y, (tread - footing).dot(slope) / slope.y);
    over_point.abs() <= step_height || over_slope.abs() <= step_height
}
