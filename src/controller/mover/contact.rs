//! The contacts that a move reports.

use std::ops::Range;

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::Mover;
use crate::controller::Probe;
use crate::controller::collision::Hit;

/// Two normals within 2.5° of each other belong to one surface. This is the cosine of that angle.
pub const SAME_SURFACE: f32 = 0.999;

/// The most contacts that one tick reports. After that, each new one replaces the last.
const MAX_CONTACTS: usize = 32;

/// A surface that the capsule hit, or stands on. Its point and vectors are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider.
    pub collider: ColliderHandle,
    /// The index of the triangle, if the collider is a triangle mesh or a height field.
    pub triangle: Option<u32>,
    /// On the collider's surface, in the world.
    pub point: Vec3,
    /// A unit vector that points from the surface toward the capsule.
    pub normal: Vec3,
    /// What the surface is to the character.
    pub kind: ContactKind,
    /// The character's velocity when it first met the surface in this tick, in m/s.
    pub velocity: Vec3,
}

/// What a surface is to a character. Its `max_slope` draws the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    /// A walkable surface, or the edge of a step that the character stands on.
    Ground,
    /// A surface that is too steep to stand on.
    Wall,
    /// A surface that would be walkable upside down.
    Ceiling,
}

/// The contacts of one tick. Most ticks have only the ground, which is kept off the heap to spare a cache miss.
#[derive(Clone, Default)]
pub struct Contacts {
    only: Option<Contact>,
    several: Vec<Contact>,
}

impl Contacts {
    pub fn as_slice(&self) -> &[Contact] {
        if self.several.is_empty() { self.only.as_slice() } else { &self.several }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.only = None;
        self.several.clear();
    }

    /// Unlike `clone`, this reuses its list.
    pub fn copy_from(&mut self, other: &Self) {
        self.only = other.only;
        self.several.clone_from(&other.several);
    }

    /// A surface that is met in several substeps is listed once, where it was met last.
    ///
    /// The closure lets the usual contact be written in its place, which is measurably faster than a copy.
    #[inline(always)]
    fn add(&mut self, contact: impl FnOnce() -> Contact) {
        match self.only {
            None => self.only = Some(contact()),
            Some(first) => self.add_another(first, contact()),
        }
    }

    fn add_another(&mut self, first: Contact, contact: Contact) {
        let contacts = &mut self.several;
        if contacts.is_empty() {
            contacts.push(first);
        }
        let is_same = |other: &&mut Contact| {
            other.collider == contact.collider && other.normal.dot(contact.normal) > SAME_SURFACE
        };
        if let Some(same) = contacts.iter_mut().find(is_same) {
            *same = Contact { velocity: same.velocity, ..contact };
        } else {
            contacts.truncate(MAX_CONTACTS - 1);
            contacts.push(contact);
        }
    }
}

impl Mover<'_> {
    pub(super) fn contact_of(&self, hit: &Hit) -> Contact {
        let kind = if self.is_walkable(hit.normal) {
            ContactKind::Ground
        } else if self.is_walkable(-hit.normal) {
            ContactKind::Ceiling
        } else {
            ContactKind::Wall
        };
        let position = &self.body.position;
        Contact {
            collider: self.cache.nearby.collider_of(hit.primitive).handle,
            triangle: self.cache.nearby.triangle_of(hit.primitive, hit.point),
            point: position.point_at(hit.point),
            normal: position.basis.to_world(hit.normal),
            kind,
            velocity: position.basis.to_world(self.velocity()),
        }
    }

    /// Remembers an obstacle of the move that is being tried.
    pub(super) fn add_obstacle(&mut self, hit: &Hit) {
        let contact = self.contact_of(hit);
        self.cache.obstacles.push(contact);
    }

    /// Reports the obstacles of the try that was taken.
    pub(super) fn report_obstacles(&mut self, obstacles: Range<usize>) {
        for index in obstacles {
            self.report_contact(self.cache.obstacles[index]);
        }
    }

    #[inline(always)]
    pub(super) fn report_contact(&mut self, contact: Contact) {
        self.report.hit_wall |= contact.kind == ContactKind::Wall;
        self.report.hit_ceiling |= contact.kind == ContactKind::Ceiling;
        self.cache.contacts.add(|| contact);
    }

    /// Reports the ground at the end of a move, as a contact and as probes.
    #[inline(always)]
    pub(super) fn record_ground(&mut self) {
        let Some(ground) = &self.body.ground else { return };
        let (collider, triangle, normal) = (ground.collider, ground.triangle, ground.normal);
        let (footing_height, reach) = (ground.footing.point.y, self.settings.step_height);
        let position = self.body.position;
        let point = position.point_at(self.resting_point(ground.local_normal));
        let velocity = position.basis.to_world(self.velocity());
        self.cache.contacts.add(|| Contact { collider, triangle, point, normal, kind: ContactKind::Ground, velocity });
        if let Some(probes) = &mut self.cache.probes {
            let centre = position.point_at(Vec3::Y * footing_height);
            probes.extend([Probe::Ground { point, normal }, Probe::StepBand { centre, reach }]);
        }
    }
}
