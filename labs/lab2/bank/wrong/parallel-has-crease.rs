/// Takes planes for parallel only if they are exactly so.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    let across = first.normal.cross(second.normal).cross(first.normal);
    if across == Vec3::ZERO {
        return None;
    }
    let on_first = wish + first.normal * first.depth(wish);
    Some(on_first + across * second.depth(on_first) / across.length_squared())
}
