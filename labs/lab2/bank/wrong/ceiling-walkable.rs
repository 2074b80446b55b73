/// Asks only how level a surface is, and not which way it faces.
pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    normal.y.abs() >= max_slope_cosine
}
