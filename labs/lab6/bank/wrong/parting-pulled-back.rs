/// Never asks whether the two are closing.
pub fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
    if inverse_mass + other_inverse_mass == 0.0 {
        return Vec3::ZERO;
    }
    normal * -(1.0 + bounciness) * velocity.dot(normal) / (inverse_mass + other_inverse_mass)
}
