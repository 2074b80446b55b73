//! The geometry around a character, stored relative to a point near its feet so that the numbers stay small.
//!
//! Rapier does not say what has changed, so its broad phase is queried on every tick. The colliders that it finds are
//! sorted into a fixed order. Their primitives are gathered again only if a collider or the [`CacheBounds`] has changed.

mod bounds;
mod cache;
#[cfg(feature = "sim")]
mod cast;
mod collider;
mod gather;
mod hits;
mod motion;
mod one_way;
mod primitives;
mod supports;

use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, TraversalAction};
use rapier3d::prelude::ColliderHandle;

use super::{Basis, Capsule, Position, Region, World};
pub use bounds::{CacheBounds, PrefetchHint};
use cache::{PrimitiveCache, Stance, Viewpoint};
#[cfg(feature = "sim")]
pub use cast::Obstacles;
pub use collider::{NearbyCollider, TickInfo};
pub use hits::Hit;
pub use motion::Motion;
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
    feet: Vec3,
    colliders: Vec<NearbyCollider>,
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
        self.view.basis = from.basis;
        self.lag = 0.0;
        // Reading these back from `self` just after the write would stall.
        let (mut feet, mut origin) = (from.relative_to(bounds.origin), bounds.origin);
        self.feet = feet;
        if !bounds.suit(&first.shifted(feet)) {
            self.move_bounds(from, &first);
            (feet, origin) = (self.feet, self.bounds.origin);
        }
        self.find_colliders(world, whole.shifted(feet), origin);
        self.gather(world, 0.0);
    }

    /// Takes the riders of `world`, for a capsule whose lower sphere is centred `height` above their origin.
    #[inline]
    pub fn set_riders(&mut self, world: &World, height: f32) {
        self.riders.clear();
        for rider in world.riders {
            self.riders.push(rider.shifted(Vec3::NEG_Y * height));
        }
    }

    /// Prepares for queries in `region` around the feet at `from`, at the time when `time_left` of the tick remains.
    ///
    /// True if the primitives may have changed, which invalidates every earlier [`Primitive`].
    #[inline]
    pub fn ensure_cached(&mut self, world: &World, from: &Position, region: &Region, time_left: f32) -> bool {
        self.feet = from.relative_to(self.bounds.origin);
        let wanted = region.shifted(self.feet);
        let is_cached = time_left == self.view.time_left
            && self.bounds.region.contains(&wanted)
            && self.searched.contains(&wanted)
            && self.view.stance.as_ref().is_none_or(|stance| *stance == self.stance());
        !is_cached && self.refill(world, from, region, time_left)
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

    /// The index of `primitive` in its triangle mesh or height field.
    #[inline]
    pub fn triangle_of(&self, primitive: Primitive) -> Option<u32> {
        match primitive {
            Primitive::Facet(index) => self.cache.primitives.facets[index].kind.triangle(),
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
        self.moving_colliders().next().is_some()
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
        self.feet = from.relative_to(from.feet);
        self.bounds = CacheBounds::around(from.feet, &region.shifted(self.feet), &self.hint);
    }

    #[inline(always)]
    fn find_colliders(&mut self, world: &World, region: Region, origin: Vec3) {
        self.searched = region;
        let region = self.view.basis.box_to_world(region).shifted(origin).padded();
        let Self { colliders, tick, moving_ground, .. } = self;
        colliders.clear();
        visit_leaves(world.queries.bvh, &region.grown(Vec3::splat(tick.max_body_travel)), |leaf, bounds| {
            // Only a collider on a body can have passed through the region and left it again.
            let is_near = bounds.intersects(&region) || moving_ground.is_some();
            let found = world.solid_leaf(leaf).filter(|(collider, _)| is_near || collider.parent().is_some());
            if let Some(collider) =
                found.and_then(|found| NearbyCollider::new(world, found, tick, moving_ground, &region))
            {
                colliders.push(collider);
            }
        });
        for neighbour in world.neighbours {
            colliders.push(NearbyCollider::of_neighbour(neighbour));
        }
        if colliders.len() > 1 {
            colliders.sort_unstable_by_key(|collider| (collider.change_rate, collider.handle.into_raw_parts().0));
        }
    }

    #[inline(always)]
    fn gather(&mut self, world: &World, time_left: f32) -> bool {
        self.view.time_left = time_left;
        self.view.stance = None;
        if world.has_surfaces() && self.colliders.iter().any(|collider| collider.is_one_way) {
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

/// Visits the leaves of `tree` that intersect `region`. Parry's own `intersect_aabb` costs a call for every node.
#[inline]
fn visit_leaves(tree: &Bvh, region: &Region, mut visit: impl FnMut(u32, Region)) {
    let region = *region;
    tree.traverse_indexed(
        None,
        #[inline(always)]
        |node, _| {
            if !region.intersects(&node.aabb().into()) {
                return TraversalAction::Prune;
            }
            if let Some(leaf) = node.leaf_data() {
                visit(leaf, node.aabb().into());
            }
            TraversalAction::Continue
        },
    );
}
