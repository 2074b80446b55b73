/// Starts the search from 20 m.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let mut best = None;
    let mut shortest = 20.0;
    for spot in spots {
        if spot.has_ground && spot.is_clear && spot.is_reachable && spot.feet.distance(seat) < shortest {
            shortest = spot.feet.distance(seat);
            best = Some(spot.feet);
        }
    }
    best
}
