/// Starts the ray at the top of the box.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    world
        .ray_hits(Ray::new(feet + Vec3::Y * body.maxs.y, Vec3::NEG_Y))
        .into_iter()
        .min_by(|a, b| a.distance.total_cmp(&b.distance))
        .map(|hit| hit.point)
}
