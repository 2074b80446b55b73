//! Finds the few facets that are near a capsule. The more there are, the more stages that takes.

use crate::controller::collision::Region;
use crate::controller::collision::geometry::{
    BATCH, Capsule, CullQuery, Facet, FacetCull, LANES, SlabGrid, SlabIndex, SlabRange,
};
use crate::controller::collision::tolerance::ROUNDING;

/// With no more facets than this, as on open ground, only their planes cull them.
const LONE: usize = 2;

/// With no more facets than this, an index costs more than it saves.
const FEW: usize = 32;

/// What is worked out from a list of facets in order to cull them.
#[derive(Default)]
pub struct Culling {
    /// One for every four facets.
    culls: Vec<FacetCull>,
    /// One for each batch of the first `indexed` facets.
    indices: Vec<SlabIndex>,
    indexed: usize,
    grid: SlabGrid,
}

impl Culling {
    /// Takes in `facets`, which were gathered for `region`. The first `kept` have not changed, and only the first
    /// `lasting` will outlast the tick and are worth an index.
    #[inline(always)]
    pub fn update(&mut self, facets: &[Facet], [kept, lasting]: [usize; 2], region: &Region) {
        if facets.len() > kept.max(LONE) {
            self.culls.truncate(kept / LANES);
            self.culls.extend(facets[self.culls.len() * LANES..].chunks(LANES).map(FacetCull::new));
        }
        let count = if lasting > FEW { lasting } else { 0 };
        let unchanged = kept.min(self.indexed).min(count);
        if unchanged < count.max(self.indexed) {
            self.index_from(unchanged, count, region);
        }
    }

    fn index_from(&mut self, unchanged: usize, count: usize, region: &Region) {
        self.grid = SlabGrid::new(region);
        self.indexed = count;
        self.indices.truncate(unchanged / BATCH);
        for start in (self.indices.len() * BATCH..count).step_by(BATCH) {
            let count = BATCH.min(count - start);
            let boxes = self.culls[start / LANES..][..count.div_ceil(LANES)].iter().map(FacetCull::boxes);
            self.indices.push_mut(SlabIndex::default()).fill(&self.grid, boxes, count);
        }
    }

    /// The index of every one of `facets` that may reach into `capsule`, in order.
    #[inline(always)]
    pub fn near(&self, facets: &[Facet], capsule: Capsule) -> impl Iterator<Item = usize> + Clone {
        // Culling a whole batch at once avoids branches that the processor could not predict.
        let (count, mut start, mut near) = (facets.len(), 0, 0);
        if count <= LONE {
            for facet in facets.iter().rev() {
                near = near << 1 | u64::from(facet.plane_is_near(&capsule));
            }
        } else if count <= FEW {
            let query = CullQuery::new(&capsule);
            for cull in self.culls[..count.div_ceil(LANES)].iter().rev() {
                near = near << LANES | u64::from(cull.near(&query).bits());
            }
            near = lowest_bits(near, count);
        } else {
            (start, near) = self.next_batch(0, count, &capsule);
        }
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if near == 0 && start + BATCH < count {
                    (start, near) = self.next_batch(start + BATCH, count, &capsule);
                }
                (near != 0).then(|| start + take_lowest_bit(&mut near))
            },
        )
    }

    /// The first batch from `start` on in which any of `count` facets may reach into `capsule`, and a bit for each that may.
    fn next_batch(&self, mut start: usize, count: usize, capsule: &Capsule) -> (usize, u64) {
        let query = CullQuery::new(capsule);
        let mut range = SlabRange::default();
        if self.indexed > 0 {
            range = self.grid.range_of(&capsule.shrunk(-ROUNDING).bounds());
        }
        while start < count {
            let found = self.indices.get(start / BATCH).map_or(u64::MAX, |index| index.find(&range));
            let found = lowest_bits(found, count - start);
            // The first bit of each four of which any was found.
            let pairs = found | found >> 1;
            let (mut groups, mut near) = ((pairs | pairs >> 2) & 0x1111_1111_1111_1111, 0);
            while groups != 0 {
                let first = take_lowest_bit(&mut groups);
                near |= u64::from(self.culls[(start + first) / LANES].near(&query).bits()) << first;
            }
            if near & found != 0 {
                return (start, near & found);
            }
            start += BATCH;
        }
        (start, 0)
    }
}

/// Keeps the first `count` bits. The lanes after those are empty or out of date.
#[inline(always)]
fn lowest_bits(bits: u64, count: usize) -> u64 {
    bits & !u64::MAX.unbounded_shl(count as u32)
}

#[inline(always)]
fn take_lowest_bit(bits: &mut u64) -> usize {
    let index = bits.trailing_zeros();
    *bits &= *bits - 1;
    index as usize
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use parry3d::math::Vec3;

    use super::*;
    use crate::controller::collision::geometry::{FacetKind, Vec3x4, unit_normal};

    fn point(rng: &mut Rng, reach: f32) -> Vec3 {
        (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
    }

    fn triangle(rng: &mut Rng) -> Facet {
        let (middle, size) = (point(rng, 1.5), rng.choice([0.05, 0.5, 5.0]).unwrap());
        let [a, b, c] = [(); 3].map(|()| middle + point(rng, size));
        Facet::new(Vec3x4::new([a, b, c, c]), unit_normal([a, b, c]).unwrap(), FacetKind::Triangle, 0)
    }

    #[test]
    fn no_facet_that_is_hit_is_culled_however_the_list_has_changed() {
        let (mut rng, region) = (Rng::with_seed(1), Region::new(Vec3::NEG_ONE, Vec3::ONE));
        let (mut culling, mut facets, mut totals) = (Culling::default(), Vec::new(), [0; 3]);
        for _ in 0..300 {
            let kept = if rng.u8(..4) == 0 { 0 } else { rng.usize(..=facets.len()) };
            facets.truncate(kept);
            let added = rng.choice([0, 1, 2, 5, 31, 64, 130]).unwrap();
            facets.extend((0..added).map(|_| triangle(&mut rng)));
            let lasting = if rng.bool() { facets.len() } else { rng.usize(..=facets.len()) };
            culling.update(&facets, [kept, lasting], &region);

            for _ in 0..10 {
                let capsule =
                    Capsule { bottom: point(&mut rng, 1.3), length: rng.f32(), radius: 0.01 + 0.4 * rng.f32() };
                let near: Vec<usize> = culling.near(&facets, capsule).collect();
                assert!(near.is_sorted_by(|a, b| a < b) && near.last().is_none_or(|&last| last < facets.len()));
                for hit in (0..facets.len()).filter(|&index| facets[index].penetration(&capsule, ROUNDING).is_some()) {
                    assert!(near.contains(&hit), "facet {hit} of {} was culled", facets.len());
                    totals[0] += 1;
                }
                totals[1] += near.len();
                totals[2] += facets.len();
            }
        }
        let [hit, near, all] = totals;
        assert!(hit > 1000 && near < all / 5, "{totals:?}");
    }
}
