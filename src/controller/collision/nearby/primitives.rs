//! The facets and convex shapes around a character, and the culling that finds the few near a capsule.

use crate::controller::collision::Basis;
use crate::controller::collision::geometry::{Boxes, Capsule, Convex, Facet, FacetCull, LANES};

/// The facets that one `u64` has bits for.
const BATCH: usize = u64::BITS as usize;

/// With no more facets than this, testing the boxes of `groups` first costs more than it saves.
const FEW: usize = 24;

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
    /// One for every four facets.
    culls: Vec<FacetCull>,
    /// A box around each four facets, unless there are few. A mesh's facets come in BVH order, so these boxes are small.
    groups: Vec<Boxes>,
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

    /// Builds the culling data of the facets that were added after `counts`. Queries find them only after this.
    pub fn build_culls_from(&mut self, counts: Counts) {
        if self.facets.len() == counts.facets {
            return;
        }
        self.culls.truncate(counts.facets / LANES);
        self.culls.extend(self.facets[self.culls.len() * LANES..].chunks(LANES).map(FacetCull::new));
        if self.facets.len() > FEW {
            self.groups.resize(self.culls.len().div_ceil(LANES), Boxes::default());
            for (index, cull) in self.culls.iter().enumerate() {
                self.groups[index / LANES].set(index % LANES, cull.bounds());
            }
        }
    }

    /// The index of every facet that may reach into `capsule`, in order.
    #[inline(always)]
    pub fn facets_near(&self, capsule: Capsule) -> impl Iterator<Item = usize> + Clone {
        // Culling a whole batch at once avoids branches that the processor could not predict.
        let mut start = 0;
        let mut near = match self.facets.len() {
            // On open ground there are often only one or two facets.
            count @ 1..=LANES => lowest_bits(u64::from(self.culls[0].near(&capsule).bits()), count),
            _ => self.cull_batch(0, &capsule),
        };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while near == 0 {
                    start += BATCH;
                    if start >= self.facets.len() {
                        return None;
                    }
                    near = self.cull_batch(start, &capsule);
                }
                Some(start + take_lowest_bit(&mut near))
            },
        )
    }

    /// A bit for each facet from `start` on that may reach into `capsule`.
    fn cull_batch(&self, start: usize, capsule: &Capsule) -> u64 {
        let count = BATCH.min(self.facets.len() - start);
        let culls = &self.culls[start / LANES..][..count.div_ceil(LANES)];
        let mut near = 0;
        if self.facets.len() <= FEW {
            near = culls.iter().rfold(0, |bits, cull| bits << LANES | u64::from(cull.near(capsule).bits()));
        } else {
            let groups = &self.groups[start / LANES / LANES..][..culls.len().div_ceil(LANES)];
            let bits = groups.iter().rfold(0, |bits, boxes| bits << LANES | u64::from(boxes.near(capsule).bits()));
            let mut near_culls = lowest_bits(bits, culls.len());
            while near_culls != 0 {
                let index = take_lowest_bit(&mut near_culls);
                near |= u64::from(culls[index].near(capsule).bits()) << (index * LANES);
            }
        }
        lowest_bits(near, count)
    }
}

/// Keeps the first `count` bits. The lanes after those are empty or out of date.
fn lowest_bits(bits: u64, count: usize) -> u64 {
    bits & !u64::MAX.unbounded_shl(count as u32)
}

fn take_lowest_bit(bits: &mut u64) -> usize {
    let index = bits.trailing_zeros();
    *bits &= *bits - 1;
    index as usize
}
