//! How the capsule meets the pieces around it. All points are relative to the character's feet.

use parry3d::math::Vec3;

use super::super::Plane;
use super::super::geometry::{Capsule, Contact};
use super::super::tolerance::OVERLAP;
use super::{Nearby, Piece};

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

impl Nearby {
    /// The contact with one piece, if it is deeper than `least_depth`.
    pub fn hit(&self, piece: Piece, capsule: &Capsule, least_depth: f32) -> Option<Hit> {
        let (pieces, capsule) = (&self.kept.pieces, capsule.shifted(self.feet));
        let contact = match piece {
            Piece::Facet(index) => pieces.facets[index].contact(&capsule, least_depth),
            Piece::Convex(index) => pieces.convexes[index].contact(&capsule, least_depth),
        }?;
        Some(self.hit_of(contact, piece))
    }

    /// The gap between one piece and a capsule that is clear of it.
    pub fn gap(&self, piece: Piece, capsule: &Capsule) -> Option<Hit> {
        let (pieces, capsule) = (&self.kept.pieces, capsule.shifted(self.feet));
        let contact = match piece {
            Piece::Facet(index) => pieces.facets[index].nearest(&capsule),
            Piece::Convex(index) => pieces.convexes[index].contact(&capsule, f32::NEG_INFINITY)?,
        };
        (contact.depth <= OVERLAP).then(|| self.hit_of(contact, piece))
    }

    /// Adds every contact that is deeper than `least_depth` to `hits`.
    pub fn list_hits(&self, capsule: &Capsule, least_depth: f32, hits: &mut Vec<Hit>) {
        let pieces = &self.kept.pieces;
        let facets = pieces.facets_near(capsule.shifted(self.feet).shrunk(least_depth)).map(Piece::Facet);
        let near = facets.chain((0..pieces.convexes.len()).map(Piece::Convex));
        near.for_each(|piece| hits.extend(self.hit(piece, capsule, least_depth)));
    }

    /// Whether no contact is deeper than `least_depth`.
    #[inline]
    pub fn is_clear(&self, capsule: &Capsule, least_depth: f32) -> bool {
        let capsule = capsule.shifted(self.feet);
        self.is_clear_of(self.kept.pieces.facets_near(capsule.shrunk(least_depth)), &capsule, least_depth)
    }

    /// The deepest contact, if it is deeper than `least_depth`.
    ///
    /// The edge between two flat neighbours is never deeper than one of their faces, so seams are not felt.
    pub fn deepest(&self, capsule: &Capsule, least_depth: f32) -> Option<Hit> {
        let (pieces, capsule) = (&self.kept.pieces, capsule.shifted(self.feet));
        let (mut deepest, mut depth) = (None, least_depth);
        for index in pieces.facets_near(capsule.shrunk(least_depth)) {
            if let Some(contact) = pieces.facets[index].contact(&capsule, depth) {
                (deepest, depth) = (Some((contact, Piece::Facet(index))), contact.depth);
            }
        }
        for (index, convex) in pieces.convexes.iter().enumerate() {
            if let Some(contact) = convex.contact(&capsule, depth) {
                (deepest, depth) = (Some((contact, Piece::Convex(index))), contact.depth);
            }
        }
        deepest.map(|(contact, piece)| self.hit_of(contact, piece))
    }

    /// Whether neither these facets nor any convex piece is too deep in `capsule`, which is in the frame of the view.
    #[inline]
    pub(super) fn is_clear_of(&self, facets: impl Iterator<Item = usize>, capsule: &Capsule, least_depth: f32) -> bool {
        let pieces = &self.kept.pieces;
        for index in facets {
            if pieces.facets[index].contact(capsule, least_depth).is_some() {
                return false;
            }
        }
        pieces.convexes.iter().all(|convex| convex.contact(capsule, least_depth).is_none())
    }

    fn hit_of(&self, Contact { point, normal, depth, is_flat }: Contact, piece: Piece) -> Hit {
        Hit { point: point - self.feet, normal, depth, is_flat, piece }
    }
}
