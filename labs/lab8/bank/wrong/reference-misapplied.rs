// It multiplies the poses the wrong way round.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let (a, b) = (from.local * from.reference, to.local * to.reference);
    Pose::from_parts(a.translation.lerp(b.translation, fraction), a.rotation.slerp(b.rotation, fraction))
}
