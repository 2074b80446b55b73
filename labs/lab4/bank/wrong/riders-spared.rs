/// Takes whatever is fixed out of the world, which also hides every rider from arrows.
pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    let is_in_a_chain = |body: usize| holders[body].is_some() || holders.contains(&Some(body));
    (0..holders.len()).filter(|&body| body == shooter || is_in_a_chain(body)).collect()
}
