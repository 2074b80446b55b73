/// Has no tie-break, so equals pass through each other.
pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    priority > other_priority
}
