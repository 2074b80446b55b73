/// Adds up the two pushes, as if neither changed the depth behind the other plane.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    if first.normal.cross(second.normal).length() < 0.001 {
        return None;
    }
    Some(wish + first.normal * first.depth(wish) + second.normal * second.depth(wish))
}
