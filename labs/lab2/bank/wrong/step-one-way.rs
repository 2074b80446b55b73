/// Limits a step up, and snaps down any cliff.
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    let over_slope = (tread - footing).dot(slope) / slope.y;
    over_slope.min(tread.y - footing.y) <= step_height
}
