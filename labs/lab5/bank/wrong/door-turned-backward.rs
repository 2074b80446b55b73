/// Turns the eyes with the bus, and not back.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let local = rotation * (eyes - position);
    entry_boxes.iter().position(|entry| entry.contains_local_point(local))
}
