/// Shifts first, and then turns about where the centre was.
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    turn * (arm + shift) - arm
}
