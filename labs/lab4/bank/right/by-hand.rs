pub fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
    let right = facing * Vec3::X;
    let back = facing * Vec3::Z;
    feet + right * slot.x + Vec3::Y * slot.y + back * slot.z
}

pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    let mut bottoms = Vec::new();
    for body in 0..holders.len() {
        let mut link = body;
        while let Some(holder) = holders[link] {
            link = holder;
        }
        bottoms.push(link);
    }
    bottoms
}

pub fn pass_control(rider: Command, mount: Command) -> Command {
    let mut command = rider;
    command.fire = mount.fire;
    command.aim = mount.aim;
    command.r#use = mount.r#use;
    command.put_right = mount.put_right;
    command.respawn = mount.respawn;
    command.change = mount.change;
    command
}

pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    match holders[shooter] {
        None => vec![shooter],
        Some(holder) => {
            let mut spared = spared_by_shot(holder, holders);
            spared.push(shooter);
            spared
        }
    }
}

pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let mut best = None;
    let mut shortest = f32::INFINITY;
    for spot in spots {
        if !spot.has_ground || !spot.is_clear || !spot.is_reachable {
            continue;
        }
        let way = (spot.feet - seat).length_squared();
        if way <= shortest {
            shortest = way;
            best = Some(spot.feet);
        }
    }
    best
}
