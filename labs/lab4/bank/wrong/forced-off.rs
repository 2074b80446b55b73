/// Drops the rider where it sits if no spot will do.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let mut best: Option<Vec3> = None;
    for spot in spots {
        let is_nearer = best.is_none_or(|feet| spot.feet.distance(seat) < feet.distance(seat));
        if spot.has_ground && spot.is_clear && spot.is_reachable && is_nearer {
            best = Some(spot.feet);
        }
    }
    Some(best.unwrap_or(seat))
}
