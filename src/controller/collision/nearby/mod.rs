//! The geometry around a character, stored relative to a point near its feet so that the numbers stay small.
//!
//! Rapier does not say what has changed, so the colliders are looked for on every tick. Their primitives are gathered
//! again only if a collider or the [`CacheBounds`] has changed.

mod bounds;
mod cache;
#[cfg(feature = "sim")]
mod cast;
mod collider;
mod culling;
mod gather;
mod hits;
mod leaves;
mod list;
mod motion;
mod one_way;
mod primitives;
mod search;
mod supports;
mod walls;

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::{Basis, Capsule, Position, Region, World};
pub use bounds::{CacheBounds, PrefetchHint};
use cache::{PrimitiveCache, Stance, Viewpoint};
#[cfg(feature = "sim")]
pub use cast::Obstacles;
use collider::ChangeRate;
pub use collider::{NearbyCollider, TickInfo};
pub use hits::Hit;
use leaves::{Leaves, visit_leaves};
pub use list::ColliderList;
pub use motion::{Motion, is_same_pose};
pub use primitives::Primitive;
pub use supports::Support;

/// The colliders around a character, and their primitives. Stored boxes and points are relative to `bounds.origin`,
/// in the character's local frame.
#[derive(Default)]
pub struct Nearby {
    tick: TickInfo,
    /// The character's ground, if that moves. Its motion is known exactly.
    pub moving_ground: Option<(ColliderHandle, Motion)>,
    hint: PrefetchHint,
    bounds: CacheBounds,
    /// Whether `bounds` were made during this move.
    has_new_bounds: bool,
    feet: Vec3,
    leaves: Leaves,
    colliders: Vec<NearbyCollider>,
    /// The highest of the colliders' change rates.
    change_rate: ChangeRate,
    /// Every collider that intersects this box during the tick is in `colliders`.
    searched: Region,
    cache: PrimitiveCache,
    view: Viewpoint,
    /// The fraction of the tick by which moving colliders are ahead of the capsule: one substep, while that is solved.
    pub lag: f32,
    /// Every overlap query tests these too. They are measured from the `bottom` of the capsule that it is given.
    riders: Vec<Capsule>,
}

impl Nearby {
    /// Takes over a character's `bounds`, or makes new ones if they do not suit the `first` part of a move. Then finds the
    /// colliders that intersect the `whole` of it at any time during the tick, and caches their primitives as they are at
    /// its end. Both regions are around the feet.
    #[inline(always)]
    pub fn start(
        &mut self,
        world: &World,
        tick: TickInfo,
        hint: PrefetchHint,
        bounds: CacheBounds,
        from: &Position,
        [first, whole]: [Region; 2],
    ) {
        self.tick = tick;
        self.hint = hint;
        self.bounds = bounds;
        self.has_new_bounds = false;
        self.view.basis = from.basis;
        self.lag = 0.0;
        // Reading these back from `self` just after the write would stall.
        let (mut feet, mut origin) = (from.relative_to(bounds.origin), bounds.origin);
        self.feet = feet;
        if !bounds.suit(&first.shifted(feet)) {
            self.move_bounds(from, &first);
            (feet, origin) = (self.feet, self.bounds.origin);
        }
        self.view.time_left = 0.0;
        let is_same = self.find_colliders(world, whole.shifted(feet), origin);
        if !is_same || !self.cache.is_for(&self.bounds, from.basis) {
            self.gather(world, 0.0);
        }
    }

    /// Takes the riders of `world`, for a capsule whose lower sphere is centred `height` above their origin.
    #[inline(always)]
    pub fn set_riders(&mut self, world: &World, height: f32) {
        self.riders.clear();
        for rider in world.riders {
            self.riders.push(rider.shifted(Vec3::NEG_Y * height));
        }
    }

    /// Prepares for queries in `region` around the feet at `from`, at the time when `time_left` of the tick remains.
    ///
    /// True if the primitives may have changed, which invalidates every earlier [`Primitive`].
    #[inline(always)]
    pub fn ensure_cached(&mut self, world: &World, from: &Position, region: &Region, time_left: f32) -> bool {
        self.set_feet(from);
        let wanted = region.shifted(self.feet);
        let is_cached = time_left == self.view.time_left
            && self.bounds.region.contains(&wanted)
            && self.searched.contains(&wanted)
            && self.view.stance.as_ref().is_none_or(|stance| *stance == self.stance());
        !is_cached && self.refill(world, from, region, time_left)
    }

    /// From now on, points are relative to these feet.
    #[inline(always)]
    pub fn set_feet(&mut self, position: &Position) {
        self.feet = position.relative_to(self.bounds.origin);
    }

    /// The bounds that the character must keep for its next move.
    #[inline]
    pub fn bounds(&self) -> CacheBounds {
        self.bounds
    }

    /// The collider that `primitive` is part of.
    pub fn collider_of(&self, primitive: Primitive) -> &NearbyCollider {
        let index = match primitive {
            Primitive::Facet(index) => self.cache.primitives.facets[index].collider,
            Primitive::Convex(index) => self.cache.primitives.convexes[index].collider,
        };
        &self.colliders[index as usize]
    }

    /// The index of the triangle at `point` of `primitive`, if that is part of a triangle mesh or a height field.
    #[inline(always)]
    pub fn triangle_of(&self, primitive: Primitive, point: Vec3) -> Option<u32> {
        match primitive {
            Primitive::Facet(index) => self.cache.primitives.facets[index].triangle_at(point + self.feet),
            Primitive::Convex(_) => None,
        }
    }

    /// The colliders that moved during the tick.
    #[inline]
    pub fn moving_colliders(&self) -> impl Iterator<Item = (&NearbyCollider, &Motion)> {
        self.colliders.iter().filter_map(|collider| Some((collider, collider.motion.as_ref()?)))
    }

    #[inline]
    pub fn has_moving_colliders(&self) -> bool {
        self.change_rate == ChangeRate::EveryTick && self.moving_colliders().next().is_some()
    }

    pub fn has_one_way_colliders(&self) -> bool {
        self.colliders.iter().any(|collider| collider.is_one_way)
    }

    fn refill(&mut self, world: &World, from: &Position, region: &Region, time_left: f32) -> bool {
        if !self.bounds.region.contains(&region.shifted(self.feet)) {
            self.searched = self.searched.shifted(from.basis.to_local(self.bounds.origin - from.feet));
            self.move_bounds(from, region);
        }
        let wanted = region.shifted(self.feet);
        if !self.searched.contains(&wanted) {
            self.find_colliders(world, wanted, self.bounds.origin);
        }
        self.gather(world, time_left)
    }

    #[cold]
    fn move_bounds(&mut self, from: &Position, region: &Region) {
        self.has_new_bounds = true;
        self.feet = from.relative_to(from.feet);
        self.bounds = CacheBounds::around(from.feet, &region.shifted(self.feet), &self.hint);
    }

    #[inline(never)]
    fn gather(&mut self, world: &World, time_left: f32) -> bool {
        self.view.time_left = time_left;
        self.view.stance = None;
        if world.has_surfaces() && self.has_one_way_colliders() {
            std::hint::cold_path();
            self.view.stance = Some(self.stance());
        }
        self.cache.update(world, &self.colliders, &self.bounds, &self.view)
    }

    fn stance(&self) -> Stance {
        let TickInfo { height, slope_cosine, .. } = self.tick;
        let radius = self.hint.radius;
        let capsule = Capsule { bottom: self.feet + Vec3::Y * radius, length: height - 2.0 * radius, radius };
        Stance { capsule, slope_cosine, lag: self.lag }
    }
}
