/// Counts the passengers of every vehicle.
pub fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
    let mut taken = vec![false; roles];
    for seat in seats {
        if let Some((_, role)) = *seat {
            taken[role] = true;
        }
    }
    taken
}
