/// Looks at the spot, and not at the way there.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let mut best: Option<Vec3> = None;
    for spot in spots {
        let is_nearer = best.is_none_or(|feet| spot.feet.distance(seat) < feet.distance(seat));
        if spot.has_ground && spot.is_clear && is_nearer {
            best = Some(spot.feet);
        }
    }
    best
}
