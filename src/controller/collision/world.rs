//! The rapier world, as a character sees it.

use parry3d::math::Vec3;
use parry3d::query::Ray;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilterFlags, QueryPipeline};

use super::tolerance::TOUCH;

/// A test that the game applies to each collider.
type Predicate<'a> = &'a dyn Fn(ColliderHandle, &Collider) -> bool;

/// Everything solid around a character. It only borrows, so make one whenever you need it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(in crate::controller) queries: QueryPipeline<'a>,
    offers_reference: Option<Predicate<'a>>,
    /// Whether the game's filter leaves anything out. Most do not, and testing a filter is slow.
    is_filtered: bool,
}

impl<'a> World<'a> {
    /// The colliders that pass the filter of `queries`, less its sensors.
    ///
    /// If the character has a collider of its own, the filter must leave that out.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        let filter = queries.filter;
        let is_filtered = !filter.flags.difference(QueryFilterFlags::EXCLUDE_SENSORS).is_empty()
            || filter.groups.is_some()
            || filter.exclude_collider.is_some()
            || filter.exclude_rigid_body.is_some()
            || filter.predicate.is_some();
        Self { queries: queries.with_filter(filter.exclude_sensors()), offers_reference: None, is_filtered }
    }

    /// The same world, in which only the colliders that pass `offers` carry those who stand on them. All stay solid.
    ///
    /// ```
    /// use surefoot::controller::sweep::World;
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// const ICE: u128 = 1;
    /// let physics = PhysicsWorld::new();
    /// let grips = |_: ColliderHandle, collider: &Collider| collider.user_data != ICE;
    /// let world = World::new(physics.query_pipeline()).carrying_only(&grips);
    /// ```
    pub fn carrying_only(self, offers: &'a dyn Fn(ColliderHandle, &Collider) -> bool) -> Self {
        Self { offers_reference: Some(offers), ..self }
    }

    pub(in crate::controller) fn offers_reference(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        self.offers_reference.is_none_or(|offers| offers(handle, collider))
    }

    /// The collider, unless it has been removed, disabled or filtered out.
    pub(in crate::controller) fn solid(&self, handle: ColliderHandle) -> Option<&'a Collider> {
        self.queries.colliders.get(handle).filter(|collider| self.is_solid(handle, collider))
    }

    /// The same for a leaf of the broad phase.
    pub(in crate::controller) fn solid_leaf(&self, leaf: u32) -> Option<(&'a Collider, ColliderHandle)> {
        self.queries.colliders.get_unknown_gen(leaf).filter(|&(collider, handle)| self.is_solid(handle, collider))
    }

    #[inline]
    fn is_solid(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        let passes = || !self.is_filtered || self.queries.filter.test(self.queries.bodies, handle, collider);
        collider.is_enabled() && !collider.is_sensor() && passes()
    }

    /// Whether the segment from `from` to `from + offset` hits nothing, apart from what `from` is inside already.
    pub(in crate::controller) fn has_line_of_sight(&self, from: Vec3, offset: Vec3) -> bool {
        let mut hits = self.queries.intersect_ray(Ray::new(from, offset), 1.0, true);
        hits.all(|(_, collider, hit)| !collider.is_enabled() || hit.time_of_impact * offset.length() < TOUCH)
    }
}
