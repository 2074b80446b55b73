/// Finds the overlap, and forgets to act on it.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    let _is_deeper = world.overlap_depth(after.waist) > world.overlap_depth(before.waist);
    after.feet
}
