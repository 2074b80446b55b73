/// Takes the ball for a point.
pub fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
    offset.length() <= basket_radius
}
