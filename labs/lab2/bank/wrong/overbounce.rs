/// Pushes out a little too far, to be safe.
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    wish + plane.normal * plane.depth(wish) * 1.001
}
