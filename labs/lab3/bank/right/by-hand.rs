pub fn takes_reference(offers: bool, accepts: bool) -> bool {
    if !offers {
        return false;
    }
    accepts
}

pub fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
    match (held, wanted) {
        (Some(old), Some(new)) if old == new => (None, None),
        other => other,
    }
}

pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    let (axis, angle) = turn.to_axis_angle();
    let new_place = shift + arm.rotate_axis(axis, angle);
    new_place - arm
}

pub fn turned_by(turn: Rotation) -> f32 {
    let right = (turn * Vec3::X).with_y(0.0).normalize();
    let size = right.x.clamp(-1.0, 1.0).acos().to_degrees();
    if right.z > 0.0 { -size } else { size }
}

pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    while order.len() < carriers.len() {
        for body in 0..carriers.len() {
            let is_ready = match carriers[body] {
                Some(carrier) => order.contains(&carrier),
                None => true,
            };
            if is_ready && !order.contains(&body) {
                order.push(body);
            }
        }
    }
    order
}
