/// Cures the blocked horse by letting nobody block anybody.
pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    vec![0; holders.len()]
}
