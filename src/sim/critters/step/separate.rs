//! Ends the overlaps that are left after a step, by shifting critters. Their velocities stay as they are.

use std::mem;

use parry3d::glamx::DVec3;

use super::{NEAR, SLOP, Step};
use crate::sim::EventKind;
use crate::sim::critters::set::Report;
use crate::sim::critters::solver::{Against, Link, confine, solve};

/// The most rounds in a step. An overlap that needs more is left for the next.
const ROUNDS: usize = 8;
/// The farthest that a round shifts a critter, as a share of its radius. Under 1, so it cannot cross a thin wall.
const LONGEST_SHIFT: f64 = 0.5;
/// A critter that is shifted by less than this has not run into anything new, in metres.
const SHORT_SHIFT: f64 = 0.001;
/// A critter that cannot get nearer than this to having room is crushed, in metres.
const CRUSH_DEPTH: f64 = 0.002;

/// A limit on a critter's shift, from something that does not give way.
#[derive(Clone, Copy)]
struct Barrier {
    normal: DVec3,
    least: f64,
    /// A wall that stands still, which wins over those that move.
    is_fixed: bool,
}

impl Step<'_, '_> {
    pub(super) fn separate(&mut self) {
        let mut crowded = mem::take(&mut self.wall_suspects);
        for &(first, second) in &self.suspects {
            if self.gap(first, second).0 < -SLOP {
                crowded.extend([first, second]);
            }
        }
        for _ in 0..ROUNDS {
            crowded.retain(|&index| self.critter(index).is_free());
            crowded.sort_unstable();
            crowded.dedup();
            if crowded.is_empty() || self.shift_apart(&mut crowded) < SHORT_SHIFT {
                break;
            }
        }
    }

    /// Shifts the `crowded` critters and adds those that they shift. Returns the longest shift.
    fn shift_apart(&mut self, crowded: &mut Vec<usize>) -> f64 {
        let mut links = Vec::new();
        let mut barriers: Vec<Vec<Barrier>> = Vec::new();
        for &index in &*crowded {
            barriers.push(self.surroundings(
                index,
                |other| other > index || crowded.binary_search(&other).is_err(),
                &mut links,
            ));
        }
        for (&index, barriers) in crowded.iter().zip(&mut barriers) {
            self.judge_room(index, barriers);
            let (give, firm) = (self.critter(index).inverse_mass, Against::Firm(DVec3::ZERO));
            links.extend(barriers.iter().map(|barrier| Link::new(index, give, firm, barrier.normal, barrier.least)));
        }
        let mut shifts = vec![DVec3::ZERO; self.set.critters.len()];
        solve(&mut links, &mut shifts);

        let mut bystanders: Vec<usize> = links.iter().flat_map(Link::critters).collect();
        bystanders.retain(|&index| shifts[index] != DVec3::ZERO && crowded.binary_search(&index).is_err());
        bystanders.sort_unstable();
        bystanders.dedup();
        for index in bystanders {
            let mut around = self.surroundings(index, |_| false, &mut links);
            self.judge_room(index, &mut around);
            barriers.push(around);
            crowded.push(index);
        }
        let shifted =
            crowded.iter().zip(&barriers).map(|(&index, barriers)| self.shift(index, shifts[index], barriers));
        shifted.fold(0.0, f64::max)
    }

    /// Links a critter to the free ones near it that `wanted` picks, and returns the barriers round it.
    fn surroundings(&mut self, index: usize, wanted: impl Fn(usize) -> bool, links: &mut Vec<Link>) -> Vec<Barrier> {
        let critter = &self.set.critters[index];
        let reach = critter.radius * LONGEST_SHIFT;
        self.walls.gather(&critter.bounds(reach), &mut self.facets);
        self.set.neighbours.find(&self.set.critters, index, &critter.bounds(NEAR), &mut self.found);
        // What overlaps by less than the slop may stay so.
        let least = |gap: f64| if gap < 0.0 { (-gap - SLOP / 2.0).max(0.0) } else { -gap };

        let mut barriers = Vec::new();
        for &other_index in &self.found {
            let ((gap, normal), give) = (self.gap(index, other_index), self.critter(other_index).give());
            let matters = gap < reach && (give == 0.0 || wanted(other_index));
            if !matters || !self.effect(index.min(other_index), index.max(other_index)).bounces {
                continue;
            } else if give == 0.0 {
                barriers.push(Barrier { normal, least: least(gap), is_fixed: false });
            } else {
                let against = Against::Critter { index: other_index, give };
                links.push(Link::new(index, critter.inverse_mass, against, normal, least(gap)));
            }
        }
        for touch in self.touches(index, reach).iter().filter(|touch| self.wall_effect(index, touch).bounces) {
            barriers.push(Barrier { normal: touch.normal, least: least(touch.gap), is_fixed: !touch.is_moving });
        }
        barriers.sort_by_key(|barrier| barrier.is_fixed);
        barriers
    }

    /// A critter with no room between its barriers is crushed: it stops, and heeds only fixed walls until it has some.
    fn judge_room(&mut self, index: usize, barriers: &mut Vec<Barrier>) {
        let way_out = confine(DVec3::ZERO, planes(barriers));
        let crushed = barriers.iter().any(|barrier| way_out.dot(barrier.normal) < barrier.least - CRUSH_DEPTH);
        let critter = &mut self.set.critters[index];
        if crushed && !critter.crushed {
            self.reports.push(Report { kind: EventKind::Crushed, who: critter.id, by: None });
        }
        critter.crushed = crushed;
        if crushed {
            critter.path.velocity = DVec3::ZERO;
            barriers.retain(|barrier| barrier.is_fixed);
            barriers.iter_mut().for_each(|barrier| barrier.least = barrier.least.min(0.0));
        }
    }

    /// Returns how far it went.
    fn shift(&mut self, index: usize, wish: DVec3, barriers: &[Barrier]) -> f64 {
        let critter = &mut self.set.critters[index];
        let shift = confine(wish, planes(barriers)).clamp_length_max(critter.radius * LONGEST_SHIFT);
        critter.path.position += shift;
        self.set.neighbours.update(index, critter.bounds(NEAR));
        shift.length()
    }
}

fn planes(barriers: &[Barrier]) -> impl Iterator<Item = (DVec3, f64)> + Clone {
    barriers.iter().map(|barrier| (barrier.normal, barrier.least))
}
