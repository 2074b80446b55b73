/// Points straight at the target, however far round that is.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    if velocity == Vec3::ZERO || to_target == Vec3::ZERO {
        return velocity;
    }
    to_target.normalize() * velocity.length()
}
