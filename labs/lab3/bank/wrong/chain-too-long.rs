/// Moves the platforms and then the riders, as if no rider carried anything.
pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..carriers.len()).collect();
    order.sort_by_key(|&body| carriers[body].is_some());
    order
}
