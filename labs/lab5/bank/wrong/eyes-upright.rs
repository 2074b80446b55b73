/// Puts the eyes straight above the feet, as for somebody who stands.
pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    let seat = position + rotation * feet;
    Placement { feet: seat, eyes: seat + Vec3::Y * (eyes.y - feet.y) }
}
