//! Depenetration: ends the overlaps that are left after a step, by shifting critters. Their velocities stay as they are.

use std::mem;

use parry3d::glamx::DVec3;

use super::{NEAR, SLOP, Step};
use crate::sim::EventKind;
use crate::sim::critters::set::Report;
use crate::sim::critters::solver::{Constraint, Counterpart, project_onto_planes, solve};

/// The most rounds in a step. An overlap that needs more is left for the next.
const MAX_ROUNDS: usize = 8;
/// The farthest that a round shifts a critter, as a fraction of its radius. Under 1, so it cannot cross a thin wall.
const MAX_SHIFT: f64 = 0.5;
/// A critter that is shifted by less than this has not run into anything new, in metres.
const SHORT_SHIFT: f64 = 0.001;
/// A critter that cannot get nearer than this to having room is crushed, in metres.
const CRUSH_DEPTH: f64 = 0.002;

/// A limit on a critter's shift, from something that does not give way.
#[derive(Clone, Copy)]
struct Barrier {
    normal: DVec3,
    minimum: f64,
    /// A part of the level, which wins over bodies.
    is_fixed: bool,
}

impl Step<'_, '_> {
    pub(super) fn separate(&mut self) {
        let mut overlapping = mem::take(&mut self.overlapping_walls);
        for &(first, second) in &self.overlapping_pairs {
            if self.gap(first, second).0 < -SLOP {
                overlapping.extend([first, second]);
            }
        }
        for _ in 0..MAX_ROUNDS {
            overlapping.retain(|&index| self.critter(index).is_free());
            overlapping.sort_unstable();
            overlapping.dedup();
            if overlapping.is_empty() || self.shift_apart(&mut overlapping) < SHORT_SHIFT {
                break;
            }
        }
    }

    /// Shifts the `overlapping` critters and adds those that they shift. Returns the longest shift.
    fn shift_apart(&mut self, overlapping: &mut Vec<usize>) -> f64 {
        let mut constraints = Vec::new();
        let mut barriers: Vec<Vec<Barrier>> = Vec::new();
        for &index in &*overlapping {
            barriers.push(self.surroundings(
                index,
                |other| other > index || overlapping.binary_search(&other).is_err(),
                &mut constraints,
            ));
        }
        for (&index, barriers) in overlapping.iter().zip(&barriers) {
            self.update_crushed(index, barriers);
            if self.critter(index).crushed {
                continue;
            }
            let (inverse_mass, firm) = (self.critter(index).inverse_mass, Counterpart::Immovable(DVec3::ZERO));
            constraints.extend(
                barriers
                    .iter()
                    .map(|barrier| Constraint::new(index, inverse_mass, firm, barrier.normal, barrier.minimum)),
            );
        }
        let mut shifts = vec![DVec3::ZERO; self.set.critters.len()];
        solve(&mut constraints, &mut shifts);

        let mut pushed: Vec<usize> = constraints.iter().flat_map(Constraint::critters).collect();
        pushed.retain(|&index| shifts[index] != DVec3::ZERO && overlapping.binary_search(&index).is_err());
        pushed.sort_unstable();
        pushed.dedup();
        for index in pushed {
            let around = self.surroundings(index, |_| false, &mut constraints);
            self.update_crushed(index, &around);
            barriers.push(around);
            overlapping.push(index);
        }
        let shifted =
            overlapping.iter().zip(&barriers).map(|(&index, barriers)| self.shift(index, shifts[index], barriers));
        shifted.fold(0.0, f64::max)
    }

    /// Adds a constraint between a critter and each free one near it that `wanted` picks, and returns the barriers around it.
    fn surroundings(
        &mut self,
        index: usize,
        wanted: impl Fn(usize) -> bool,
        constraints: &mut Vec<Constraint>,
    ) -> Vec<Barrier> {
        let critter = &self.set.critters[index];
        let reach = critter.radius * MAX_SHIFT;
        self.walls.gather(&critter.bounds(reach), &mut self.facets);
        self.set.broad_phase.find(&self.set.critters, index, &critter.bounds(NEAR), &mut self.found);
        // What overlaps by less than the slop may stay so.
        let minimum = |gap: f64| if gap < 0.0 { (-gap - SLOP / 2.0).max(0.0) } else { -gap };

        let mut barriers = Vec::new();
        for &other_index in &self.found {
            let ((gap, normal), inverse_mass) =
                (self.gap(index, other_index), self.critter(other_index).yielding_inverse_mass());
            let matters = gap < reach && (inverse_mass == 0.0 || wanted(other_index));
            if !matters || !self.effect(index.min(other_index), index.max(other_index)).bounces {
                continue;
            } else if inverse_mass == 0.0 {
                barriers.push(Barrier { normal, minimum: minimum(gap), is_fixed: false });
            } else {
                let against = Counterpart::Critter { index: other_index, inverse_mass };
                constraints.push(Constraint::new(index, critter.inverse_mass, against, normal, minimum(gap)));
            }
        }
        for touch in self.touches(index, reach).iter().filter(|touch| self.wall_effect(index, touch).bounces) {
            barriers.push(Barrier { normal: touch.normal, minimum: minimum(touch.gap), is_fixed: touch.is_fixed });
        }
        barriers.sort_by_key(|barrier| barrier.is_fixed);
        barriers
    }

    /// A critter with no room between its barriers is crushed: it stops, and nothing moves it until it has room.
    fn update_crushed(&mut self, index: usize, barriers: &[Barrier]) {
        let way_out = project_onto_planes(DVec3::ZERO, planes(barriers));
        let critter = &mut self.set.critters[index];
        let crushed = barriers.iter().any(|barrier| way_out.dot(barrier.normal) < barrier.minimum - CRUSH_DEPTH)
            || (critter.crushed && way_out.length() > CRUSH_DEPTH);
        if crushed && !critter.crushed {
            self.reports.push(Report { kind: EventKind::Crushed, who: critter.id, by: None });
        }
        critter.crushed = crushed;
        if crushed {
            critter.path.velocity = DVec3::ZERO;
        }
    }

    /// Returns how far it went.
    fn shift(&mut self, index: usize, wish: DVec3, barriers: &[Barrier]) -> f64 {
        let critter = &mut self.set.critters[index];
        if critter.crushed {
            return 0.0;
        }
        let shift = project_onto_planes(wish, planes(barriers)).clamp_length_max(critter.radius * MAX_SHIFT);
        critter.path.position += shift;
        self.set.broad_phase.update(index, critter.bounds(NEAR));
        shift.length()
    }
}

fn planes(barriers: &[Barrier]) -> impl Iterator<Item = (DVec3, f64)> + Clone {
    barriers.iter().map(|barrier| (barrier.normal, barrier.minimum))
}
