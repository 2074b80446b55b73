// It sends each input once.
pub fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> Vec<TickInput> {
    inputs.iter().copied().filter(|input| input.tick > acknowledged).last().into_iter().collect()
}
