/// Gives up when the cross product gives no axis.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    match velocity.cross(to_target).try_normalize() {
        Some(axis) => velocity.rotate_axis(axis, velocity.angle_between(to_target).min(max_turn)),
        None => velocity,
    }
}
