pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    let on_plane = plane.normal * plane.offset;
    let distance = (wish - on_plane).dot(plane.normal);
    wish - distance * plane.normal
}

pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    // Two equations, for how far to go along each normal.
    let cosine = first.normal.dot(second.normal);
    let determinant = 1.0 - cosine * cosine;
    if determinant < 0.001 * 0.001 {
        return None;
    }
    let a = (first.depth(wish) - cosine * second.depth(wish)) / determinant;
    let b = (second.depth(wish) - cosine * first.depth(wish)) / determinant;
    Some(wish + a * first.normal + b * second.normal)
}

pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    let slope = normal.dot(Vec3::Y).acos().to_degrees();
    let limit = max_slope_cosine.acos().to_degrees();
    slope <= limit
}

pub fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
    let dx = centre.x - ground.x;
    let dz = centre.z - ground.z;
    let below = ground.y - (normal.x * dx + normal.z * dz) / normal.y;
    below + radius / normal.y
}

pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    let ramp = resting_height(tread, 0.0, footing, slope);
    if tread.y > footing.y.max(ramp) + step_height {
        return false;
    }
    if tread.y < footing.y.min(ramp) - step_height {
        return false;
    }
    true
}
