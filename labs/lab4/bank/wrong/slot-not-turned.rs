/// Adds the slot along the world's axes.
pub fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
    feet + slot
}
