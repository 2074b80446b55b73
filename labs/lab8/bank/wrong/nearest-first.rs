// It looks only at the distance.
pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    (0..requests.len()).min_by(|&a, &b| requests[a].distance.total_cmp(&requests[b].distance))
}
