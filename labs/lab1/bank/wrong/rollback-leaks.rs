/// Forgives a millimetre, on every tick.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    if world.overlap_depth(after.waist) > world.overlap_depth(before.waist) + 0.001 { before.feet } else { after.feet }
}
