/// Squares both sides to save a root, and loses a sign.
pub fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
    offset.length_squared() <= (basket_radius - radius).powi(2)
}
