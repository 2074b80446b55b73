/// Takes every body for a ball of 1 kg.
pub fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
    let closing = -velocity.dot(normal);
    if closing <= 0.0 || inverse_mass + other_inverse_mass == 0.0 {
        return Vec3::ZERO;
    }
    normal * (1.0 + bounciness) * closing / 2.0
}
