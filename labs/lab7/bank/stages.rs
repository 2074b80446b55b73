//! A controller that follows the handout to the letter, as it stands after each `STAGE`.

use parry3d::math::Vec3;

use super::{Body, Command, Hit, Settings, World};

#[derive(Clone, Default)]
pub struct Memory {
    ground: Option<Hit>,
    may_jump: f32,
    wants_jump: f32,
}

pub fn tick<const STAGE: u8>(
    body: &mut Body,
    memory: &mut Memory,
    command: &Command,
    settings: &Settings,
    world: &World,
    seconds: f32,
) {
    if let Some(ground) = memory.ground.filter(|_| STAGE >= 7) {
        let deck = world.motion_of(ground.solid);
        body.feet = deck.centre + deck.shift + deck.turn * (body.feet - deck.centre);
    }
    for _ in 0..if STAGE >= 3 { 4 } else { 0 } {
        if let Some(overlap) = world.overlap(body.feet) {
            body.feet += overlap.normal * overlap.depth;
        }
    }
    memory.may_jump = if body.grounded { settings.coyote_time } else { memory.may_jump - seconds };
    memory.wants_jump = if command.jump { settings.jump_buffer } else { memory.wants_jump - seconds };
    if STAGE >= 5 && memory.may_jump > 0.0 && memory.wants_jump > 0.0 {
        body.velocity.y = settings.jump_speed;
        body.grounded = false;
        *memory = Memory::default();
    }

    let is_gentle = |normal: Vec3| STAGE < 4 || normal.angle_between(Vec3::Y).to_degrees() <= settings.max_slope;
    let is_ground = |hit: &Hit| is_gentle(if STAGE >= 6 { hit.surface } else { hit.normal });
    let as_wall = |normal: Vec3| if is_gentle(normal) { normal } else { normal.with_y(0.0).normalize_or_zero() };
    let (start, wish) = (body.feet, command.walk * seconds);
    body.feet = slide::<STAGE>(world, start, wish, &as_wall);
    if let Some(ground) = memory.ground.filter(|_| STAGE >= 6 && body.feet.distance(start + wish) > 0.001) {
        let up = Vec3::Y * settings.step_height;
        let top = world.cast(start, up).map_or(start + up, |hit| hit.feet);
        let tread = world.cast(slide::<STAGE>(world, top, wish, &as_wall), start - top).filter(is_ground);
        let is_low = |tread: &Hit| tread.point.y - ground.point.y <= settings.step_height;
        body.feet =
            tread.filter(is_low).map(|it| it.feet).filter(|it| (*it - body.feet).dot(wish) > 0.0).unwrap_or(body.feet);
    }

    let before = body.velocity.y;
    body.velocity = command.walk.with_y(before - settings.gravity * seconds);
    let speed = if STAGE >= 5 { before.midpoint(body.velocity.y) } else { body.velocity.y };
    let is_snap = STAGE >= 4 && body.grounded;
    let offset = Vec3::Y * if is_snap { -settings.step_height } else { speed * seconds };
    let hit = world.cast(body.feet, offset);
    memory.ground = hit.filter(|hit| offset.y < 0.0 && is_ground(hit));
    body.grounded = memory.ground.is_some();
    if body.grounded || is_snap || (hit.is_some() && offset.y > 0.0) {
        body.velocity.y = 0.0;
    }
    match memory.ground {
        Some(ground) => body.feet = ground.feet,
        None if is_snap => {}
        None => body.feet = slide::<STAGE>(world, body.feet, offset, &|normal| normal),
    }
}

fn slide<const STAGE: u8>(world: &World, mut feet: Vec3, wish: Vec3, plane: &dyn Fn(Vec3) -> Vec3) -> Vec3 {
    let mut left = wish;
    for _ in 0..if STAGE >= 2 { 4 } else { 1 } {
        let Some(hit) = world.cast(feet, left) else { return feet + left };
        feet = hit.feet;
        left *= 1.0 - hit.fraction;
        left -= plane(hit.normal) * left.dot(plane(hit.normal));
        if STAGE >= 3 && left.dot(wish) <= 0.0 {
            break;
        }
    }
    feet
}
