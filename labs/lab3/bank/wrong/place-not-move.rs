/// Gives the new arm, and not the change in it.
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    turn * arm + shift
}
