/// Turns the move along the wall and keeps its length, so that even a brush with a wall is a sprint along it.
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    (wish + plane.normal * plane.depth(wish)).normalize_or_zero() * wish.length()
}
