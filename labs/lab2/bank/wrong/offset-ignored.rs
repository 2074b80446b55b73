/// Clips as for a velocity, as if every plane went through the feet.
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    wish - plane.normal * wish.dot(plane.normal)
}
