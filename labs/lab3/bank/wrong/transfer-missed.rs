/// Thinks of boarding and of leaving, but not of a step from one deck to another.
pub fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
    if held.is_some() == wanted.is_some() { (None, None) } else { (held, wanted) }
}
