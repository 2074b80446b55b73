// It replays the confirmed tick too.
pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    (predicted != Some(confirmed)).then(|| inputs.iter().copied().filter(|input| input.tick >= tick).collect())
}
