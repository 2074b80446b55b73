/// Forgets the unit.
pub fn turned_by(turn: Rotation) -> f32 {
    let turned = turn * Vec3::Z;
    turned.x.atan2(turned.z)
}
