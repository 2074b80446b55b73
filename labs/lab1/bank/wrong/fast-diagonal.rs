/// Never normalised.
pub fn walk_velocity(keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    let wish =
        Vec3::new(f32::from(keys.right) - f32::from(keys.left), 0.0, f32::from(keys.back) - f32::from(keys.forward));
    wish.rotate_y(camera_yaw) * speed
}
