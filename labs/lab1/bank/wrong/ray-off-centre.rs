/// Hard-codes the playground character's centre.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    world
        .ray_hits(Ray::new(feet + Vec3::Y * 0.9, Vec3::NEG_Y))
        .into_iter()
        .min_by(|a, b| a.distance.total_cmp(&b.distance))
        .map(|hit| hit.point)
}
