// It forgets the time before the first state.
pub fn states_around(ticks: &[u64], moment: f64) -> Between {
    for to in 1..ticks.len() {
        if moment < ticks[to] as f64 {
            return Between {
                from: to - 1,
                to,
                fraction: (moment - ticks[to - 1] as f64) as f32 / (ticks[to] - ticks[to - 1]) as f32,
            };
        }
    }
    Between { from: ticks.len() - 1, to: ticks.len() - 1, fraction: 0.0 }
}
