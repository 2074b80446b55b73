/// Takes the whole angle between the two vectors, of which a tilt is a part.
pub fn turned_by(turn: Rotation) -> f32 {
    let turned = turn * Vec3::Z;
    let angle = turned.angle_between(Vec3::Z).to_degrees();
    if turned.x < 0.0 { -angle } else { angle }
}
