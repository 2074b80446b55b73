/// Always turns as far as it may, and so weaves about its line.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    if velocity == Vec3::ZERO || to_target == Vec3::ZERO {
        return velocity;
    }
    let axis = velocity.cross(to_target).try_normalize().unwrap_or(velocity.normalize().any_orthonormal_vector());
    velocity.rotate_axis(axis, max_turn)
}
