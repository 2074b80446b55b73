/// Never asks whether somebody sits there.
pub fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
    let role = role.ok_or(UseRefusal::NoEntryBox)?;
    if locked { Err(UseRefusal::Locked) } else { Ok(role) }
}
