/// Gives the parting speed, and forgets that the closing must be stopped first.
pub fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
    let closing = -velocity.dot(normal);
    if closing <= 0.0 || inverse_mass + other_inverse_mass == 0.0 {
        return Vec3::ZERO;
    }
    normal * bounciness * closing / (inverse_mass + other_inverse_mass)
}
