// It looks only at the tick.
pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    (0..requests.len()).min_by_key(|&index| requests[index].pressed_on)
}
