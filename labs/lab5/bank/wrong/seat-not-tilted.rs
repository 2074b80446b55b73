/// Keeps only the heading, as would do for a horse.
pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    let back = rotation * Vec3::Z;
    let heading = back.x.atan2(back.z);
    Placement { feet: position + feet.rotate_y(heading), eyes: position + eyes.rotate_y(heading) }
}
