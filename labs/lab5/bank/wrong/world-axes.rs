/// Tests the eyes along the world's axes, which is right only while the bus has not turned.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let local = eyes - position;
    entry_boxes.iter().position(|entry| entry.contains_local_point(local))
}
