/// Keeps only the moves that lessen the depth.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    if world.overlap_depth(after.waist) < world.overlap_depth(before.waist) { after.feet } else { before.feet }
}
