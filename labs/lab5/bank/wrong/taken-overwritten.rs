/// Lets a passenger of another vehicle set a role free again.
pub fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
    let mut taken = vec![false; roles];
    for seat in seats {
        if let Some((carrier, role)) = *seat {
            taken[role] = carrier == vehicle;
        }
    }
    taken
}
