/// Leaves a point that is in front of the plane where it is.
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    wish + plane.normal * plane.depth(wish).max(0.0)
}
