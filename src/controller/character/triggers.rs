//! Which volumes a character is in, and when it enters and leaves them.

use parry3d::math::Vec3;
use parry3d::shape;
use rapier3d::prelude::ColliderHandle;

use crate::controller::collision::tolerance::{OVERLAP, TOUCH};
use crate::controller::collision::{Basis, Capsule, Motion, Position, Sensor, World};

/// The most places on one move at which a volume is tested. Only a move that grazes it for metres needs more.
const MAX_SAMPLES: usize = 64;

/// A character has entered or left a volume, which is the sensor with this handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerEvent {
    /// Its capsule has begun to overlap the volume.
    Entered(ColliderHandle),
    /// Its capsule no longer does, or the volume is gone.
    Left(ColliderHandle),
}

/// The volumes that one character is in. Save and rewind it together with the character's state.
///
/// ```
/// use surefoot::controller::sweep::{Cache, SweepController, TriggerEvent, Triggers, Volume, World};
/// use surefoot::controller::{Command, Settings};
/// use surefoot::rapier3d::prelude::*;
///
/// let mut physics = PhysicsWorld::new();
/// physics.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::NEG_Y * 0.5), None);
/// let line = ColliderBuilder::cuboid(0.01, 2.0, 9.0).translation(Vector::X * 2.0).sensor(true);
/// let line = physics.insert_collider(line, None);
/// physics.step();
/// let world = World::new(physics.query_pipeline()).with_volumes(&|_, _| Some(Volume::Trigger));
/// let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
/// let mut state = controller.spawn(&world, &mut cache, Vector::ZERO)?;
/// let (mut triggers, mut events) = (Triggers::default(), Vec::new());
///
/// // One long tick takes it right across the finishing line.
/// let before = state.feet();
/// controller.tick(&world, &mut cache, &mut state, &Command::walking([8.0, 0.0, 0.0]), 0.5)?;
/// triggers.update(&world, &controller.capsule(&state), state.feet() - before, 0.5, |event| events.push(event));
/// assert_eq!(events, [TriggerEvent::Entered(line), TriggerEvent::Left(line)]);
/// # Ok::<(), surefoot::controller::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Triggers {
    /// The raw parts of the handles, in the order in which the volumes were entered.
    inside: Vec<(u32, u32)>,
}

impl Triggers {
    /// The volumes that the character was in at the last update.
    pub fn inside(&self) -> impl Iterator<Item = ColliderHandle> {
        self.inside.iter().copied().map(handle_of)
    }

    /// Call this after each tick of `seconds`, in which the character has `moved` to where its `capsule` is now.
    ///
    /// A volume that the move has crossed is entered and left at once, so none is missed at any speed. After a
    /// teleport, `moved` should be zero.
    pub fn update(
        &mut self,
        world: &World,
        capsule: &shape::Capsule,
        moved: impl Into<Vec3>,
        seconds: f32,
        mut on_event: impl FnMut(TriggerEvent),
    ) {
        let (axis, length) = capsule.segment.scaled_direction().normalize_and_length();
        let basis = Basis::default().tilted_to(if length > 0.0 { axis } else { Vec3::Y });
        let (from, moved) = (Position::new(capsule.segment.a, basis), moved.into());
        let capsule = Capsule { bottom: Vec3::ZERO, length, radius: capsule.radius };

        let known = self.inside.len();
        for sensor in world.sensors(from, capsule.bounds().swept(basis.to_local(-moved))) {
            let body = sensor.collider.parent().and_then(|body| world.queries.bodies.get(body));
            let motion = body.and_then(|body| Motion::of_body(body, sensor.collider, seconds));
            let carried = motion.map_or(Vec3::ZERO, |it| it.travel_at(from.feet - sensor.collider.translation()));
            let handle = sensor.handle.into_raw_parts();
            if !self.inside[..known].contains(&handle) && enters(&sensor, &capsule, basis.to_local(moved - carried)) {
                self.inside.push(handle);
            }
        }
        self.inside[known..].sort_unstable();
        self.inside[known..].iter().for_each(|&handle| on_event(TriggerEvent::Entered(handle_of(handle))));
        self.inside.retain(|&handle| {
            // One must get a little further out to leave than to enter, so that standing at the edge does neither.
            let stays = world.sensor(handle_of(handle), &from).is_some_and(|sensor| sensor.gap(&capsule) <= TOUCH);
            if !stays {
                on_event(TriggerEvent::Left(handle_of(handle)));
            }
            stays
        });
    }
}

fn handle_of((index, generation): (u32, u32)) -> ColliderHandle {
    ColliderHandle::from_raw_parts(index, generation)
}

/// Whether `capsule` overlaps the volume now, or did on the way, having started outside it.
fn enters(sensor: &Sensor, capsule: &Capsule, moved: Vec3) -> bool {
    let (direction, length) = moved.normalize_and_length();
    let mut behind = 0.0;
    for _ in 0..MAX_SAMPLES {
        let gap = sensor.gap(&capsule.shifted(-direction * behind));
        if gap < -OVERLAP {
            return behind == 0.0 || sensor.gap(&capsule.shifted(-moved)) > 0.0;
        }
        // Nothing is nearer than the gap, so a step of that length skips nothing.
        behind += gap.max(0.0) + capsule.radius / 4.0;
        if behind >= length {
            break;
        }
    }
    false
}
