/// Uses the tie-break where there is no tie.
pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    priority > other_priority || rank < other_rank
}
