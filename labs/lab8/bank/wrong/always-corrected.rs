// It never compares.
pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    Some(inputs.iter().copied().filter(|input| input.tick > tick).collect())
}
