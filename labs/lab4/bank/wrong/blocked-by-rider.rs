/// Lets each body ignore only itself, as a plain character controller does.
pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    (0..holders.len()).collect()
}
