/// Takes the `acos` of a dot product that rounding can take past 1.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    if first.normal.dot(second.normal).abs().acos() < 0.001 {
        return None;
    }
    let across = first.normal.cross(second.normal).cross(first.normal);
    let on_first = wish + first.normal * first.depth(wish);
    Some(on_first + across * second.depth(on_first) / across.length_squared().max(f32::MIN_POSITIVE))
}
