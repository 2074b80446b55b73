/// Goes down one link, which is enough for a rider with empty hands.
pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    (0..holders.len()).map(|body| holders[body].unwrap_or(body)).collect()
}
