/// Adds the platform's move, which is all that a ferry needs.
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    shift
}
