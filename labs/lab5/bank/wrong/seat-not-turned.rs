/// Adds the seat along the world's axes.
pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    Placement { feet: position + feet, eyes: position + eyes }
}
