/// Lets both of two equals handle their contact, so each is kicked twice.
pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    priority >= other_priority
}
