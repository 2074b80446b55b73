//! Works out a walk on which nothing can happen, so that no bot has to run it.
//!
//! Most of a level is a plain floor with nothing near. There the sweep controller goes straight, as its own tests show.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vec3;

use crate::check::audit::bot::BotRun;
use crate::check::audit::params::WALK;
use crate::check::audit::query::{CLEARANCE, Hit};
use crate::check::audit::task::{Footstep, Stance, Task};
use crate::check::audit::volumes::PLUNGE;
use crate::check::audit::world::BotWorld;
use crate::level::{Surface, VolumeKind};

/// Ground that is within this of a plane is flat, in metres.
const FLAT: f32 = 0.004;

/// A plane must be this far within the slope limit, in the Y of its normal.
const SLOPE_MARGIN: f32 = 0.02;

/// The surroundings of a spot that is on a plain face, or afloat.
pub struct OpenGround<'a> {
    world: &'a BotWorld,
    start: Footstep,
    /// The face under a spot that is not afloat.
    ground: Option<Hit>,
}

impl<'a> OpenGround<'a> {
    pub fn at(start: Footstep, world: &'a BotWorld) -> Option<Self> {
        let (params, feet) = (&world.params, start.feet);
        let around = Aabb::new(feet, feet + Vec3::Y * params.height).loosened(WALK * params.spacing + params.radius);
        let is_afloat = start.stance == Stance::Floating;
        let mut volumes = world.volumes.near(around);
        if !params.is_sweep || volumes.any(|(_, volume)| !is_afloat || volume.kind != VolumeKind::Water) {
            return None;
        }
        if is_afloat {
            return Some(Self { world, start, ground: None });
        }
        let ground = world.query.below(feet + Vec3::Y * params.radius, params.height)?;
        let gap = ground.distance * ground.normal.y - params.radius;
        (gap.abs() <= FLAT && params.is_walkable(ground.normal.y - SLOPE_MARGIN) && is_plain(ground.surface))
            .then_some(Self { world, start, ground: Some(ground) })
    }

    /// The result of the walk `task`, if its whole way is open.
    pub fn walk(&self, task: Task) -> Option<BotRun> {
        let (BotWorld { params, query, volumes, .. }, Footstep { feet, stance }) = (self.world, self.start);
        let heading = task.walk.normalize();
        let run = heading * params.walk_length(feet, heading);
        let offset = run.with_y(self.ground.map_or(0.0, |ground| -run.dot(ground.normal) / ground.normal.y));
        // Every hole that a body could sink into is wider than the distance between these.
        let count = (run.length() / params.radius).ceil();
        let steps = (1..=count as u32).map(|step| offset * (step as f32 / count));
        let is_open = match self.ground {
            Some(ground) => {
                let is_level_with_it = |step: Vec3| {
                    let there = query.below(feet + step + Vec3::Y * params.radius, ground.distance + FLAT);
                    there.is_some_and(|there| there.distance >= ground.distance - FLAT && is_plain(there.surface))
                };
                steps.clone().all(is_level_with_it) && query.is_sweep_clear(feet + Vec3::Y * CLEARANCE, offset)
            }
            None => {
                let level_at = |step: Vec3| volumes.water_level(feet + step + Vec3::Y * params.radius);
                let is_at_the_surface = level_at(Vec3::ZERO).is_some_and(|level| level < feet.y + params.height);
                is_at_the_surface
                    && steps.clone().all(|step| level_at(step) == level_at(Vec3::ZERO))
                    && [0.0, PLUNGE * params.height]
                        .iter()
                        .all(|depth| query.is_sweep_clear(feet - Vec3::Y * depth, offset))
            }
        };
        is_open.then(|| BotRun::uneventful(task, steps.map(|step| Footstep { feet: feet + step, stance }).collect()))
    }
}

fn is_plain(surface: Surface) -> bool {
    surface.conveyor == [0.0; 2] && surface.grip > 0.0
}
