/// Takes the largest distance.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    world
        .ray_hits(Ray::new(feet + body.center(), Vec3::NEG_Y))
        .into_iter()
        .max_by(|a, b| a.distance.total_cmp(&b.distance))
        .map(|hit| hit.point)
}
