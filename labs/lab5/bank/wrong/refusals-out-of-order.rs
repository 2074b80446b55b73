/// Tries the lock first, as the easiest test.
pub fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
    if locked {
        return Err(UseRefusal::Locked);
    }
    let role = role.ok_or(UseRefusal::NoEntryBox)?;
    if taken[role] { Err(UseRefusal::RoleTaken) } else { Ok(role) }
}
