//! What is around a character, relative to a place near its feet so that the numbers stay small.
//!
//! Rapier does not say what has changed, so its broad phase is asked every tick. The colliders that it names are put in
//! a fixed order, and their pieces are gathered again only if they, or the [`View`], are not as they were.

mod gather;
mod hits;
mod kept;
mod motion;
mod pieces;
mod source;
mod supports;
mod view;

use parry3d::glamx::Vec3A;
use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, TraversalAction};

use super::World;
use super::geometry::Region;
use super::state::Position;
pub use hits::Hit;
use kept::Kept;
pub use motion::Motion;
use pieces::Piece;
pub use source::{Source, Timing};
pub use supports::Support;
pub use view::{Outlook, View};

/// The colliders around a character, and their pieces. All boxes and points are relative to the origin of the view.
#[derive(Default)]
pub struct Nearby {
    timing: Timing,
    outlook: Outlook,
    view: View,
    feet: Vec3,
    sources: Vec<Source>,
    /// No collider that meets this box during the tick is missing from `sources`.
    surveyed: Region,
    kept: Kept,
    /// The pieces are as they were this share of a tick ago.
    rewind: f32,
}

impl Nearby {
    /// Takes up a character's `view`, or a new one if that does not suit a tick that needs `region` around the feet.
    #[inline]
    pub fn start_tick(&mut self, timing: Timing, outlook: Outlook, view: View, from: &Position, region: &Region) {
        (self.timing, self.outlook, self.view) = (timing, outlook, view);
        self.feet = from.relative_to(view.origin.into());
        if !view.suits(&region.shifted(self.feet)) {
            self.move_view(from, region);
        }
    }

    /// Finds the colliders that meet `region` around the feet at any time during the tick, and their pieces at its end.
    #[inline]
    pub fn survey(&mut self, world: &World, region: &Region) {
        self.find_sources(world, region.shifted(self.feet));
        self.gather(world, 0.0);
    }

    /// Gets ready for questions about `region` around the feet at `from`, as things were `rewind` of a tick ago.
    ///
    /// True if the pieces may have changed.
    #[inline]
    pub fn look(&mut self, world: &World, from: &Position, region: &Region, rewind: f32) -> bool {
        self.feet = from.relative_to(self.view.origin.into());
        let wanted = region.shifted(self.feet);
        let is_ready = rewind == self.rewind && self.view.region.contains(&wanted) && self.surveyed.contains(&wanted);
        !is_ready && self.look_afresh(world, from, region, rewind)
    }

    /// The view that the character is to take into its next tick.
    pub fn view(&self) -> View {
        self.view
    }

    pub fn source(&self, piece: Piece) -> &Source {
        &self.sources[match piece {
            Piece::Facet(index) => self.kept.pieces.facets[index].source,
            Piece::Convex(index) => self.kept.pieces.convexes[index].source,
        }]
    }

    /// The colliders that moved during the tick.
    pub fn movers(&self) -> impl Iterator<Item = (&Source, &Motion)> {
        self.sources.iter().filter_map(|source| Some((source, source.motion.as_ref()?)))
    }

    fn look_afresh(&mut self, world: &World, from: &Position, region: &Region, rewind: f32) -> bool {
        if !self.view.region.contains(&region.shifted(self.feet)) {
            self.surveyed = self.surveyed.shifted(self.view.origin - Vec3A::from(from.feet));
            self.move_view(from, region);
        }
        let wanted = region.shifted(self.feet);
        if !self.surveyed.contains(&wanted) {
            self.find_sources(world, wanted);
        }
        self.gather(world, rewind)
    }

    fn move_view(&mut self, from: &Position, region: &Region) {
        self.feet = from.relative_to(from.feet);
        self.view = View::around(from.feet.into(), &region.shifted(self.feet), &self.outlook);
    }

    fn find_sources(&mut self, world: &World, region: Region) {
        self.surveyed = region;
        let region = region.shifted(self.view.origin).padded();
        let Self { sources, timing, .. } = self;
        sources.clear();
        visit_leaves(world.queries.bvh, &region.grown(Vec3A::splat(timing.passing_distance)), |leaf, bounds| {
            // Only a body can have come by and gone again.
            let is_near = bounds.meets(&region) || timing.ground.is_some();
            let found = world.solid_leaf(leaf).filter(|(collider, _)| is_near || collider.parent().is_some());
            if let Some(source) = found.and_then(|found| Source::new(world, found, timing, &region)) {
                sources.push(source);
            }
        });
        sources.sort_unstable_by_key(|source| (source.turnover, source.collider.into_raw_parts().0));
    }

    fn gather(&mut self, world: &World, rewind: f32) -> bool {
        self.rewind = rewind;
        self.kept.update(world, &self.sources, &self.view, rewind)
    }
}

/// Visits the leaves of `tree` that meet `region`. Parry's own `intersect_aabb` costs a call for every node.
#[inline]
fn visit_leaves(tree: &Bvh, region: &Region, mut visit: impl FnMut(u32, Region)) {
    let region = *region;
    tree.traverse_indexed(
        None,
        #[inline(always)]
        |node, _| {
            if !region.meets(&node.aabb().into()) {
                return TraversalAction::Prune;
            }
            if let Some(leaf) = node.leaf_data() {
                visit(leaf, node.aabb().into());
            }
            TraversalAction::Continue
        },
    );
}
