//! Built the other way round: it moves in small steps and pushes out of whatever it has entered. It has no sliding loop,
//! and casts only up and down. It walks with its feet lifted, and keeps times in place of timers.

use parry3d::math::Vec3;

use super::{Body, Command, Hit, Settings, World};

#[derive(Clone, Default)]
pub struct Memory {
    clock: f32,
    floor: Option<Hit>,
    last_on_floor: Option<f32>,
    last_press: Option<f32>,
}

pub fn tick(body: &mut Body, memory: &mut Memory, command: &Command, settings: &Settings, world: &World, seconds: f32) {
    let rules = Rules { world, settings };
    let now = memory.clock;
    memory.clock += seconds;

    if let Some(floor) = memory.floor {
        let motion = world.motion_of(floor.solid);
        body.feet = motion.centre + motion.shift + motion.turn * (body.feet - motion.centre);
        memory.last_on_floor = Some(now);
    }
    if let Some(free) = rules.push_out(body.feet, false) {
        body.feet = free;
    }

    if command.jump {
        memory.last_press = Some(now);
    }
    if let (Some(stood), Some(pressed)) = (memory.last_on_floor, memory.last_press)
        && now - stood <= settings.coyote_time
        && now - pressed <= settings.jump_buffer
    {
        body.velocity.y = settings.jump_speed;
        memory.floor = None;
        memory.last_on_floor = None;
        memory.last_press = None;
    }

    body.velocity.x = command.walk.x;
    body.velocity.z = command.walk.z;
    let stride = Vec3::new(command.walk.x, 0.0, command.walk.z) * seconds;
    match memory.floor {
        Some(floor) => {
            // The floor may have gone up or down with its platform.
            let footing = floor.point.y + (body.feet.y - floor.feet.y);
            memory.floor = rules.stride(body, stride, footing);
        }
        None => {
            body.feet = rules.creep(body.feet, stride, true);
            let rise = body.velocity.y * seconds - 0.5 * settings.gravity * seconds * seconds;
            body.velocity.y -= settings.gravity * seconds;
            memory.floor = rules.rise(body, rise);
        }
    }
    body.grounded = memory.floor.is_some();
}

struct Rules<'a> {
    world: &'a World<'a>,
    settings: &'a Settings,
}

impl Rules<'_> {
    fn holds(&self, normal: Vec3) -> bool {
        normal.y >= self.settings.max_slope.to_radians().cos()
    }

    /// A place near `feet` that is clear, if a few pushes find one.
    fn push_out(&self, mut feet: Vec3, is_walking: bool) -> Option<Vec3> {
        for _ in 0..40 {
            let Some(overlap) = self.world.overlap(feet) else { return Some(feet) };
            let sideways = Vec3::new(overlap.normal.x, 0.0, overlap.normal.z);
            let way = if is_walking && self.holds(overlap.normal) {
                Vec3::Y
            } else if is_walking && sideways.length() > 0.1 {
                sideways.normalize()
            } else {
                overlap.normal
            };
            feet += way * overlap.depth / way.dot(overlap.normal);
        }
        None
    }

    /// Moves in steps that are too short to pass through anything.
    fn creep(&self, mut feet: Vec3, offset: Vec3, is_walking: bool) -> Vec3 {
        let steps = (offset.length() / (self.settings.radius / 4.0)).ceil();
        for _ in 0..steps as usize {
            match self.push_out(feet + offset / steps, is_walking) {
                // A step that gains nothing is in a corner, where taking it would shake.
                Some(next) if (next - feet).dot(offset) > 0.003 * offset.length_squared() / steps => feet = next,
                _ => break,
            }
        }
        feet
    }

    fn stride(&self, body: &mut Body, stride: Vec3, footing: f32) -> Option<Hit> {
        let step = self.settings.step_height;
        let headroom = match self.world.cast(body.feet, Vec3::Y * step) {
            Some(hit) => step * hit.fraction,
            None => step,
        };
        for lift in [headroom, 0.0] {
            let ahead = self.creep(body.feet + Vec3::Y * lift, stride, true);
            match self.world.cast(ahead, Vec3::NEG_Y * (lift + step)) {
                Some(hit) if self.holds(hit.surface) && hit.point.y <= footing + step => {
                    body.feet = hit.feet;
                    return Some(hit);
                }
                _ if lift == 0.0 => body.feet = ahead,
                _ => {}
            }
        }
        None
    }

    fn rise(&self, body: &mut Body, rise: f32) -> Option<Hit> {
        let Some(hit) = self.world.cast(body.feet, Vec3::Y * rise) else {
            body.feet.y += rise;
            return None;
        };
        if rise < 0.0 && !self.holds(hit.surface) {
            body.feet = self.creep(body.feet, Vec3::Y * rise, false);
            return None;
        }
        body.feet = hit.feet;
        body.velocity.y = 0.0;
        if rise < 0.0 { Some(hit) } else { None }
    }
}
