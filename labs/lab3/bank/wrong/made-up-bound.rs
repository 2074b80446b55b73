/// Goes over the bodies a hundred times, which seemed enough for any stack.
pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut depths = vec![0; carriers.len()];
    for _ in 0..100 {
        for body in 0..carriers.len() {
            if let Some(carrier) = carriers[body] {
                depths[body] = depths[carrier] + 1;
            }
        }
    }
    let mut order: Vec<usize> = (0..carriers.len()).collect();
    order.sort_by_key(|&body| depths[body]);
    order
}
