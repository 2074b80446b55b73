//! The use key: what it would do, and doing it.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::{Pose, Vec3};
use parry3d::query::{self, Ray};
use parry3d::shape::Segment;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};
use serde::{Deserialize, Serialize};

use super::{dismount, role_for, slot_for, take_seat};
use crate::sim::vehicles::Vehicles;
use crate::sim::walkers::{Walker, Walkers};
use crate::sim::world::World;
use crate::sim::world::bodies::up_of;
use crate::sim::world::items::{Items, item_in_hand};
use crate::sim::world::space::{is_wall, owner};
use crate::sim::{BodyId, BodyKind, Event, EventKind, Hold, Reference};

/// How far the side of a body may be from a walker's middle line for it to be used, in metres.
const REACH: f32 = 1.5;

/// A line of sight ends at this fraction of the way to a body, short of the floor or wall that the body touches.
const SIGHT: f32 = 0.99;

/// What the use key does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    /// Takes this slot of a mount, or this role of a vehicle.
    GetOn(usize),
    /// Leaves the mount or vehicle, if there is room.
    GetOff,
    /// Picks up the item.
    PickUp,
    /// Puts down the item, if there is room.
    PutDown,
    /// Sets an overturned vehicle on its wheels, if there is room.
    PutRight,
    /// Nothing, for this reason.
    Refused(UseRefusal),
}

/// Why a walker cannot get on, in, off or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UseRefusal {
    /// None of the vehicle's entry boxes holds the walker's eyes.
    #[error("there is no door here")]
    NoEntryBox,
    /// The role has a passenger.
    #[error("that seat is taken")]
    RoleTaken,
    /// The mount or vehicle is locked.
    #[error("it is locked")]
    Locked,
    /// Every slot of the mount has a rider.
    #[error("it has no free slot")]
    NoFreeSlot,
    /// The walker, the item or the vehicle would end up in something or on nothing.
    #[error("there is no room")]
    NoRoom,
    /// The walker carries the body that it would get on.
    #[error("they would carry each other")]
    Cycle,
    /// An id or a name stands for no body, or for one that cannot do this.
    #[error("it is not the right kind of body")]
    WrongBody,
}

/// What the use key and the put-right key can change.
pub struct Interaction<'a> {
    pub world: &'a mut World,
    pub walkers: &'a mut Walkers,
    pub items: &'a mut Items,
    pub vehicles: &'a mut Vehicles,
}

impl Interaction<'_> {
    /// Acts on the keys that walkers pressed on this tick, in the order of their ids.
    pub fn run(&mut self) {
        for id in self.walkers.pressing(|command| command.r#use || command.put_right) {
            let command = &self.walkers[id].command;
            if command.r#use {
                self.press_use(id);
            } else if command.put_right {
                self.press_put_right(id);
            }
        }
        self.world.regroup();
    }

    fn press_use(&mut self, id: BodyId) {
        let Self { world, walkers, items, vehicles } = self;
        let Some((body, action)) = choose_action(world, walkers, &walkers[id]) else { return };
        let walker = &mut walkers[id];
        let (kind, result) = match action {
            Action::GetOff => (EventKind::ExitRefused, dismount(world, walkers, id)),
            Action::PutDown => (EventKind::ExitRefused, items.put_down(world, body, id, walker.motor.hull())),
            Action::PutRight => (EventKind::EntryRefused, vehicles.put_right(world, body)),
            Action::Refused(reason) => (EventKind::EntryRefused, Err(reason)),
            Action::GetOn(seat) => return take_seat(world, walker, body, seat, true),
            Action::PickUp => return items.pick_up(world, body, id),
        };
        if let Err(reason) = result {
            world.events.push(Event::between(kind, world.name(id), world.name(body)).because(reason));
        }
    }

    /// Puts right the vehicle that a walker is in, or else those within its reach, if they lie overturned.
    fn press_put_right(&mut self, id: BodyId) {
        let references = &self.world.references;
        let candidates = match references.fixed(id) {
            Some(_) => vec![(references.root(id), 0.0)],
            None => within_reach(self.world, &self.walkers[id]),
        };
        for (body, _) in candidates {
            if self.world.is_overturned(body)
                && let Err(reason) = self.vehicles.put_right(self.world, body)
            {
                let refusal = Event::between(EventKind::EntryRefused, self.world.name(id), self.world.name(body));
                self.world.events.push(refusal.because(reason));
            }
        }
    }
}

