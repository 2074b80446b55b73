// It takes the host's state, and stops there.
pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    if predicted == Some(confirmed) { None } else { Some(Vec::new()) }
}
