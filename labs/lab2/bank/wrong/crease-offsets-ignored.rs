/// Keeps the part of the move that is along the crease, as if the crease went through the feet.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    if first.normal.cross(second.normal).length() < 0.001 {
        return None;
    }
    let along = first.normal.cross(second.normal).normalize();
    Some(along * wish.dot(along))
}
