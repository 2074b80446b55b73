/// Starts the search from a distance that seemed large enough.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    let mut ground = None;
    let mut closest = 999_999_999.0;
    for hit in world.ray_hits(Ray::new(feet + body.center(), Vec3::NEG_Y)) {
        if hit.distance < closest {
            closest = hit.distance;
            ground = Some(hit.point);
        }
    }
    ground
}
