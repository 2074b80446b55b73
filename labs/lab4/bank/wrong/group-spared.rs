/// Uses the exclusion that is meant for moving, so that no rider can hit another on the same horse.
pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    let bottom = |mut body: usize| {
        while let Some(holder) = holders[body] {
            body = holder;
        }
        body
    };
    (0..holders.len()).filter(|&body| bottom(body) == bottom(shooter)).collect()
}
