/// Takes the hits to be in order.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    world.ray_hits(Ray::new(feet + body.center(), Vec3::NEG_Y)).first().map(|hit| hit.point)
}
