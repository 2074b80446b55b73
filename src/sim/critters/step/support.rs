//! Finds the forces that hold up whatever rests on something, and turns them into accelerations for the step.

use std::collections::BTreeSet;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;

use super::resting::RESTING_GAP;
use super::{NEAR, Step};
use crate::sim::critters::Effect;
use crate::sim::critters::path::STILL_SPEED;
use crate::sim::critters::set::{CritterSet, Pair, Partner};
use crate::sim::critters::solver::{Constraint, Counterpart, solve};

/// A slow contact is not checked again during its step, and may gain this many times its resting speed meanwhile.
const RESTING_MARGIN: f64 = 3.0;
/// A ball that loses energy stops once it is slower than this fraction of what gravity adds in a step.
const STOPPED: f64 = 0.02;

impl Step<'_, '_> {
    /// Returns the pairs that do not rest on each other, and the critters that may hit a wall.
    pub(super) fn support(
        &mut self,
        boxes: &[Aabb],
        mut pairs: Vec<(usize, usize)>,
        applied: &BTreeSet<Pair>,
    ) -> (Vec<(usize, usize)>, Vec<usize>) {
        let (mut constraints, mut near_walls) = (Vec::new(), Vec::new());
        for (index, bounds) in boxes.iter().enumerate() {
            if self.critter(index).is_free() {
                self.walls.gather(bounds, &mut self.facets);
                let critter = self.critter(index);
                if !self.facets.is_empty() || critter.path.until < self.end || critter.crushed {
                    near_walls.push(index);
                    self.add_wall_constraints(index, applied, &mut constraints);
                }
            }
        }
        let wall_constraints = constraints.len();
        pairs.retain(|&(first, second)| {
            let Some(constraint) = self.constraint_between(first, second) else { return true };
            constraints.push((self.pair(first, second), constraint));
            self.overlapping_pairs.push((first, second));
            false
        });
        // Walls go last, so that their constraints win.
        constraints.rotate_left(wall_constraints);
        self.solve_supports(constraints);
        (pairs, near_walls)
    }

    fn add_wall_constraints(
        &mut self,
        index: usize,
        applied: &BTreeSet<Pair>,
        constraints: &mut Vec<(Pair, Constraint)>,
    ) {
        let touches = self.touches(index, NEAR);
        for touch in &touches {
            let pair = self.wall_pair(index, touch);
            self.set.applied.extend(applied.get(&pair));
        }
        if touches.is_empty() || !self.critter(index).falls || self.critter(index).path.stalled {
            return;
        }
        let mut supports = self.rest_on_walls(index, touches);
        supports.sort_by(super::resting::by_direction);
        let critter = self.critter(index);
        for (number, support) in (0..).zip(supports) {
            let constraint = Constraint::new(
                index,
                critter.yielding_inverse_mass(),
                Counterpart::Immovable(support.velocity),
                support.normal,
                0.0,
            );
            constraints
                .push(((critter.id, Partner::Wall(number)), Constraint { friction: critter.friction, ..constraint }));
        }
    }

    fn constraint_between(&self, first: usize, second: usize) -> Option<Constraint> {
        let (index, other_index) =
            if self.critter(first).yielding_inverse_mass() > 0.0 { (first, second) } else { (second, first) };
        let (critter, other) = (self.critter(index), self.critter(other_index));
        if !(critter.falls || other.falls) || critter.yielding_inverse_mass() == 0.0 {
            return None;
        }
        let ((gap, normal), bounce) = (self.gap(index, other_index), critter.bounce.min(other.bounce));
        let (reach, sagging) = if bounce < 1.0 { (NEAR, RESTING_MARGIN) } else { (RESTING_GAP, 1.0) };
        let rate = (critter.path.velocity - other.path.progress()).dot(normal);
        let is_slow = rate.abs() <= sagging * self.resting_speed(bounce, true, normal) + STILL_SPEED;
        if gap >= reach || !is_slow || self.effect(first, second) != Effect::BOUNCE {
            return None;
        }
        let against = match other.yielding_inverse_mass() {
            0.0 => Counterpart::Immovable(other.path.progress()),
            inverse_mass => Counterpart::Critter { index: other_index, inverse_mass },
        };
        let minimum = -(gap - RESTING_GAP).max(0.0) / (self.end - self.now);
        let friction = critter.friction.max(other.friction);
        Some(Constraint {
            friction,
            ..Constraint::new(index, critter.yielding_inverse_mass(), against, normal, minimum)
        })
    }

    fn solve_supports(&mut self, constraints: Vec<(Pair, Constraint)>) {
        let (pairs, mut constraints): (Vec<Pair>, Vec<Constraint>) = constraints.into_iter().unzip();
        let CritterSet { critters, supports, .. } = &mut *self.set;
        if constraints.is_empty() {
            return supports.clear();
        }
        for (pair, constraint) in pairs.iter().zip(&mut constraints) {
            if let Ok(last) = supports.binary_search_by_key(pair, |&(pair, _)| pair) {
                constraint.impulse = supports[last].1;
            }
        }
        let seconds = self.end - self.now;
        let mut velocities: Vec<DVec3> = critters.iter().map(|critter| critter.path.at(self.end).velocity).collect();
        solve(&mut constraints, &mut velocities);

        let stopped = STOPPED * self.gravity.length() * seconds;
        for index in constraints.iter().flat_map(Constraint::critters) {
            let (critter, velocity) = (&mut critters[index], velocities[index]);
            if critter.falls && critter.bounce < 1.0 && velocity.length().max(critter.path.velocity.length()) < stopped
            {
                (critter.path.velocity, critter.path.acceleration) = (DVec3::ZERO, DVec3::ZERO);
            } else {
                critter.path.acceleration = (velocity - critter.path.velocity) / seconds;
            }
        }
        *supports = pairs.into_iter().zip(constraints.iter().map(|constraint| constraint.impulse)).collect();
        supports.sort_unstable_by_key(|&(pair, _)| pair);
    }
}
