//! The questions that a tick asks of the pieces around the character. All points are relative to its feet.

use parry3d::math::Vec3;

use super::super::geometry::{Capsule, Contact, Descent, Rest};
use super::super::tolerance::{GRAZE, OVERLAP, TOUCH};
use super::super::{Plane, SweepController};
use super::{Nearby, Source};

/// The most triangles that one climb crosses. A riser made of more is a wall.
const LONGEST_CLIMB: usize = 64;

/// One of the pieces. It is good until the next [`Nearby::look`].
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Facet(usize),
    Convex(usize),
}

/// A contact between the capsule and a piece.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    pub depth: f32,
    pub is_flat: bool,
    pub piece: Piece,
}

impl Hit {
    /// The limit that this puts on the feet, which were at `feet` when it was measured.
    pub fn plane(&self, feet: Vec3) -> Plane {
        Plane { normal: self.normal, offset: self.normal.dot(feet) + self.depth }
    }
}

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
    pub fn source(&self, piece: Piece) -> &Source {
        &self.sources[match piece {
            Piece::Facet(index) => self.pieces.facets[index].1,
            Piece::Convex(index) => self.pieces.convexes[index].1,
        }]
    }

    /// The contact with one piece, if it is deeper than `least_depth`.
    pub fn hit(&self, piece: Piece, capsule: &Capsule, least_depth: f32) -> Option<Hit> {
        let capsule = Capsule { bottom: capsule.bottom + self.feet, ..*capsule };
        let Contact { point, normal, depth, is_flat } = match piece {
            Piece::Facet(index) => self.pieces.facets[index].0.contact(&capsule, least_depth),
            Piece::Convex(index) => self.pieces.convexes[index].0.contact(&capsule, least_depth),
        }?;
        Some(Hit { point: point - self.feet, normal, depth, is_flat, piece })
    }

    /// The gap between one piece and a capsule that is clear of it.
    pub fn gap(&self, piece: Piece, capsule: &Capsule) -> Option<Hit> {
        let capsule = Capsule { bottom: capsule.bottom + self.feet, ..*capsule };
        let Contact { point, normal, depth, is_flat } = match piece {
            Piece::Facet(index) => self.pieces.facets[index].0.nearest(&capsule),
            Piece::Convex(index) => self.pieces.convexes[index].0.contact(&capsule, f32::NEG_INFINITY)?,
        };
        (depth <= OVERLAP).then_some(Hit { point: point - self.feet, normal, depth, is_flat, piece })
    }

    /// Every contact that is deeper than `least_depth`.
    pub fn hits(&self, capsule: &Capsule, least_depth: f32) -> impl Iterator<Item = Hit> {
        self.all().filter_map(move |piece| self.hit(piece, capsule, least_depth))
    }

    /// The deepest contact, if it is deeper than `least_depth`.
    ///
    /// The edge between two flat neighbours is never deeper than one of their faces, so seams are not felt.
    pub fn deepest(&self, capsule: &Capsule, least_depth: f32) -> Option<Hit> {
        let mut deepest: Option<Hit> = None;
        for piece in self.all() {
            if let Some(hit) = self.hit(piece, capsule, deepest.map_or(least_depth, |hit| hit.depth)) {
                deepest = Some(hit);
            }
        }
        deepest
    }

    /// Where a lowered ball comes to rest on one piece.
    pub fn support(&self, piece: Piece, ball: &Descent) -> Option<Support> {
        let shifted = Descent { from: ball.from + self.feet, lowest: ball.lowest + self.feet.y, ..*ball };
        let Rest { height, point, normal, face } = match piece {
            Piece::Facet(index) => self.pieces.facets[index].0.rest(&shifted),
            Piece::Convex(index) => self.pieces.convexes[index].0.rest(&shifted),
        }?;
        let feet = ball.from.with_y(height - self.feet.y - ball.radius);
        Some(Support { feet, point: point - self.feet, normal, face, piece })
    }

    /// The highest support that `rank` accepts. It settles ties by giving each a bonus, of less than [`GRAZE`].
    pub fn highest(&self, ball: &Descent, rank: impl Fn(&Support) -> Option<f32>) -> Option<Support> {
        let (mut ball, mut best, mut best_score) = (*ball, None, f32::NEG_INFINITY);
        for piece in self.all() {
            if let Some(support) = self.support(piece, &ball)
                && let Some(score) = rank(&support).map(|bonus| support.feet.y + bonus)
                && score > best_score
            {
                (best, best_score) = (Some(support), score);
                ball.lowest = ball.lowest.max(score + ball.radius - GRAZE);
            }
        }
        best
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
        let mut reached = support.point + self.feet;
        if let Piece::Convex(index) = support.piece {
            let is_level = |normal| controller.is_walkable(normal);
            let top = self.pieces.convexes[index].0.climb(reached, limit + self.feet.y + TOUCH, is_level);
            return top.is_some_and(|top| can_reach(top - self.feet));
        }
        for _ in 0..LONGEST_CLIMB {
            let facets = self.pieces.facets.iter().map(|(facet, _)| facet);
            let steep = facets.filter(|facet| !controller.is_walkable(facet.normal.abs()));
            let tops = steep.filter_map(|facet| facet.climb(reached, controller.max_gradient));
            match tops.max_by(|a, b| a.y.total_cmp(&b.y)).filter(|top| top.y > reached.y + GRAZE) {
                Some(top) if can_reach(top - self.feet) => reached = top,
                Some(_) => return false,
                None => return true,
            }
        }
        false
    }

    fn all(&self) -> impl Iterator<Item = Piece> + use<> {
        (0..self.pieces.facets.len()).map(Piece::Facet).chain((0..self.pieces.convexes.len()).map(Piece::Convex))
    }
}
