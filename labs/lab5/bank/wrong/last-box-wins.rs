/// Goes on looking after it has found a box.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let local = rotation.inverse() * (eyes - position);
    let mut found = None;
    for role in 0..entry_boxes.len() {
        if entry_boxes[role].contains_local_point(local) {
            found = Some(role);
        }
    }
    found
}
