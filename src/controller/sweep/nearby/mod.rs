//! What is around a character during one tick, relative to its feet so that the numbers stay small.
//!
//! Rapier does not say what has changed, so its broad phase is asked every tick. Only the triangles of large shapes
//! are kept for longer. Colliders are taken in the order of their handles, so nothing depends on what was kept.

mod gather;
mod meshes;
mod motion;
mod queries;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use super::World;
use super::state::Position;
use gather::{Frame, Gatherer, Pieces};
use meshes::Meshes;
pub use motion::Motion;
pub use queries::{Hit, Support};

/// A collider near the character.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub collider: ColliderHandle,
    pub pose: Pose,
    pub motion: Option<Motion>,
    /// Its body, if that can be pushed.
    pub dynamic_body: Option<RigidBodyHandle>,
}

/// What a search for colliders must know about the tick.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub seconds: f32,
    /// A body may have passed the character and ended this far away.
    pub passing_distance: f32,
    /// The character's ground, whose motion is known exactly.
    pub ground: Option<(ColliderHandle, Motion)>,
}

/// A box around a place where the character has been.
#[derive(Clone, Copy)]
struct View {
    from: Position,
    region: Aabb,
}

impl View {
    fn holds(&self, wanted: &Self) -> bool {
        self.region.contains(&wanted.region.translated(wanted.from.since(&self.from)))
    }
}

/// The colliders around a character, and their pieces.
#[derive(Default)]
pub struct Nearby {
    timing: Timing,
    sources: Vec<Source>,
    surveyed: Option<View>,
    pieces: Pieces,
    /// What `pieces` covers, and how long before the end of the tick.
    gathered: Option<(View, f32)>,
    /// Where the feet are now, in the frame of `pieces`.
    feet: Vec3,
    meshes: Meshes,
}

impl Nearby {
    /// Forgets the last tick, and finds the colliders that meet `region` at any time during this one.
    pub fn start_tick(&mut self, world: &World, timing: Timing, from: Position, region: Aabb) {
        self.timing = timing;
        self.meshes.start_tick();
        self.survey(world, View { from, region });
    }

    /// Lets go of the shapes, which their owner could otherwise not change without a copy.
    pub fn end_tick(&mut self) {
        self.pieces.convexes.clear();
    }

    /// Gets ready for questions about `region` around the feet at `from`, as things were `rewind` of a tick ago.
    pub fn look(&mut self, world: &World, from: Position, region: Aabb, rewind: f32) {
        let wanted = View { from, region };
        match self.gathered {
            Some((view, when)) if when == rewind && view.holds(&wanted) => self.feet = from.since(&view.from),
            _ => {
                if !self.surveyed.is_some_and(|view| view.holds(&wanted)) {
                    self.survey(world, wanted);
                }
                self.gather(world, wanted, rewind);
            }
        }
    }

    /// The colliders that moved during the tick.
    pub fn movers(&self) -> impl Iterator<Item = (&Source, &Motion)> {
        self.sources.iter().filter_map(|source| Some((source, source.motion.as_ref()?)))
    }

    fn survey(&mut self, world: &World, view: View) {
        (self.surveyed, self.gathered) = (Some(view), None);
        let region = padded(view.region.translated(view.from.feet));
        let searched = region.loosened(self.timing.passing_distance);
        let timing = self.timing;

        self.sources.clear();
        self.sources.extend(world.queries.bvh.intersect_aabb(&searched).filter_map(|leaf| {
            let (_, handle) = world.queries.colliders.get_unknown_gen(leaf)?;
            Source::new(world, handle, &timing, &region)
        }));
        self.sources.sort_unstable_by_key(|source| source.collider.into_raw_parts());
    }

    fn gather(&mut self, world: &World, view: View, rewind: f32) {
        (self.gathered, self.feet) = (Some((view, rewind)), Vec3::ZERO);
        let Self { sources, pieces, meshes, .. } = self;
        pieces.facets.clear();
        pieces.convexes.clear();
        for (source, &Source { collider, pose, motion, .. }) in sources.iter().enumerate() {
            let relative = match motion.filter(|_| rewind > 0.0).map(|motion| motion.rewound(rewind)) {
                Some((offset, turn)) => Pose::from_parts(offset, turn * pose.rotation),
                None => Pose::from_parts(Vec3::ZERO, pose.rotation),
            };
            let frame = Frame { character: view.from, base: pose.translation, pose: relative };
            let shape = world.queries.colliders[collider].shared_shape();
            Gatherer { pieces, meshes, region: view.region, collider, source }.add_shape(shape, &frame);
        }
    }
}

impl Source {
    /// `None` for what is not solid, and for a moving body that came nowhere near `region`.
    fn new(world: &World, handle: ColliderHandle, timing: &Timing, region: &Aabb) -> Option<Self> {
        let collider = world.solid(handle)?;
        let body = collider.parent().and_then(|parent| world.queries.bodies.get(parent));
        let motion = match timing.ground {
            Some((ground, motion)) if ground == handle => Some(motion),
            _ => body.and_then(|body| Motion::of_body(body, collider, timing.seconds)),
        };
        if let Some(motion) = motion {
            let bounds = collider.compute_aabb();
            let size = (bounds.center() - collider.translation()).length() + bounds.half_extents().length();
            if size.is_finite() && !bounds.loosened(motion.most_travel(size)).intersects(region) {
                return None;
            }
        }
        let dynamic_body = collider.parent().filter(|_| body.is_some_and(|body| body.is_dynamic()));
        Some(Self { collider: handle, pose: *collider.position(), motion, dynamic_body })
    }
}

/// Grows a box by more than rounding can have shrunk it.
fn padded(region: Aabb) -> Aabb {
    let largest = region.mins.abs().max(region.maxs.abs()).max_element();
    let padding = Vec3::splat(4.0 * f32::EPSILON * largest);
    Aabb::new(region.mins - padding, region.maxs + padding)
}
