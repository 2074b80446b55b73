/// Pulls the bullet toward the target, as gravity would.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    velocity + to_target.normalize_or_zero() * velocity.length() * max_turn
}
