//! The facets and convex shapes around a character.

use super::culling::Culling;
use crate::controller::collision::geometry::{Capsule, Convex, Facet, SphereCast, SphereHit};
use crate::controller::collision::{Basis, Region};

/// One of the primitives. It is valid until [`Nearby::ensure_cached`](super::Nearby::ensure_cached) returns true.
#[derive(Clone, Copy, Debug)]
pub enum Primitive {
    Facet(usize),
    Convex(usize),
}

/// The primitives around a character. Each knows the index of the collider that it came from.
#[derive(Default)]
pub struct Primitives {
    pub facets: Vec<Facet>,
    pub convexes: Vec<Convex>,
    culling: Culling,
}

/// How many primitives of each kind there were at some time.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Counts {
    facets: usize,
    convexes: usize,
}

impl Primitives {
    pub fn counts(&self) -> Counts {
        Counts { facets: self.facets.len(), convexes: self.convexes.len() }
    }

    /// Drops what was added after `counts`.
    #[inline]
    pub fn truncate(&mut self, counts: Counts) {
        self.facets.truncate(counts.facets);
        self.convexes.truncate(counts.convexes);
    }

    pub fn facets_after(&self, counts: Counts) -> &[Facet] {
        &self.facets[counts.facets..]
    }

    /// Turns what was added after `counts` from the world's axes into the local frame.
    #[cold]
    pub fn turn_after(&mut self, counts: Counts, basis: &Basis) {
        let (turn, matrix) = (basis.rotation().inverse(), basis.matrix_to_local());
        self.facets[counts.facets..].iter_mut().for_each(|facet| facet.turn(&matrix));
        self.convexes[counts.convexes..].iter_mut().for_each(|convex| convex.turn(turn, &matrix));
    }

    /// Of what was added after `counts`, keeps only what passes a test.
    pub fn retain_after(&mut self, counts: Counts, facet: impl Fn(&Facet) -> bool, convex: impl Fn(&Convex) -> bool) {
        self.facets.extract_if(counts.facets.., |it| !facet(it)).for_each(drop);
        self.convexes.extract_if(counts.convexes.., |it| !convex(it)).for_each(drop);
    }

    /// Makes queries find what was added after `kept`, for `region`. What is after `lasting` changes on every tick.
    #[inline(always)]
    pub fn finish(&mut self, kept: Counts, lasting: Counts, region: &Region) {
        self.culling.update(&self.facets, [kept.facets, lasting.facets], region);
    }

    /// The index of every facet that may reach into `capsule`, in order.
    #[inline(always)]
    pub fn facets_near(&self, capsule: Capsule) -> impl Iterator<Item = usize> + Clone {
        self.culling.near(&self.facets, capsule)
    }

    /// Where `sphere` comes to rest on one primitive.
    #[inline]
    pub fn cast(&self, primitive: Primitive, sphere: &SphereCast) -> Option<SphereHit> {
        match primitive {
            Primitive::Facet(index) => self.facets[index].cast(sphere),
            Primitive::Convex(index) => self.convexes[index].cast(sphere),
        }
    }

    /// These `facets`, and then every convex shape.
    #[inline(always)]
    pub fn with_convexes(&self, mut facets: impl Iterator<Item = usize>) -> impl Iterator<Item = Primitive> {
        let mut convexes = 0..self.convexes.len();
        std::iter::from_fn(
            #[inline(always)]
            move || facets.next().map(Primitive::Facet).or_else(|| convexes.next().map(Primitive::Convex)),
        )
    }

    /// Whether none of these `facets`, apart from the one at `except`, is deeper than `min_depth` in `capsule`.
    #[inline(always)]
    pub fn facets_are_clear(
        &self,
        facets: impl Iterator<Item = usize>,
        except: Option<usize>,
        capsule: &Capsule,
        min_depth: f32,
    ) -> bool {
        for index in facets {
            if Some(index) != except && self.facets[index].penetration(capsule, min_depth).is_some() {
                return false;
            }
        }
        true
    }

    /// The same for all convex shapes.
    #[inline(always)]
    pub fn convexes_are_clear(&self, capsule: &Capsule, min_depth: f32) -> bool {
        for convex in &self.convexes {
            if convex.penetration(capsule, min_depth).is_some() {
                return false;
            }
        }
        true
    }
}
