/// Adds first, and so turns the horse about the middle of the world too.
pub fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
    facing * (feet + slot)
}
