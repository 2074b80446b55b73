/// Adds up the camera's own axes, from a sine and a cosine.
pub fn walk_velocity(keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    let ahead = Vec3::new(-camera_yaw.sin(), 0.0, -camera_yaw.cos());
    let right = ahead.cross(Vec3::Y);
    let mut sum = Vec3::ZERO;
    for (held, way) in [(keys.forward, ahead), (keys.back, -ahead), (keys.left, -right), (keys.right, right)] {
        if held {
            sum += way;
        }
    }
    if sum.length() < 0.001 { Vec3::ZERO } else { sum * (speed / sum.length()) }
}

/// Takes the highest hit of a ray that is not of unit length.
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    let origin = Vec3::new(feet.x, feet.y + (body.maxs.y - body.mins.y) / 2.0, feet.z);
    let mut highest: Option<Vec3> = None;
    for hit in world.ray_hits(Ray { origin, dir: Vec3::new(0.0, -10.0, 0.0) }) {
        if highest.is_none_or(|best| hit.point.y > best.y) {
            highest = Some(origin - Vec3::Y * hit.distance);
        }
    }
    highest
}

/// Tests each way by itself, with a tolerance.
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    to < from + step_height + 0.001 && to > from - step_height - 0.001
}

/// Works from the corners of the box.
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    let shape = Cylinder { half_height: body.maxs.y * 0.125, radius: body.maxs.z };
    Waist { centre: feet.with_y(feet.y + body.maxs.y * 0.5), shape }
}

/// Treats the open as a case of its own, and has a tolerance.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    let depth = world.overlap_depth(after.waist);
    if depth == 0.0 || depth <= world.overlap_depth(before.waist) + 1e-6 {
        return after.feet;
    }
    before.feet
}
