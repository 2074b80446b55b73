/// Puts the centre one radius above the point under it, which is right only on the level.
pub fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
    let below = centre.y - (centre - ground).dot(normal) / normal.y;
    below + radius
}
