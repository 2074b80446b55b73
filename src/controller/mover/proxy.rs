//! The mover's solver, lent to a capsule that another controller moves, or that is only being tried in a place.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vec3};
use parry3d::shape::Segment;
use rapier3d::prelude::ColliderHandle;

use super::body::{Footing, GroundKind};
use super::{Body, Cache, Deck, Ground, Limits, Mover, MoverSettings};
use crate::controller::character::SweepController;
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING};
use crate::controller::collision::{Basis, Capsule, Position, World};
use crate::controller::pushing::PassiveMove;

/// Bounds the work of testing one path. At the usual radius these substeps add up to 300 m.
const MAX_SUBSTEPS: f32 = 2000.0;

/// An upright capsule, measured from the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub radius: f32,
    /// The height of its lowest point: more than zero leaves out the legs.
    pub bottom: f32,
    pub top: f32,
}

impl Hull {
    /// The same capsule with its lower end raised to `bottom`, or as far as leaves a sphere.
    pub fn above(self, bottom: f32) -> Self {
        Self { bottom: bottom.min(self.top - 2.0 * self.radius).max(self.bottom), ..self }
    }

    pub fn axis(&self) -> Segment {
        Segment::new(Vec3::Y * (self.bottom + self.radius), Vec3::Y * (self.top - self.radius))
    }

    pub fn at(&self, feet: Vec3) -> Capsule {
        let Segment { a, b } = self.axis();
        Capsule { bottom: feet + a, length: b.y - a.y, radius: self.radius }
    }

    pub fn bounds(&self, feet: Vec3) -> Aabb {
        let corner = Vec3::splat(self.radius);
        Aabb::new(feet + (-corner).with_y(self.bottom), feet + corner.with_y(self.top))
    }
}

impl SweepController {
    /// The same controller, with substeps that are short enough for the thinnest of `riders`.
    pub(crate) fn for_riders(mut self, riders: &[Capsule]) -> Self {
        self.mover = self.mover.for_riders(riders);
        self
    }
}

impl MoverSettings {
    fn for_riders(mut self, riders: &[Capsule]) -> Self {
        let longest = riders.iter().fold(f32::INFINITY, |longest, rider| longest.min(rider.radius / 2.0));
        for limits in [&mut self.standing, &mut self.crouching] {
            limits.max_substep = limits.max_substep.min(longest);
            limits.max_walk_substep = limits.max_walk_substep.min(longest);
        }
        self
    }
}

/// A capsule that lasts for one question.
pub struct Proxy<'a> {
    settings: MoverSettings,
    world: World<'a>,
    cache: &'a mut Cache,
    body: Body,
}

impl<'a> Proxy<'a> {
    /// A `hull` in the air at `feet`, with the limits of `controller`.
    pub fn new(controller: &SweepController, world: World<'a>, cache: &'a mut Cache, hull: Hull, feet: Vec3) -> Self {
        let (own, Hull { radius, bottom, top }) = (controller.mover, hull);
        let limits = Limits::new(radius, (top - bottom).max(2.0 * radius), own.step_height, own.slope);
        let settings = MoverSettings { radius, legs: bottom, standing: limits, crouching: limits, ..own };
        let mut body = Body { position: Position::new(feet, Basis::default()), ..Body::default() };
        body.position.shift(Vec3::Y * bottom);
        Self { settings: settings.for_riders(world.riders), world, cache, body }
    }

    /// Turns it about its feet. Offsets are then in the local frame of `basis`.
    pub fn turned(mut self, basis: Basis) -> Self {
        if basis.is_turned() {
            self.body.position.shift(Vec3::NEG_Y * self.settings.legs);
            self.body.position.basis = basis;
            self.body.position.shift(Vec3::Y * self.settings.legs);
        }
        self
    }

    /// A capsule that stands is pushed along the ground and over steps, and is not lifted by their edges.
    pub fn standing(mut self, is_standing: bool) -> Self {
        self.body.ground = is_standing.then_some(Ground {
            collider: ColliderHandle::invalid(),
            triangle: None,
            normal: Vec3::Y,
            local_normal: Vec3::Y,
            pose: Pose::IDENTITY,
            footing: Footing { point: Vec3::NEG_Y * self.settings.legs, slope: Vec3::Y },
            kind: GroundKind::Plain,
        });
        self
    }

