// It takes no prediction for a right one.
pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    (predicted? != confirmed).then(|| inputs.iter().copied().filter(|input| input.tick > tick).collect())
}
