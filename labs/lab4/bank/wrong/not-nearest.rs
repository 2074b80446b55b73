/// Takes the first spot that will do.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    spots.iter().find(|spot| spot.has_ground && spot.is_clear && spot.is_reachable).map(|spot| spot.feet)
}
