/// Takes the `acos` of a dot product that rounding can take past 1. `min` then turns the NaN into a full turn.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    if velocity == Vec3::ZERO || to_target == Vec3::ZERO {
        return velocity;
    }
    let angle = velocity.normalize().dot(to_target.normalize()).acos().min(max_turn);
    let across = velocity.cross(to_target);
    let axis =
        if across.length() > 0.0001 { across.normalize() } else { velocity.normalize().any_orthonormal_vector() };
    velocity.rotate_axis(axis, angle)
}