/// What the use key would do now, in a few words.
pub fn prompt(world: &World, walkers: &Walkers, walker: &Walker) -> Option<String> {
    let (body, action) = choose_action(world, walkers, walker)?;
    let (name, is_vehicle) = (world.name(body), world.bodies[body].kind == BodyKind::Vehicle);
    Some(match (action, is_vehicle) {
        (Action::GetOn(0), true) => format!("drive the {name}"),
        (Action::GetOn(role), true) => format!("take seat {role} of the {name}"),
        (Action::GetOn(0), false) => format!("ride the {name}"),
        (Action::GetOn(_), false) => format!("get on the {name} as a passenger"),
        (Action::GetOff, true) => format!("get out of the {name}"),
        (Action::GetOff, false) => format!("get off the {name}"),
        (Action::PickUp, _) => format!("pick up the {name}"),
        (Action::PutDown, _) => format!("put down the {name}"),
        (Action::PutRight, _) => format!("put the {name} on its wheels"),
        (Action::Refused(reason), _) => format!("{name}: {reason}"),
    })
}

/// The slot or role that the use key would give `walker` now.
pub fn seat_offered(world: &World, walkers: &Walkers, walker: &Walker) -> Option<Reference> {
    let (to, Action::GetOn(seat)) = choose_action(world, walkers, walker)? else { return None };
    Some(Reference { to, hold: Hold::Seat(seat) })
}

/// What `walker` would use if it pressed the key now, and how. `None` if there is nothing to use.
fn choose_action(world: &World, walkers: &Walkers, walker: &Walker) -> Option<(BodyId, Action)> {
    if let Some(reference) = world.references.fixed(walker.id) {
        return Some((reference.to, Action::GetOff));
    }
    let held = item_in_hand(world, walker.id);
    let offers = within_reach(world, walker).into_iter().filter_map(|(body, distance)| {
        let action = action_on(world, walkers, walker, body);
        let action = action.filter(|&action| action != Action::PickUp || held.is_none())?;
        // A vehicle's door comes first, then what can be done, then what is refused.
        let at_door = world.bodies[body].kind == BodyKind::Vehicle && action != Action::Refused(UseRefusal::NoEntryBox);
        Some(((!at_door, matches!(action, Action::Refused(_))), distance, body, action))
    });
    let best = offers.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    best.map(|(_, _, body, action)| (body, action)).or(held.map(|item| (item, Action::PutDown)))
}

fn action_on(world: &World, walkers: &Walkers, walker: &Walker, body: BodyId) -> Option<Action> {
    let getting_on = |seat: Result<usize, UseRefusal>| seat.map_or_else(Action::Refused, Action::GetOn);
    let record = &world.bodies[body];
    match record.kind {
        BodyKind::Walker => (record.seat_count() > 0).then(|| getting_on(slot_for(world, walker, &walkers[body]))),
        BodyKind::Vehicle if world.is_overturned(body) => Some(Action::PutRight),
        BodyKind::Vehicle => Some(getting_on(role_for(world, walker, body))),
        BodyKind::Item => world.references.fixed(body).is_none().then_some(Action::PickUp),
        BodyKind::Platform | BodyKind::Critter => None,
    }
}

/// The bodies that are near a walker and not behind a wall, each with its distance.
fn within_reach(world: &World, walker: &Walker) -> Vec<(BodyId, f32)> {
    let (pose, hull) = (world.bodies[walker.id].pose, walker.motor.hull());
    let (feet, line, eyes) = (pose.translation, Segment::new(Vec3::ZERO, up_of(&pose) * hull.top), walker.eyes(world));
    let near = world.space.near(line.local_aabb().translated(feet).loosened(hull.radius + REACH), QueryFilter::new());
    let reached = near.into_iter().filter_map(|handle| {
        let collider = world.space.collider(handle);
        let body = owner(collider).filter(|&body| body != walker.id)?;
        let (pose, shape) = (collider.position(), collider.shape());
        let gap = query::contact(&Pose::from_translation(feet), &line, pose, shape, REACH).ok()??;
        let sight = Ray::new(eyes, shape.project_point(pose, eyes, true).point - eyes);
        let hides = |other: ColliderHandle, collider: &Collider| other != handle && is_wall(other, collider);
        let blocker = world.space.queries(QueryFilter::new().predicate(&hides)).cast_ray(&sight, SIGHT, false);
        blocker.is_none().then_some((body, gap.dist))
    });
    reached.collect()
}
