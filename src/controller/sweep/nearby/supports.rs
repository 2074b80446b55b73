//! What the capsule could stand on among the pieces around it. All points are relative to the character's feet.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::super::SweepController;
use super::super::geometry::{Capsule, Descent, Rest};
use super::super::tolerance::{GRAZE, TOUCH};
use super::{Nearby, Piece};

/// The most facets that one climb crosses. A riser made of more is a wall.
const LONGEST_CLIMB: usize = 64;

/// A place where the capsule could rest on a piece.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// Where the feet would be.
    pub feet: Vec3,
    pub point: Vec3,
    pub normal: Vec3,
    /// The normal of the surface itself, which differs from `normal` on an edge.
    pub face: Vec3,
    pub piece: Piece,
}

impl Nearby {
    /// Where a lowered ball comes to rest on one piece.
    pub fn support(&self, piece: Piece, ball: &Descent) -> Option<Support> {
        let (pieces, lowered) = (&self.kept.pieces, ball.shifted(self.feet));
        let rest = match piece {
            Piece::Facet(index) => pieces.facets[index].rest(&lowered),
            Piece::Convex(index) => pieces.convexes[index].rest(&lowered),
        }?;
        Some(self.support_of(rest, ball, piece))
    }

    /// Shows `visit` where a lowered ball comes to rest on each piece, but for some that are wholly above `ceiling`.
    ///
    /// By answering with a height of the feet, `visit` says that it has no use for anything lower.
    #[inline]
    pub fn supports(&self, ball: &Descent, ceiling: f32, mut visit: impl FnMut(Support) -> Option<f32>) {
        let (pieces, mut lowered) = (&self.kept.pieces, ball.shifted(self.feet));
        let mut offer = |rest: Rest, piece: Piece, lowered: &mut Descent| {
            if let Some(lowest) = visit(self.support_of(rest, ball, piece)) {
                lowered.lowest = lowered.lowest.max(lowest + self.feet.y + ball.radius);
            }
        };
        for index in pieces.facets_near(lowered.path_below(ceiling + self.feet.y)) {
            if let Some(rest) = pieces.facets[index].rest(&lowered) {
                offer(rest, Piece::Facet(index), &mut lowered);
            }
        }
        for (index, convex) in pieces.convexes.iter().enumerate() {
            if let Some(rest) = convex.rest(&lowered) {
                offer(rest, Piece::Convex(index), &mut lowered);
            }
        }
    }

    /// The highest support that `accepts`.
    pub fn highest(&self, ball: &Descent, accepts: impl Fn(&Support) -> bool) -> Option<Support> {
        let mut best: Option<Support> = None;
        self.supports(ball, f32::INFINITY, |support| {
            let is_better = best.is_none_or(|best| support.feet.y > best.feet.y) && accepts(&support);
            is_better.then(|| best.insert(support).feet.y)
        });
        best
    }

    /// The highest support inside a walkable facet of `ground`, if a capsule of this `length` would be clear there.
    #[inline]
    pub fn open_ground(
        &self,
        ball: &Descent,
        length: f32,
        ground: ColliderHandle,
        controller: &SweepController,
    ) -> Option<Support> {
        let (pieces, mut lowered, mut best) = (&self.kept.pieces, ball.shifted(self.feet), None);
        let path = lowered.path();
        let near = pieces.facets_near(Capsule { length: path.length + length, ..path });
        for index in near.clone() {
            let facet = &pieces.facets[index];
            if controller.is_walkable(facet.normal.abs())
                && self.sources[facet.source].collider == ground
                && let Some(rest) = facet.rest_on_face(&lowered)
            {
                (best, lowered.lowest) = (Some((rest, index)), rest.height);
            }
        }
        let (rest, under) = best?;
        let capsule = Capsule { bottom: lowered.from.with_y(rest.height), length, radius: ball.radius };
        let is_clear = self.is_clear_of(near.filter(|&index| index != under), &capsule, GRAZE);
        is_clear.then(|| self.support_of(rest, ball, Piece::Facet(under)))
    }

    /// Whether `support` is on a steep facet that by itself goes on up beyond `can_reach`.
    pub fn is_on_a_wall(
        &self,
        support: &Support,
        controller: &SweepController,
        can_reach: impl Fn(Vec3) -> bool,
    ) -> bool {
        let Piece::Facet(index) = support.piece else { return false };
        self.climb(index, support.point + self.feet, controller).is_some_and(|top| !can_reach(top - self.feet))
    }

    /// Follows steep surfaces uphill from `support`, and says whether they end within `can_reach`.
    ///
    /// `limit` is about the greatest height that can be reached.
    pub fn tops_out(
        &self,
        support: &Support,
        controller: &SweepController,
        limit: f32,
        can_reach: impl Fn(Vec3) -> bool,
    ) -> bool {
        let (pieces, mut reached) = (&self.kept.pieces, support.point + self.feet);
        if let Piece::Convex(index) = support.piece {
            let is_level = |normal| controller.is_walkable(normal);
            let top = pieces.convexes[index].climb(reached, limit + self.feet.y + TOUCH, is_level);
            return top.is_some_and(|top| can_reach(top - self.feet));
        }
        for _ in 0..LONGEST_CLIMB {
            let start = reached;
            let facets = pieces.facets_near(Capsule { bottom: start, length: 0.0, radius: TOUCH });
            for top in facets.filter_map(|index| self.climb(index, start, controller)) {
                if !can_reach(top - self.feet) {
                    return false;
                }
                reached = if top.y >= reached.y { top } else { reached };
            }
            if reached == start {
                return true;
            }
        }
        false
    }

    /// The top of a climb from `start` up one facet, if that is steep and leads higher. Both are in the frame of the view.
    fn climb(&self, index: usize, start: Vec3, controller: &SweepController) -> Option<Vec3> {
        let facet =
            Some(&self.kept.pieces.facets[index]).filter(|facet| !controller.is_walkable(facet.normal.abs()))?;
        facet.climb(start, controller.max_gradient).filter(|top| top.y > start.y + GRAZE)
    }

    #[inline]
    fn support_of(&self, Rest { height, point, normal, face }: Rest, ball: &Descent, piece: Piece) -> Support {
        let feet = ball.from.with_y(height - self.feet.y - ball.radius);
        Support { feet, point: point - self.feet, normal, face, piece }
    }
}
