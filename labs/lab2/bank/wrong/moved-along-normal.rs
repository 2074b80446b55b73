/// Pushes the ball out along the normal, and then keeps only its height.
pub fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
    (centre + normal * (radius - (centre - ground).dot(normal))).y
}
