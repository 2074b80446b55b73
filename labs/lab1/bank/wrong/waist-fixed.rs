/// Hard-codes the playground character's size.
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    Waist { centre: feet + Vec3::Y * 0.9, shape: Cylinder::new(0.225, 0.3) }
}
