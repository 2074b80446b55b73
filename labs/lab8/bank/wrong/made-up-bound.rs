// It mixes the tick and the distance into one score.
pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    let score = |index: usize| requests[index].pressed_on as f64 * 1000.0 + f64::from(requests[index].distance);
    (0..requests.len()).min_by(|&a, &b| score(a).total_cmp(&score(b)))
}
