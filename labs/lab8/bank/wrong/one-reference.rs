// It blends first, and puts the result on one reference.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let translation = from.local.translation.lerp(to.local.translation, fraction);
    from.reference * Pose::from_parts(translation, from.local.rotation.slerp(to.local.rotation, fraction))
}
