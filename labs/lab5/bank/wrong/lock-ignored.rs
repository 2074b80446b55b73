/// Forgets the last link of the chain.
pub fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
    let role = role.ok_or(UseRefusal::NoEntryBox)?;
    if taken[role] { Err(UseRefusal::RoleTaken) } else { Ok(role) }
}
