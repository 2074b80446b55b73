/// Lets body 99 stand for no vehicle.
pub fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
    let mut taken = vec![false; roles];
    for seat in seats {
        let (carrier, role) = seat.unwrap_or((99, 0));
        if carrier == vehicle {
            taken[role] = true;
        }
    }
    taken
}
