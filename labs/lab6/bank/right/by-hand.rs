pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    if priority == other_priority {
        return other_rank > rank;
    }
    priority > other_priority
}

pub fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
    let before = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
    if before >= 0.0 {
        return Vec3::ZERO;
    }
    let after = -before * bounciness;
    let mass;
    if inverse_mass == 0.0 && other_inverse_mass == 0.0 {
        mass = 0.0;
    } else if inverse_mass == 0.0 {
        mass = 1.0 / other_inverse_mass;
    } else if other_inverse_mass == 0.0 {
        mass = 1.0 / inverse_mass;
    } else {
        let m1 = 1.0 / inverse_mass;
        let m2 = 1.0 / other_inverse_mass;
        mass = m1 * m2 / (m1 + m2);
    }
    normal * (after - before) * mass
}

pub fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
    if radius > basket_radius {
        return false;
    }
    let room = basket_radius - radius;
    offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= room * room
}

pub fn strike(is_target: bool) -> Effect {
    let mut effect = Effect::BOUNCE;
    if is_target {
        effect.bounces = false;
        effect.other = Fate::Hurt;
        effect.own = Fate::Dies;
    }
    effect
}

pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    if velocity.length() == 0.0 || to_target.length() == 0.0 {
        return velocity;
    }
    if velocity.angle_between(to_target) <= max_turn {
        return to_target.normalize() * velocity.length();
    }
    let axis = match velocity.cross(to_target).try_normalize() {
        Some(axis) => axis,
        None => velocity.normalize().any_orthonormal_vector(),
    };
    velocity.rotate_axis(axis, max_turn)
}
