/// Takes empty air for a clear spot.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let mut best: Option<Vec3> = None;
    for spot in spots {
        let is_nearer = best.is_none_or(|feet| spot.feet.distance(seat) < feet.distance(seat));
        if spot.is_clear && spot.is_reachable && is_nearer {
            best = Some(spot.feet);
        }
    }
    best
}
