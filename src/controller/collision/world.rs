//! The rapier world, as a character sees it.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter, QueryFilterFlags, QueryPipeline};

use super::tolerance::TOUCH;
use super::{Capsule, Changes, Position, Region, Sensor, Surface, Volume};

/// A question that the game answers for each collider.
type Lookup<'a, Answer> = &'a dyn Fn(ColliderHandle, &Collider) -> Answer;
type Predicate<'a> = Lookup<'a, bool>;

/// Everything solid around a character. It only borrows, so make one whenever you need it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(in crate::controller) queries: QueryPipeline<'a>,
    offers_reference: Option<Predicate<'a>>,
    surfaces: Option<Lookup<'a, Surface>>,
    volumes: Option<Lookup<'a, Option<Volume>>>,
    pub(super) changes: Option<Changes<'a>>,
    /// Whether the game's filter leaves anything out. Most do not, and testing a filter is slow.
    is_filtered: bool,
    /// The loose bodies that the character must give way to. The filter leaves these out.
    pub(in crate::controller) neighbours: &'a [Neighbour],
    /// Capsules that move as one with the character's own, measured from its feet.
    pub(in crate::controller) riders: &'a [Capsule],
}

/// A collider with no velocity of its own, and how it is carried or pushed during the tick.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub collider: ColliderHandle,
    /// A collider with the same shape, to read that from. In a crowd, one that is in the processor's cache serves all.
    pub alike: ColliderHandle,
    pub before: Pose,
    pub after: Pose,
    /// The fraction of the tick that the move takes. It is under 1 for a body that runs out of room.
    pub duration: f32,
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
        let queries = queries.with_filter(filter.exclude_sensors());
        Self {
            queries,
            offers_reference: None,
            surfaces: None,
            volumes: None,
            changes: None,
            is_filtered,
            neighbours: &[],
            riders: &[],
        }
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

    /// The same world, in which `surface_of` says what each solid collider is like: ice, a conveyor or a one-way floor.
    ///
    /// ```
    /// use surefoot::controller::sweep::{Surface, World};
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// let surface_of = |_: ColliderHandle, collider: &Collider| {
    ///     let mut surface = Surface::default();
    ///     surface.grip = collider.friction() * 2.0;
    ///     surface
    /// };
    /// let physics = PhysicsWorld::new();
    /// let world = World::new(physics.query_pipeline()).with_surfaces(&surface_of);
    /// ```
    pub fn with_surfaces(self, surface_of: &'a dyn Fn(ColliderHandle, &Collider) -> Surface) -> Self {
        Self { surfaces: Some(surface_of), ..self }
    }

    /// The same world, in which `volume_of` says what each sensor is. It is asked about sensors that the filter leaves
    /// out too. A volume that is on a moving body carries those who swim or climb in it.
    ///
    /// ```
    /// use surefoot::controller::sweep::{Cache, SweepController, Volume, World};
    /// use surefoot::controller::{Mode, Settings};
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// let mut physics = PhysicsWorld::new();
    /// let lake = physics.insert_collider(ColliderBuilder::cuboid(20.0, 5.0, 20.0).sensor(true), None);
    /// physics.step();
    ///
    /// let volume_of = |sensor: ColliderHandle, _: &Collider| (sensor == lake).then_some(Volume::Water);
    /// let world = World::new(physics.query_pipeline()).with_volumes(&volume_of);
    /// let state = SweepController::new(Settings::default())?.spawn(&world, &mut Cache::default(), Vector::ZERO)?;
    /// assert_eq!(state.mode(), Mode::Swim);
    /// # Ok::<(), surefoot::controller::InputError>(())
    /// ```
    pub fn with_volumes(self, volume_of: &'a dyn Fn(ColliderHandle, &Collider) -> Option<Volume>) -> Self {
        Self { volumes: Some(volume_of), ..self }
    }

    /// The same world, which a character searches only when it has walked on or something near it has changed. See
    /// [`ChangeTracker`](super::ChangeTracker). The changes of another world are ignored.
    pub fn with_changes(self, changes: Changes<'a>) -> Self {
        Self { changes: changes.are_of(self.queries.bvh).then_some(changes), ..self }
    }

    pub(crate) fn with_neighbours(self, neighbours: &'a [Neighbour]) -> Self {
        Self { neighbours, ..self }
    }

    #[cfg(feature = "sim")]
    pub(crate) fn with_riders(self, riders: &'a [Capsule]) -> Self {
        Self { riders, ..self }
    }

    /// The same world, with `is_solid` in place of the filter's predicate.
    pub(in crate::controller) fn with_predicate(self, is_solid: Predicate<'a>) -> Self {
        let filter = QueryFilter { predicate: Some(is_solid), ..self.queries.filter };
        Self { queries: self.queries.with_filter(filter), is_filtered: true, ..self }
    }

    pub(in crate::controller) fn neighbour(&self, handle: ColliderHandle) -> Option<&Neighbour> {
        self.neighbours.iter().find(|neighbour| neighbour.collider == handle)
    }

    pub(in crate::controller) fn offers_reference(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        self.offers_reference.is_none_or(|offers| offers(handle, collider))
    }

    #[inline]
    pub(in crate::controller) fn has_surfaces(&self) -> bool {
        self.surfaces.is_some()
    }

    #[inline]
    pub(in crate::controller) fn surface(&self, handle: ColliderHandle, collider: &Collider) -> Surface {
        self.surfaces.map_or_else(Surface::default, |surface_of| surface_of(handle, collider))
    }

    #[inline]
    pub(in crate::controller) fn has_volumes(&self) -> bool {
        self.volumes.is_some()
    }

    /// The volumes that may be in `region` around the feet at `from`, in no order.
    pub(in crate::controller) fn sensors(&self, from: Position, region: Region) -> impl Iterator<Item = Sensor<'a>> {
        let (world, bounds) = (*self, from.basis.box_to_world(region).shifted(from.feet).padded().aabb());
        let leaves = world.queries.bvh.leaves(move |node| world.has_volumes() && node.aabb().intersects(&bounds));
        leaves.filter_map(move |leaf| world.sensor(world.queries.colliders.get_unknown_gen(leaf)?.1, &from))
    }

    /// The volume with this handle, unless it has been removed or disabled.
    pub(in crate::controller) fn sensor(&self, handle: ColliderHandle, from: &Position) -> Option<Sensor<'a>> {
        let collider = self.queries.colliders.get(handle).filter(|it| it.is_sensor() && it.is_enabled())?;
        Some(Sensor::new(handle, collider, self.volumes?(handle, collider)?, from))
    }

    /// A collider that a character can stand on or hold on to.
    pub(in crate::controller) fn solid_or_sensor(&self, handle: ColliderHandle) -> Option<&'a Collider> {
        let collider = self.queries.colliders.get(handle)?;
        ((collider.is_sensor() && collider.is_enabled()) || self.is_solid(handle, collider)).then_some(collider)
    }

    /// The collider, unless it has been removed, disabled or filtered out.
    #[inline(always)]
    pub(in crate::controller) fn solid(&self, handle: ColliderHandle) -> Option<&'a Collider> {
        let (collider, found) = self.solid_leaf(handle.into_raw_parts().0)?;
        (found == handle).then_some(collider)
    }

    /// The same for a leaf of the broad phase.
    #[inline(always)]
    pub(in crate::controller) fn solid_leaf(&self, leaf: u32) -> Option<(&'a Collider, ColliderHandle)> {
        let (collider, handle) = self.queries.colliders.get_unknown_gen(leaf)?;
        self.is_solid(handle, collider).then_some((collider, handle))
    }

    #[inline(always)]
    fn is_solid(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        let passes = || !self.is_filtered || self.queries.filter.test(self.queries.bodies, handle, collider);
        collider.is_enabled() && !collider.is_sensor() && passes()
    }

    /// Whether the segment from `from` to `from + offset` hits nothing, apart from what `from` is inside already.
    pub(in crate::controller) fn has_line_of_sight(&self, from: Vec3, offset: Vec3) -> bool {
        // One ray could slip through the seam where two boxes meet at an edge. Two side by side cannot both do that.
        let sides: [Vec3; 2] = offset.normalize_or(Vec3::Y).any_orthonormal_pair().into();
        sides.into_iter().all(|side| {
            let mut hits = self.queries.intersect_ray(Ray::new(from + side * TOUCH, offset), 1.0, true);
            hits.all(|(_, collider, hit)| !collider.is_enabled() || hit.time_of_impact * offset.length() < TOUCH)
        })
    }
}
