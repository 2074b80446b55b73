//! Keeps the pieces from tick to tick, and gathers again only those whose collider has changed.

use std::sync::{Arc, Weak};

use parry3d::math::{Pose, Vec3};
use parry3d::shape::{Shape, SharedShape};

use super::gather::{Frame, Gatherer};
use super::pieces::{Mark, Pieces};
use super::source::{Source, Turnover};
use super::{View, World};

/// Everything that the pieces of one collider were made from.
struct Receipt {
    /// While this lives, no other shape can have the same address, and rapier copies the shape to change it.
    shape: Weak<dyn Shape>,
    pose: Pose,
    /// Where its pieces end.
    end: Mark,
}

/// The pieces in one view. They depend on the view and the colliders alone, never on what was kept before.
#[derive(Default)]
pub struct Kept {
    pub pieces: Pieces,
    view: View,
    /// One for each of the first sources, up to the first that is likely to change.
    receipts: Vec<Receipt>,
}

impl Kept {
    /// Makes the pieces those of `sources` in `view`, as things were `rewind` of a tick ago.
    ///
    /// False if they were just those already.
    #[inline]
    pub fn update(&mut self, world: &World, sources: &[Source], view: &View, rewind: f32) -> bool {
        let is_unchanged = |(receipt, source): &(&Receipt, &Source)| {
            source.turnover != Turnover::EveryTick
                && receipt.pose == source.pose
                && std::ptr::addr_eq(receipt.shape.as_ptr(), Arc::as_ptr(&shape_of(world, source).0))
        };
        let unchanged =
            if self.view == *view { self.receipts.iter().zip(sources).take_while(is_unchanged).count() } else { 0 };
        let kept = self.receipts[..unchanged].last().map(|receipt| receipt.end).unwrap_or_default();
        let changes = unchanged < sources.len() || self.pieces.mark() != kept;
        if changes || unchanged < self.receipts.len() {
            self.view = *view;
            self.gather_after(unchanged, world, sources, rewind);
        }
        changes
    }

    /// Keeps the pieces of the first `unchanged` sources, and gathers those of the rest.
    fn gather_after(&mut self, unchanged: usize, world: &World, sources: &[Source], rewind: f32) {
        let view = self.view;
        self.receipts.truncate(unchanged);
        let kept = self.receipts.last().map(|receipt| receipt.end).unwrap_or_default();
        self.pieces.go_back_to(kept);

        for (index, source) in sources.iter().enumerate().skip(unchanged) {
            let (shape, region) = (shape_of(world, source), view.region.aabb());
            let frame =
                Frame { base: source.pose.translation - Vec3::from(view.origin), pose: rewound(source, rewind) };
            Gatherer { pieces: &mut self.pieces, region, source: index }.add_shape(shape, &frame);
            if source.turnover != Turnover::EveryTick {
                let (shape, end) = (Arc::downgrade(&shape.0), self.pieces.mark());
                self.receipts.push(Receipt { shape, pose: source.pose, end });
            }
        }
        self.pieces.sift_from(kept);
    }
}

fn shape_of<'a>(world: &World<'a>, source: &Source) -> &'a SharedShape {
    world.queries.colliders[source.collider].shared_shape()
}

/// A collider's pose `rewind` of a tick ago, relative to the place where it is now.
fn rewound(source: &Source, rewind: f32) -> Pose {
    match source.motion.filter(|_| rewind > 0.0).map(|motion| motion.rewound(rewind)) {
        Some((offset, turn)) => Pose::from_parts(offset, turn * source.pose.rotation),
        None => Pose::from_parts(Vec3::ZERO, source.pose.rotation),
    }
}
