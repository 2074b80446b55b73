//! Settles many lasting contacts together, by going over them until none has anything to add.
//!
//! It works on one vector for each critter: a velocity, to find what holds a pile up, or a shift, to end overlaps.

use parry3d::glamx::DVec3;

/// A pass that changes no vector by more than this has converged, in m/s or metres.
const SETTLED: f64 = 1e-7;
/// A vector this far behind a plane is on it: rounding, and far less than a pass may leave.
const ON_PLANE: f64 = SETTLED / 1e3;
/// The passes over a few contacts. Over many there are fewer, so that the work stays in step with their number.
const MOST_PASSES: usize = 64;
const FEWEST_PASSES: usize = 12;
/// How many contacts may be visited before the passes are cut down.
const VISITS: usize = 100_000;

/// What a critter is pressed against.
#[derive(Clone, Copy, Debug)]
pub enum Against {
    Critter {
        index: usize,
        give: f64,
    },
    /// Something that does not give way, with its own vector.
    Firm(DVec3),
}

/// Asks that a critter's vector, less that of what it is against, be at least `least` along `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub index: usize,
    /// The critter's inverse mass, which is never zero.
    pub give: f64,
    pub against: Against,
    pub normal: DVec3,
    pub least: f64,
    pub friction: f64,
    /// What the critter gets from the link. Starting from the last tick's lets a pile converge over several.
    pub impulse: DVec3,
}

impl Link {
    pub fn new(index: usize, give: f64, against: Against, normal: DVec3, least: f64) -> Self {
        Self { index, give, against, normal, least, friction: 0.0, impulse: DVec3::ZERO }
    }

    /// The one or two critters that it moves.
    pub fn critters(&self) -> impl Iterator<Item = usize> + use<> {
        let other = match self.against {
            Against::Critter { index, .. } => Some(index),
            Against::Firm(_) => None,
        };
        [self.index].into_iter().chain(other)
    }

    #[inline]
    fn apply(&self, impulse: DVec3, vectors: &mut [DVec3]) {
        vectors[self.index] += impulse * self.give;
        if let Against::Critter { index, give } = self.against {
            vectors[index] -= impulse * give;
        }
    }

    /// Satisfies this link alone, and returns the square of the change that it took.
    #[inline]
    fn relax(&mut self, vectors: &mut [DVec3]) -> f64 {
        let (other, give) = match self.against {
            Against::Critter { index, give } => (vectors[index], self.give + give),
            Against::Firm(vector) => (vector, self.give),
        };
        let to_stick = self.impulse + (self.normal * self.least - (vectors[self.index] - other)) / give;
        let along = to_stick.dot(self.normal);
        let push = along.max(0.0);
        let mut impulse = self.normal * push;
        if self.friction > 0.0 && push > 0.0 {
            impulse += (to_stick - self.normal * along).clamp_length_max(self.friction * push);
        }
        let change = impulse - self.impulse;
        self.impulse = impulse;
        self.apply(change, vectors);
        change.length_squared() * give * give
    }
}

/// Changes `vectors` as little as the links allow. Where they cannot all hold, later links win.
pub fn solve(links: &mut [Link], vectors: &mut [DVec3]) {
    links.iter().for_each(|link| link.apply(link.impulse, vectors));
    for _ in 0..(VISITS / links.len().max(1)).clamp(FEWEST_PASSES, MOST_PASSES) {
        let mut worst: f64 = 0.0;
        for link in &mut *links {
            worst = worst.max(link.relax(vectors));
        }
        if worst < SETTLED * SETTLED {
            break;
        }
    }
}

/// The vector nearest to `wish` that is at least `least` along each `normal`, for pairs `(normal, least)`.
pub fn confine(wish: DVec3, planes: impl Iterator<Item = (DVec3, f64)> + Clone) -> DVec3 {
    let is_allowed = |vector: DVec3| planes.clone().all(|(normal, least)| vector.dot(normal) >= least - ON_PLANE);
    // Nearly always one plane is all that is in the way.
    let onto_each = planes.clone().map(|(normal, least)| wish + normal * (least - wish.dot(normal)).max(0.0));
    [wish].into_iter().chain(onto_each).find(|&vector| is_allowed(vector)).unwrap_or_else(|| {
        let link = |(normal, least)| Link::new(0, 1.0, Against::Firm(DVec3::ZERO), normal, least);
        let mut vectors = [wish];
        solve(&mut planes.clone().map(link).collect::<Vec<_>>(), &mut vectors);
        vectors[0]
    })
}
