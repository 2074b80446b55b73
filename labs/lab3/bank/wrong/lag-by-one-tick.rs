/// Moves the bodies in the order in which they were made.
pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    (0..carriers.len()).collect()
}
