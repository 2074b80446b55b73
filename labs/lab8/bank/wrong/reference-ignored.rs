// It takes a place on the ferry for one in the world.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let translation = from.local.translation.lerp(to.local.translation, fraction);
    Pose::from_parts(translation, from.local.rotation.slerp(to.local.rotation, fraction))
}
