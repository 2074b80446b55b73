// It never looks at what the host has.
pub fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> Vec<TickInput> {
    inputs.to_vec()
}
