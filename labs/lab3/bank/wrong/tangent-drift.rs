/// Moves at the velocity of the point underfoot, along a tangent that leaves the circle.
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    shift + turn.to_scaled_axis().cross(arm)
}
