/// Compares an angle with a cosine.
pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    normal.y.acos() <= max_slope_cosine
}
