/// Adds up turned vectors, which rounding keeps from cancelling, and then makes what is left as long as the speed.
pub fn walk_velocity(keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    let ways = [(keys.forward, Vec3::NEG_Z), (keys.left, Vec3::NEG_X), (keys.back, Vec3::Z), (keys.right, Vec3::X)];
    let mut sum = Vec3::ZERO;
    for (is_held, way) in ways {
        if is_held {
            sum += way.rotate_y(camera_yaw);
        }
    }
    sum.normalize_or_zero() * speed
}
