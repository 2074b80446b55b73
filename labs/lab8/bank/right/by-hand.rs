pub fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> Vec<TickInput> {
    let mut packet = Vec::new();
    for input in inputs {
        if input.tick > acknowledged {
            packet.push(*input);
        }
    }
    packet
}

pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    match predicted {
        Some(snapshot) if snapshot == confirmed => None,
        _ => Some(inputs_to_send(inputs, tick)),
    }
}

pub fn states_around(ticks: &[u64], moment: f64) -> Between {
    if moment <= ticks[0] as f64 {
        return Between { from: 0, to: 0, fraction: 0.5 };
    }
    for to in 1..ticks.len() {
        if moment <= ticks[to] as f64 {
            let left = (ticks[to] as f64 - moment) as f32;
            return Between { from: to - 1, to, fraction: 1.0 - left / (ticks[to] - ticks[to - 1]) as f32 };
        }
    }
    Between { from: ticks.len() - 1, to: ticks.len() - 1, fraction: 1.0 }
}

pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let place = |sample: Sample| sample.reference.translation + sample.reference.rotation * sample.local.translation;
    let turn = |sample: Sample| sample.reference.rotation * sample.local.rotation;
    Pose::from_parts(place(from) * (1.0 - fraction) + place(to) * fraction, turn(from).slerp(turn(to), fraction))
}

pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    if requests.is_empty() {
        return None;
    }
    let mut best = 0;
    for index in 1..requests.len() {
        let (this, that) = (requests[index], requests[best]);
        if this.pressed_on < that.pressed_on || (this.pressed_on == that.pressed_on && this.distance < that.distance) {
            best = index;
        }
    }
    Some(best)
}
