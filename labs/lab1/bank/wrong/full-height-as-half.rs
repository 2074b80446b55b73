/// Passes the full height where parry wants half of it.
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    Waist { centre: feet + body.center(), shape: Cylinder::new(body.extents().y / 4.0, body.half_extents().x) }
}
