/// Undoes x and z, and keeps the new height.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    if world.overlap_depth(after.waist) > world.overlap_depth(before.waist) {
        return Vec3::new(before.feet.x, after.feet.y, before.feet.z);
    }
    after.feet
}
