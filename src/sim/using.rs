//! The use key: what it would do, and doing it.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::{Pose, Vec3};
use parry3d::query::{self, Ray};
use parry3d::shape::Segment;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::space::{is_wall, owner};
use super::{BodyId, BodyKind, Event, EventKind, Simulation};

/// How far the side of a body may be from a walker's middle line for it to be used, in metres.
const REACH: f32 = 1.5;

/// A line of sight ends at this share of the way to a body, short of the floor or wall that the body touches.
const SIGHT: f32 = 0.99;

/// What the use key does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Takes this slot of a mount, or this role of a vehicle.
    GetOn(usize),
    /// Leaves the mount or vehicle, if there is room.
    GetOff,
    /// Picks up the item.
    PickUp,
    /// Puts down the item, if there is room.
    PutDown,
    /// Sets an overturned vehicle on its wheels.
    PutRight,
    /// Nothing, for this reason.
    Refused(UseRefusal),
}

/// Why a walker cannot get on, in, off or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The walker, or the item, would end up in something or on nothing.
    #[error("there is no room")]
    NoRoom,
    /// The walker carries the body that it would get on.
    #[error("they would carry each other")]
    Cycle,
    /// An id or a name stands for no body, or for one that cannot do this.
    #[error("it is not the right kind of body")]
    WrongBody,
}

impl Simulation {
    /// What `walker` would use if it pressed the key now, and how. `None` if there is nothing to use.
    pub(crate) fn action(&self, walker: BodyId) -> Option<(BodyId, Action)> {
        self.walkers.get(walker.index())?;
        if let Some(reference) = self.references.fixed(walker) {
            return Some((reference.to, Action::GetOff));
        }
        let held = self.item_in_hand(walker);
        let offers = self.within_reach(walker).into_iter().filter_map(|(body, distance)| {
            let action = self.action_on(walker, body).filter(|&action| action != Action::PickUp || held.is_none())?;
            // Standing at a door is a clear wish. Otherwise what can be done comes before what cannot.
            let at_door =
                self.bodies[body].kind == BodyKind::Vehicle && action != Action::Refused(UseRefusal::NoEntryBox);
            Some(((!at_door, matches!(action, Action::Refused(_))), distance, body, action))
        });
        let best = offers.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        best.map(|(_, _, body, action)| (body, action)).or(held.map(|item| (item, Action::PutDown)))
    }

    /// What the use key would do now, in a few words: "drive the bus", or "bus: that seat is taken".
    ///
    /// `None` if `walker` has nothing to use.
    pub fn prompt(&self, walker: BodyId) -> Option<String> {
        let (body, action) = self.action(walker)?;
        let (name, is_vehicle) = (&self.bodies[body].name, self.bodies[body].kind == BodyKind::Vehicle);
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

    pub(super) fn press_use(&mut self, walker: BodyId) {
        let Some((body, action)) = self.action(walker) else { return };
        let refusal = match action {
            Action::GetOff => self.leave(walker).err().map(|reason| (EventKind::ExitRefused, reason)),
            Action::PutDown => self.put_down(walker, body).err().map(|reason| (EventKind::ExitRefused, reason)),
            Action::Refused(reason) => Some((EventKind::EntryRefused, reason)),
            Action::GetOn(seat) => return self.take_seat(walker, body, seat, true),
            Action::PickUp => return self.pick_up(walker, body),
            Action::PutRight => return self.put_right(body),
        };
        self.events.extend(refusal.map(|(kind, reason)| Event {
            detail: Some(reason.to_string()),
            ..Event::between(kind, &self.bodies[walker].name, &self.bodies[body].name)
        }));
    }

    /// Puts right the vehicle that `walker` is in, or else those within its reach, if they lie overturned.
    pub(super) fn press_put_right(&mut self, walker: BodyId) {
        let seated = self.references.fixed(walker).map(|_| vec![(self.references.root(walker), 0.0)]);
        for (body, _) in seated.unwrap_or_else(|| self.within_reach(walker)) {
            if self.is_overturned(body) {
                self.put_right(body);
            }
        }
    }

    fn action_on(&self, walker: BodyId, body: BodyId) -> Option<Action> {
        let getting_on = |seat: Result<usize, UseRefusal>| seat.map_or_else(Action::Refused, Action::GetOn);
        match self.bodies[body].kind {
            BodyKind::Walker => (self.seat_count(body) > 0).then(|| getting_on(self.slot_for(walker, body))),
            BodyKind::Vehicle if self.is_overturned(body) => Some(Action::PutRight),
            BodyKind::Vehicle => Some(getting_on(self.role_for(walker, body))),
            BodyKind::Item => self.references.fixed(body).is_none().then_some(Action::PickUp),
            BodyKind::Platform | BodyKind::Critter => None,
        }
    }

    /// The bodies that are near a walker and not behind a wall, each with its distance.
    fn within_reach(&self, walker: BodyId) -> Vec<(BodyId, f32)> {
        let (feet, hull) = (self.bodies[walker].pose.translation, self.walkers[walker.index()].mover.hull());
        let (line, eyes) = (Segment::new(Vec3::ZERO, Vec3::Y * hull.top), self.eyes_of(walker));
        let everything = self.space.queries(QueryFilter::new());
        let near = everything.intersect_aabb_conservative(hull.bounds(feet).loosened(REACH));
        let reached = near.filter_map(|(handle, collider)| {
            let body = owner(collider).filter(|&body| body != walker)?;
            let (pose, shape) = (collider.position(), collider.shape());
            let gap = query::contact(&Pose::from_translation(feet), &line, pose, shape, REACH).ok()??;
            let sight = Ray::new(eyes, shape.project_point(pose, eyes, true).point - eyes);
            let hides = |other: ColliderHandle, collider: &Collider| other != handle && is_wall(other, collider);
            let is_hidden = self.space.queries(QueryFilter::new().predicate(&hides)).cast_ray(&sight, SIGHT, false);
            is_hidden.is_none().then_some((body, gap.dist))
        });
        reached.collect()
    }
}
