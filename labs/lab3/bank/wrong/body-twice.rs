/// Puts the carrier before each body, even if it has moved already.
pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    for body in 0..carriers.len() {
        if let Some(carrier) = carriers[body] {
            order.push(carrier);
        }
        order.push(body);
    }
    order
}
