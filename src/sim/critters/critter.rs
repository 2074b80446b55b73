//! One critter's state. A walker takes part as a critter too: a capsule, of the kind `player`.

use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;
use rapier3d::prelude::ColliderHandle;

use super::path::Path;
use super::{Kind, Party, PartyClass};
use crate::level;
use crate::sim::BodyId;
use crate::sim::walkers::PlanId;
use crate::trig;

#[derive(Clone, Debug)]
pub struct Critter {
    pub path: Path,
    pub radius: f64,
    /// From the centre of a walker's capsule to the centre of either end. Zero for a sphere.
    pub half_segment: f64,
    /// Zero for what critters cannot move.
    pub inverse_mass: f64,
    /// The fraction of its closing speed that a bounce gives back.
    pub bounce: f64,
    /// How hard it resists sliding on what it rests on, as a fraction of how hard it presses.
    pub friction: f64,
    pub falls: bool,
    /// Zero once it is gone, and for a walker that cannot be reached.
    pub health: u32,
    /// It has no room, and waits for some.
    pub crushed: bool,
    pub id: BodyId,
    pub walker: Option<Box<WalkerProxy>>,
    pub descriptor: Arc<Descriptor>,
}

/// What never changes about a critter, and is seldom read.
#[derive(Debug)]
pub struct Descriptor {
    pub name: Arc<str>,
    pub kind: Kind,
    pub targets: Targets,
    /// What a shot passes through: whoever fired it, and what they ride and hold.
    pub spared_bodies: Vec<BodyId>,
    pub spared_walls: Vec<ColliderHandle>,
    pub colour: [f32; 3],
    /// Its table in the scene. A shot and a walker have none.
    pub listing: Option<level::Critter>,
    /// For a shot, the plan whose weapon it is from.
    pub weapon_of: Option<PlanId>,
    /// Whether it is a walker that a scene means by `"player"`.
    pub is_player: bool,
    /// When a shot dies of itself, by the critters' clock.
    pub expires: f64,
}

impl Descriptor {
    pub fn new(name: Arc<str>, kind: Kind) -> Self {
        let (targets, colour) = (Targets::named(&[]), kind.colour);
        let (spared_bodies, spared_walls) = Default::default();
        Self {
            name,
            kind,
            targets,
            spared_bodies,
            spared_walls,
            colour,
            listing: None,
            weapon_of: None,
            is_player: false,
            expires: f64::INFINITY,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Targets {
    Everyone,
    /// Sorted.
    Named(Arc<[String]>),
}

impl Targets {
    pub fn named(names: &[String]) -> Self {
        let mut names = names.to_vec();
        names.sort_unstable();
        Self::Named(names.into())
    }

    pub fn include(&self, body: &Descriptor) -> bool {
        let Self::Named(names) = self else { return true };
        let lists = |name: &str| names.binary_search_by(|target| target.as_str().cmp(name)).is_ok();
        lists(&body.name) || (body.is_player && lists(level::PLAYER))
    }
}

/// The move that a walker has made, before the critters make theirs.
#[derive(Clone, Copy, Debug, Default)]
pub struct WalkerProxy {
    /// Where its centre is at the end of the tick.
    pub centre: DVec3,
    /// The velocity at which it got there.
    pub velocity: DVec3,
    pub sensitive: bool,
}

impl Critter {
    /// At rest at the origin, and immovable.
    pub fn new(id: BodyId, descriptor: impl Into<Arc<Descriptor>>) -> Self {
        Self {
            path: Path::default(),
            radius: 0.0,
            half_segment: 0.0,
            inverse_mass: 0.0,
            bounce: 1.0,
            friction: 0.0,
            falls: false,
            health: 1,
            crushed: false,
            id,
            walker: None,
            descriptor: descriptor.into(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether it goes where its contacts send it: not a walker, and not fixed.
    pub fn is_free(&self) -> bool {
        self.inverse_mass > 0.0 && self.walker.is_none() && self.is_alive()
    }

    /// Its inverse mass for resting contacts and depenetration. That is zero for a walker, which only impulses move.
    pub fn yielding_inverse_mass(&self) -> f64 {
        if self.is_free() && !self.path.stalled { self.inverse_mass } else { 0.0 }
    }

    pub fn spares(&self, other: &Self) -> bool {
        self.descriptor.spared_bodies.contains(&other.id)
    }

    /// A box around all of its path, and `margin` more.
    pub fn bounds(&self, margin: f64) -> Aabb {
        self.path.bounds(DVec3::splat(self.radius + margin) + DVec3::Y * self.half_segment)
    }

    /// The distance between the two surfaces at `time`, and the unit vector from `other` toward this one.
    #[inline]
    pub fn gap_to(&self, other: &Self, time: f64) -> (f64, DVec3) {
        self.gap_across(other, self.path.at(time).position - other.path.at(time).position)
    }

    /// The same, when this one's centre is `offset` from the other's.
    #[inline]
    pub fn gap_across(&self, other: &Self, offset: DVec3) -> (f64, DVec3) {
        let spine = self.half_segment + other.half_segment;
        let across = offset.with_y(offset.y - offset.y.max(-spine).min(spine));
        let distance = across.length();
        let normal = if distance > 0.0 { across / distance } else { self.separating_direction(other) };
        (distance - self.radius - other.radius, normal)
    }

    /// The normal for two at the very same point: horizontal, and different for each pair, so that a heap spreads out.
    #[cold]
    fn separating_direction(&self, other: &Self) -> DVec3 {
        let spin = |name: &str| name.bytes().fold(0.0, |spin: f64, byte| (spin * 31.0 + f64::from(byte)) % 1009.0);
        let (own, other) = (&self.descriptor.name, &other.descriptor.name);
        let (sine, cosine) = trig::sin_cos_f64(spin(own) + spin(other));
        DVec3::new(cosine, 0.0, sine) * if own < other { 1.0 } else { -1.0 }
    }

    pub fn as_party(&self, time: f64) -> Party<'_> {
        Party {
            name: &self.descriptor.name,
            kind: &self.descriptor.kind.name,
            class: if self.walker.is_some() { PartyClass::Walker } else { PartyClass::Critter },
            velocity: self.path.at(time).velocity.as_vec3(),
            radius: self.radius as f32,
            height: (2.0 * (self.radius + self.half_segment)) as f32,
            inverse_mass: self.inverse_mass as f32,
            health: self.health,
            sensitive: self.walker.as_ref().is_some_and(|walker| walker.sensitive),
        }
    }
}