    /// Lets it be pushed down until its feet are at `floor`, although it has legs.
    pub fn above(mut self, floor: Option<f32>) -> Self {
        self.settings.floor = floor;
        self
    }

    pub fn crushed(mut self, is_crushed: bool) -> Self {
        self.body.crushed = is_crushed;
        self
    }

    /// How moving bodies carry and push it during a tick. In the air it goes by `flight`.
    pub fn carry(mut self, deck: Option<Deck>, flight: Vec3, seconds: f32) -> PassiveMove {
        self.mover(seconds).carry(deck, flight)
    }

    /// How far a move by `offset` gets, sliding along what it hits.
    pub fn slide(mut self, offset: Vec3) -> Vec3 {
        let (start, motion) = (self.body.position, super::PassiveMotion::Flight(offset));
        let mut mover = self.mover(0.0);
        mover.find_nearby(offset);
        mover.move_passively(&motion);
        // One that had no room has searched for some, and may have found it behind a wall.
        let moved = self.body.position.since(&start);
        if moved.length() > offset.length() + self.settings.radius { Vec3::ZERO } else { moved }
    }

    /// Whether nothing is more than `depth` inside it.
    pub fn is_clear(&mut self, depth: f32) -> bool {
        self.was_clear(depth, 0.0)
    }

    /// The same for where moving bodies were `seconds` ago.
    pub fn was_clear(&mut self, depth: f32, seconds: f32) -> bool {
        let mut mover = self.mover(seconds);
        mover.find_nearby(Vec3::ZERO);
        mover.time_left = 1.0;
        mover.depth() <= depth
    }

    /// Whether anything that could hold it up is within `gap` of it.
    pub fn is_supported(&mut self, gap: f32) -> bool {
        let mut mover = self.mover(0.0);
        mover.find_nearby(Vec3::ZERO);
        mover.ensure_cached(mover.region(gap, gap));
        let capsule = mover.capsule(Vec3::ZERO);
        let Cache { nearby, touches, .. } = mover.cache;
        touches.clear();
        nearby.list_hits(&capsule, -gap, touches);
        touches.iter().any(|touch| touch.normal.y > ROUNDING)
    }

    /// How far it can go straight down. `None` if that is further than the mover would snap.
    pub fn height_above_ground(&mut self) -> Option<f32> {
        let mut mover = self.mover(0.0);
        let max_lift = mover.limits().max_lift;
        mover.find_nearby(Vec3::ZERO);
        mover.ensure_cached(mover.region(0.0, max_lift));
        let cast = mover.sphere_cast(Vec3::ZERO, 0.0, -max_lift);
        mover.cache.nearby.highest_support(&cast, |_| true).map(|support| -support.feet.y)
    }

    /// Whether a straight move by `offset` takes it into nothing, or no deeper than it is already.
    pub fn is_path_clear(&mut self, offset: Vec3) -> bool {
        let mut body = self.body;
        let mut mover = Mover::new(&self.settings, &self.world, self.cache, &mut body, 0.0);
        mover.find_nearby(offset);
        let allowed = (mover.depth() + ROUNDING / 10.0).max(OVERLAP);
        let substeps = (offset.length() / mover.limits().max_substep).ceil().clamp(1.0, MAX_SUBSTEPS);
        (0..substeps as u32).all(|_| {
            mover.body.position.shift(offset / substeps);
            mover.depth() <= allowed
        })
    }

    /// How far up it must go, by a step at most, to rest on top of what it overlaps. `None` if it would slide off.
    pub fn step_up(mut self) -> Option<f32> {
        let mut mover = self.mover(0.0);
        mover.find_nearby(Vec3::ZERO);
        let cast = mover.sphere_cast(Vec3::ZERO, mover.limits().step_height, 0.0);
        let support = mover.cache.nearby.highest_support(&cast, |_| true)?;
        mover.is_walkable(support.normal).then_some(support.feet.y)
    }

    fn mover(&mut self, seconds: f32) -> Mover<'_> {
        Mover::new(&self.settings, &self.world, self.cache, &mut self.body, seconds)
    }
}

impl Mover<'_> {
    /// The depth of the capsule's deepest overlap, or zero.
    fn depth(&mut self) -> f32 {
        self.ensure_cached_along(Vec3::ZERO);
        self.cache.nearby.deepest(&self.capsule(Vec3::ZERO), 0.0).map_or(0.0, |hit| hit.depth)
    }
}
