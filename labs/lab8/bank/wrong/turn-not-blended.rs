// It blends only the position.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let (a, b) = (from.reference * from.local, to.reference * to.local);
    Pose::from_parts(a.translation.lerp(b.translation, fraction), a.rotation)
}
