// It divides whole numbers.
pub fn states_around(ticks: &[u64], moment: f64) -> Between {
    if moment < ticks[0] as f64 {
        return Between { from: 0, to: 0, fraction: 0.0 };
    }
    for to in 1..ticks.len() {
        if moment < ticks[to] as f64 {
            return Between {
                from: to - 1,
                to,
                fraction: ((moment as u64 - ticks[to - 1]) / (ticks[to] - ticks[to - 1])) as f32,
            };
        }
    }
    Between { from: ticks.len() - 1, to: ticks.len() - 1, fraction: 0.0 }
}
