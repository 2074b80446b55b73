/// Clips to one plane and then to the other, which pushes the point back through the first.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    if first.normal.cross(second.normal).length() < 0.001 {
        return None;
    }
    let on_first = wish + first.normal * first.depth(wish);
    Some(on_first + second.normal * second.depth(on_first))
}
