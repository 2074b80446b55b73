/// Centres the cylinder on the feet.
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    Waist { centre: feet, shape: Cylinder::new(body.extents().y / 8.0, body.half_extents().x) }
}
