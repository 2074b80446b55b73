/// Lets go and takes hold again on every tick.
pub fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
    (held, wanted)
}
