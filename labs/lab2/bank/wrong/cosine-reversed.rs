/// Compares the cosines as if they were the angles.
pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    normal.y <= max_slope_cosine
}
