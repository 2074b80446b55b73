//! The facets and convex shapes around a character, and the quick way through them.

use super::super::geometry::{Boxes, Capsule, Convex, Facet, LANES, Sieve};

/// The facets that one `u64` has bits for.
const BATCH: usize = u64::BITS as usize;

/// With no more facets than this, looking at the sieves' boxes first costs more than it saves.
const FEW: usize = 24;

/// One of the pieces. It is good until the next [`Nearby::look`](super::Nearby::look).
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Facet(usize),
    Convex(usize),
}

/// The pieces around a character. Each knows the index of the collider that it came from.
#[derive(Default)]
pub struct Pieces {
    pub facets: Vec<Facet>,
    pub convexes: Vec<Convex>,
    /// One for every four facets.
    sieves: Vec<Sieve>,
    /// A box around each sieve, unless there are few. A mesh's come in their tree's order, so these are small.
    groups: Vec<Boxes>,
}

/// How many pieces of each kind there were at some time.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mark {
    facets: usize,
    convexes: usize,
}

impl Pieces {
    pub fn mark(&self) -> Mark {
        Mark { facets: self.facets.len(), convexes: self.convexes.len() }
    }

    /// Drops what was added after `mark`.
    #[inline]
    pub fn go_back_to(&mut self, mark: Mark) {
        self.facets.truncate(mark.facets);
        self.convexes.truncate(mark.convexes);
    }

    /// Makes sieves for the facets that were added after `mark`. Searches find them only after this.
    pub fn sift_from(&mut self, mark: Mark) {
        if self.facets.len() == mark.facets {
            return;
        }
        self.sieves.truncate(mark.facets / LANES);
        self.sieves.extend(self.facets[self.sieves.len() * LANES..].chunks(LANES).map(Sieve::new));
        if self.facets.len() > FEW {
            self.groups.resize(self.sieves.len().div_ceil(LANES), Boxes::default());
            for (index, sieve) in self.sieves.iter().enumerate() {
                self.groups[index / LANES].set(index % LANES, &sieve.bounds());
            }
        }
    }

    /// The index of every facet that may reach into `capsule`, in order.
    #[inline(always)]
    pub fn facets_near(&self, capsule: Capsule) -> impl Iterator<Item = usize> + Clone {
        // Sifting a whole batch at once keeps branches, which could not be predicted, out of the sifting.
        let (mut start, mut near) = (0, self.sift_batch(0, &capsule));
        std::iter::from_fn(move || {
            while near == 0 {
                start += BATCH;
                if start >= self.facets.len() {
                    return None;
                }
                near = self.sift_batch(start, &capsule);
            }
            Some(start + take_lowest_bit(&mut near))
        })
    }

    /// A bit for each facet from `start` on that may reach into `capsule`.
    fn sift_batch(&self, start: usize, capsule: &Capsule) -> u64 {
        let count = BATCH.min(self.facets.len() - start);
        let sieves = &self.sieves[start / LANES..][..count.div_ceil(LANES)];
        let mut near = 0;
        if self.facets.len() <= FEW {
            near = sieves.iter().rfold(0, |bits, sieve| bits << LANES | u64::from(sieve.near(capsule).bitmask()));
        } else {
            let groups = &self.groups[start / LANES / LANES..][..sieves.len().div_ceil(LANES)];
            let bits = groups.iter().rfold(0, |bits, boxes| bits << LANES | u64::from(boxes.near(capsule).bitmask()));
            let mut near_sieves = lowest_bits(bits, sieves.len());
            while near_sieves != 0 {
                let index = take_lowest_bit(&mut near_sieves);
                near |= u64::from(sieves[index].near(capsule).bitmask()) << (index * LANES);
            }
        }
        lowest_bits(near, count)
    }
}

/// The lanes past the first `count` hold nothing, or what has been dropped.
fn lowest_bits(bits: u64, count: usize) -> u64 {
    bits & !u64::MAX.unbounded_shl(count as u32)
}

fn take_lowest_bit(bits: &mut u64) -> usize {
    let index = bits.trailing_zeros();
    *bits &= *bits - 1;
    index as usize
}
