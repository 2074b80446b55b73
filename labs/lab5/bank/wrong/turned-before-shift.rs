/// Undoes the turn first, about the middle of the world.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let local = rotation.inverse() * eyes - position;
    entry_boxes.iter().position(|entry| entry.contains_local_point(local))
}
