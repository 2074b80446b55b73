/// Takes each pair once, as a loop over `i < j` does, whatever their kinds.
pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    rank < other_rank
}
