//! Solves many resting contacts together, by projected Gauss-Seidel iteration.
//!
//! It works on one vector for each critter: a velocity, to find what holds a pile up, or a shift, to end overlaps.

use parry3d::glamx::DVec3;

/// A pass that changes no vector by more than this has converged, in m/s or metres.
const SETTLED: f64 = 1e-7;
/// A vector this far behind a plane is on it: rounding, and far less than a pass may leave.
const ON_PLANE: f64 = SETTLED / 1e3;
/// The passes over a few contacts. Over many there are fewer, so that the work stays linear in their number.
const MAX_PASSES: usize = 64;
const MIN_PASSES: usize = 12;
/// How many contacts may be visited before the passes are cut down.
const VISIT_BUDGET: usize = 100_000;

/// What a critter is pressed against.
#[derive(Clone, Copy, Debug)]
pub enum Counterpart {
    Critter {
        index: usize,
        inverse_mass: f64,
    },
    /// Something with infinite mass, with its own vector.
    Immovable(DVec3),
}

/// Requires that a critter's vector, less its counterpart's, be at least `minimum` along `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub index: usize,
    /// The critter's inverse mass, which is never zero.
    pub inverse_mass: f64,
    pub against: Counterpart,
    pub normal: DVec3,
    pub minimum: f64,
    pub friction: f64,
    /// The impulse on the critter. Warm starting from the last step's lets a pile converge over several.
    pub impulse: DVec3,
}

impl Constraint {
    pub fn new(index: usize, inverse_mass: f64, against: Counterpart, normal: DVec3, minimum: f64) -> Self {
        Self { index, inverse_mass, against, normal, minimum, friction: 0.0, impulse: DVec3::ZERO }
    }

    /// The one or two critters that it moves.
    pub fn critters(&self) -> impl Iterator<Item = usize> + use<> {
        let other = match self.against {
            Counterpart::Critter { index, .. } => Some(index),
            Counterpart::Immovable(_) => None,
        };
        [self.index].into_iter().chain(other)
    }

    #[inline]
    fn apply(&self, impulse: DVec3, vectors: &mut [DVec3]) {
        vectors[self.index] += impulse * self.inverse_mass;
        if let Counterpart::Critter { index, inverse_mass } = self.against {
            vectors[index] -= impulse * inverse_mass;
        }
    }

    /// Satisfies this constraint alone, and returns the square of the change that it took.
    #[inline]
    fn relax(&mut self, vectors: &mut [DVec3]) -> f64 {
        let (other, inverse_mass) = match self.against {
            Counterpart::Critter { index, inverse_mass } => (vectors[index], self.inverse_mass + inverse_mass),
            Counterpart::Immovable(vector) => (vector, self.inverse_mass),
        };
        let to_stick = self.impulse + (self.normal * self.minimum - (vectors[self.index] - other)) / inverse_mass;
        let along = to_stick.dot(self.normal);
        let push = along.max(0.0);
        let mut impulse = self.normal * push;
        if self.friction > 0.0 && push > 0.0 {
            impulse += (to_stick - self.normal * along).clamp_length_max(self.friction * push);
        }
        let change = impulse - self.impulse;
        self.impulse = impulse;
        self.apply(change, vectors);
        change.length_squared() * inverse_mass * inverse_mass
    }
}

/// Changes `vectors` as little as the constraints allow. Where they cannot all hold, later constraints win.
pub fn solve(constraints: &mut [Constraint], vectors: &mut [DVec3]) {
    constraints.iter().for_each(|constraint| constraint.apply(constraint.impulse, vectors));
    for _ in 0..(VISIT_BUDGET / constraints.len().max(1)).clamp(MIN_PASSES, MAX_PASSES) {
        let mut worst: f64 = 0.0;
        for constraint in &mut *constraints {
            worst = worst.max(constraint.relax(vectors));
        }
        if worst < SETTLED * SETTLED {
            break;
        }
    }
}

/// The vector nearest to `wish` that is at least `minimum` along each `normal`, for pairs `(normal, minimum)`.
pub fn project_onto_planes(wish: DVec3, planes: impl Iterator<Item = (DVec3, f64)> + Clone) -> DVec3 {
    let is_allowed = |vector: DVec3| planes.clone().all(|(normal, minimum)| vector.dot(normal) >= minimum - ON_PLANE);
    // Nearly always one plane is all that is in the way.
    let onto_each = planes.clone().map(|(normal, minimum)| wish + normal * (minimum - wish.dot(normal)).max(0.0));
    [wish].into_iter().chain(onto_each).find(|&vector| is_allowed(vector)).unwrap_or_else(|| {
        let constraint =
            |(normal, minimum)| Constraint::new(0, 1.0, Counterpart::Immovable(DVec3::ZERO), normal, minimum);
        let mut vectors = [wish];
        solve(&mut planes.clone().map(constraint).collect::<Vec<_>>(), &mut vectors);
        vectors[0]
    })
}
