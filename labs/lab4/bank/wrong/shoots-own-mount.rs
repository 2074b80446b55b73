/// Spares the shooter alone, as if it were on foot.
pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    vec![shooter]
}
