pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    let way = eyes - position;
    let x = way.dot(rotation * Vec3::X);
    let y = way.dot(rotation * Vec3::Y);
    let z = way.dot(rotation * Vec3::Z);
    for role in 0..entry_boxes.len() {
        let (low, high) = (entry_boxes[role].mins, entry_boxes[role].maxs);
        if low.x < x && x < high.x && low.y < y && y < high.y && low.z < z && z < high.z {
            return Some(role);
        }
    }
    None
}

pub fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
    if role.is_none() {
        return Err(UseRefusal::NoEntryBox);
    }
    let number = role.unwrap();
    if taken[number] {
        return Err(UseRefusal::RoleTaken);
    }
    if locked {
        return Err(UseRefusal::Locked);
    }
    Ok(number)
}

pub fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
    let mut taken = vec![false; roles];
    for body in 0..seats.len() {
        if let Some((carrier, role)) = seats[body] {
            if carrier == vehicle {
                taken[role] = true;
            }
        }
    }
    taken
}

pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    let seat = rotation.mul_vec3(feet) + position;
    let body = rotation.mul_vec3(eyes - feet);
    Placement { feet: seat, eyes: seat + body }
}
