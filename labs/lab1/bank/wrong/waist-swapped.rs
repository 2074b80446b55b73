/// Passes the radius first.
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    Waist { centre: feet + body.center(), shape: Cylinder::new(body.half_extents().x, body.extents().y / 8.0) }
}
