/// Takes each box into the world, where it grows to fit the world's axes.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let in_the_world = |entry: &Aabb| Aabb::from_points(entry.vertices().map(|corner| position + rotation * corner));
    entry_boxes.iter().position(|entry| in_the_world(entry).contains_local_point(eyes))
}
