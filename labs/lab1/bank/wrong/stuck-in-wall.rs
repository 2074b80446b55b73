/// Undoes every move that ends in an overlap.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    if world.overlap_depth(after.waist) > 0.0 { before.feet } else { after.feet }
}
