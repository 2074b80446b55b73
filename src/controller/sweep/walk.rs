//! Walking. The move is solved on the level, against upright walls, and the ground then gives the height.

use parry3d::math::Vec3;

use super::nearby::Hit;
use super::planes::{MOST_PLANES, Planes, clear_of_start};
use super::state::{Footing, Ground};
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, TOUCH};
use super::{Plane, slide};

/// Contacts whose normals are within 2.5° are of one surface: the cosine of that angle.
const SAME_SURFACE: f32 = 0.999;

/// A steep face whose normal rises by more than this, about 6°, is ground to slide down rather than a wall.
const LEANS_BACK: f32 = 0.1;

/// Where a level move would put the character.
#[derive(Clone, Copy)]
struct Spot {
    feet: Vec3,
    /// The slope that the feet would follow from there.
    slope: Vec3,
    ground: Option<Ground>,
}

impl Tick<'_> {
    /// Walks for the whole tick, in pieces. What a wall takes from the move, it takes from the velocity too.
    pub fn walk(&mut self) {
        let whole = self.state.steering.walk * self.seconds;
        let longest = self.longest_piece().min(self.greatest_lift() / self.controller.max_gradient);
        let pieces = (whole.length() / longest).ceil().max(1.0);
        let wish = whole / pieces;

        let mut taken = wish;
        for _ in 0..pieces as u32 {
            taken = self.stride(wish).with_y(0.0);
            if taken == Vec3::ZERO {
                break;
            }
        }
        if taken != wish {
            self.state.steering.walk = taken * (pieces / self.seconds);
        }
    }

    /// Takes one short level move as nearly as the world allows, and says how far the feet went.
    pub fn stride(&mut self, wish: Vec3) -> Vec3 {
        let was_grounded = self.state.is_grounded();
        if wish == Vec3::ZERO && !was_grounded {
            return Vec3::ZERO;
        }
        let Spot { feet, ground, .. } = self.solve_stride(wish);
        self.state.position.shift(feet);
        self.state.ground = ground;
        if was_grounded || feet.y > 0.0 {
            // A character that is wedged has no tread, and stays up only by landing again.
            let momentum = self.state.momentum;
            self.land();
            if was_grounded && self.state.is_grounded() {
                self.state.momentum = momentum;
            }
        }
        feet
    }

    /// Tries the move, makes a wall of the deepest obstacle, and tries the nearest move that all walls so far allow.
    fn solve_stride(&mut self, wish: Vec3) -> Spot {
        let mut walls = Planes::new(wish, Vec3::ZERO);
        let (mut step, mut may_snap, mut last_normal) = (wish, true, Vec3::ZERO);
        for _ in 0..MOST_PLANES {
            let spot = self.spot_at(step, may_snap);
            let Some(hit) = self.obstacle_at(&spot, walls.tolerance()) else { return spot };
            let wall = self.wall_for(&hit, &spot, hit.normal.dot(last_normal) > SAME_SURFACE);
            last_normal = hit.normal;
            if wall.is_none() && hit.depth <= OVERLAP {
                return spot;
            }
            if may_snap && spot.feet.y < -GRAZE && (wall.is_none() || self.blocks_only_the_snap(&hit, &spot)) {
                may_snap = false;
                continue;
            }
            let Some(wall) = wall else { break };
            self.note_obstacle(&hit, &wall);
            self.push(&hit);
            let Some(allowed) = walls.add(wall) else { break };
            step = if allowed.length() < GRAZE / 10.0 { Vec3::ZERO } else { allowed.with_y(0.0) };
        }
        self.shortened(step.clamp_length_max(wish.length()))
    }

    /// The last resort, where no set of walls describes the place: a part of the move that fits as it is.
    fn shortened(&mut self, step: Vec3) -> Spot {
        for share in [0.5, 0.25, 0.125, 0.0] {
            let spot = self.spot_at(step * share, true);
            if self.obstacle_at(&spot, OVERLAP).is_none() {
                return spot;
            }
        }
        Spot { feet: Vec3::ZERO, slope: Vec3::Y, ground: None }
    }

    fn spot_at(&mut self, step: Vec3, may_snap: bool) -> Spot {
        let hovering = Spot { feet: step, slope: Vec3::Y, ground: None };
        let Some(before) = self.state.ground else {
            let lifted = self.slope_at(step);
            return lifted.map_or(hovering, |slope| Spot { feet: slope.feet, slope: slope.normal, ground: None });
        };
        let unsupported = if before.wedged {
            let along_the_groove = -step.dot(before.normal) / before.normal.y;
            Spot { feet: step.with_y(along_the_groove), slope: before.normal, ground: None }
        } else {
            hovering
        };
        let lowest = if may_snap && !before.wedged { f32::NEG_INFINITY } else { unsupported.feet.y - GRAZE };
        let Some(tread) = self.tread_at(step).filter(|tread| tread.feet.y >= lowest) else { return unsupported };

        let feet = if step == Vec3::ZERO && tread.feet.y.abs() < GRAZE { Vec3::ZERO } else { tread.feet };
        let footing = if self.controller.is_walkable(tread.normal) {
            let slope = if self.controller.is_walkable(tread.face) { tread.face } else { Vec3::Y };
            Footing { point: tread.point - feet, slope }
        } else {
            Footing { point: before.footing.point - feet, ..before.footing }
        };
        let (source, normal) = (self.cache.nearby.source(tread.piece), tread.normal);
        let ground = Ground { collider: source.collider, normal, pose: source.pose, footing, wedged: false };
        Spot { feet, slope: normal, ground: Some(ground) }
    }

    fn obstacle_at(&self, spot: &Spot, tolerance: f32) -> Option<Hit> {
        // Drifting has just made sure of the place where the character is.
        (spot.feet != Vec3::ZERO).then(|| self.cache.nearby.deepest(&self.capsule(spot.feet), tolerance))?
    }

    /// The upright wall that keeps the character out of `hit`, so that walking never climbs or ducks an obstacle.
    fn wall_for(&self, hit: &Hit, spot: &Spot, met_before: bool) -> Option<Plane> {
        if hit.depth <= OVERLAP && hit.normal.dot(spot.slope) > SAME_SURFACE {
            return None;
        }
        // The crease with the ground holds only as far as the ground is flat. The obstacle's own outline always holds.
        let own_outline = hit.normal.y > 0.0 && (met_before || !self.controller.is_walkable(spot.slope));
        let wall = |hit: &Hit, feet: Vec3, slope: Vec3| {
            slide::wall_along(hit.plane(feet), Plane::through(feet, if own_outline { Vec3::Y } else { slope }))
        };
        let at_start = || {
            let hit = self.cache.nearby.hit(hit.piece, &self.capsule(Vec3::ZERO), f32::NEG_INFINITY)?;
            wall(&hit, Vec3::ZERO, self.state.ground.map_or(Vec3::Y, |ground| ground.normal))
        };
        clear_of_start(wall(hit, spot.feet, spot.slope)?, at_start, spot.feet)
    }

    /// Whether `hit` is steep ground under a step down. The character then walks off the step, and slides.
    fn blocks_only_the_snap(&self, hit: &Hit, spot: &Spot) -> bool {
        let step = spot.feet.with_y(0.0);
        hit.normal.y > LEANS_BACK
            && -spot.feet.y > step.length() * self.controller.max_gradient + TOUCH
            && self.cache.nearby.hit(hit.piece, &self.capsule(step), GRAZE).is_none()
    }
}
