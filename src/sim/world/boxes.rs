//! Carries and pushes a box, as phase 1 of the mover does a capsule. Items and the chassis of vehicles are boxes.
//!
//! The box follows its path in substeps, while moving bodies go through the tick. In each, the deepest obstacle becomes
//! a plane, and the box goes to the nearest point that all planes allow. A push never turns it.

use std::f32::consts::FRAC_1_SQRT_2;

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::{Pose, Vec3};
use parry3d::shape::{Cuboid, Shape};
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::World;
use super::separation::{Gap, Pair, visit_pieces};
use super::space::interpolate;
use crate::controller::mover::clip;
use crate::controller::pushing::{PassiveMove, Room};
use crate::controller::tolerance::{ROUNDING, TOUCH};
use crate::controller::{Neighbour, Plane};

/// No substep is longer than this, in metres, or than a quarter of the box's shortest side.
const MAX_SUBSTEP: f32 = 0.15;

/// Bounds the work of one tick.
const MAX_SUBSTEPS: f32 = 2000.0;

/// The most planes in one substep.
const MAX_PLANES: usize = 8;

/// How often a substep with no room is halved in search of the last room.
const BISECTIONS: usize = 8;

/// A box rests on a contact if the Y of its normal is above this: a slope under 45°.
const MIN_FLOOR_Y: f32 = FRAC_1_SQRT_2;

/// A fall that makes less than this fraction of its distance is blocked.
const BLOCKED_FALL: f32 = 0.01;

/// Where a box would go during a tick if nothing were in the way.
pub struct BoxPath {
    pub cuboid: Cuboid,
    pub from: Pose,
    pub to: Pose,
    /// How far it also falls, in metres.
    pub fall: f32,
    /// The collider that carries it.
    pub deck: Option<ColliderHandle>,
}

/// Where it ends.
pub struct BoxMove {
    pub pose: Pose,
    pub motion: PassiveMove,
    /// What stopped its fall.
    pub ground: Option<ColliderHandle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Level,
    Kinematic,
    Neighbour,
}

/// The poses of an obstacle are measured from the start of the path, so that the numbers stay small.
struct Obstacle<'a> {
    path: Neighbour,
    shape: &'a dyn Shape,
    role: Role,
}

impl Obstacle<'_> {
    fn pose_at(&self, time: f32) -> Pose {
        let Neighbour { before, after, duration, .. } = &self.path;
        if time >= *duration { *after } else { interpolate(before, after, time / duration) }
    }
}

struct Solver<'a> {
    path: &'a BoxPath,
    obstacles: Vec<Obstacle<'a>>,
    /// The whole way that the box wishes to go.
    wish: Vec3,
    /// How far it has gone, and the fraction of the tick that has passed.
    shift: Vec3,
    time: f32,
    is_deflected: bool,
    /// The flattest of the contacts under it, and the Y of its normal.
    support: Option<(ColliderHandle, f32)>,
}

impl BoxPath {
    /// A path that goes nowhere.
    pub fn still(cuboid: Cuboid, pose: Pose) -> Self {
        Self { cuboid, from: pose, to: pose, fall: 0.0, deck: None }
    }

    /// Moves the box among `neighbours` and the colliders that pass `filter`.
    pub fn solve(&self, world: &World, filter: QueryFilter, neighbours: &[Neighbour]) -> BoxMove {
        let mut solver = Solver::new(self, world, filter, neighbours);
        let room = solver.run();
        let Solver { wish, shift, time, .. } = solver;
        let carried = self.to.translation - self.from.translation;
        let is_blocked = shift.y - carried.y > -self.fall * BLOCKED_FALL;
        let ground = solver.support.filter(|&(_, up)| up > MIN_FLOOR_Y || is_blocked).map(|(collider, _)| collider);
        let is_airborne = self.fall > 0.0 && ground.is_none() && room == Room::Free;

        let rotation = solver.pose(shift, time).rotation;
        let is_exact = !solver.is_deflected && time == 1.0 && self.fall == 0.0;
        let pose = if is_exact { self.to } else { Pose::from_parts(self.from.translation + shift, rotation) };
        let mut motion = PassiveMove { shift, deck: self.deck, duration: time, room, ..PassiveMove::default() };
        motion.wish = if is_airborne { wish } else { carried };
        motion.is_airborne = is_airborne;
        if rotation != self.from.rotation {
            motion.turn = (rotation * self.from.rotation.inverse()).normalize();
        }
        BoxMove { pose, motion, ground }
    }

    /// Whether a platform or a vehicle ends the tick more than `depth` inside the box at its start.
    pub fn is_pinned(&self, world: &World, filter: QueryFilter, depth: f32) -> bool {
        Solver::new(self, world, filter, &[]).is_pressed_by(Role::Kinematic, 1.0, depth)
    }
}

impl<'a> Solver<'a> {
    fn new(path: &'a BoxPath, world: &'a World, filter: QueryFilter, neighbours: &[Neighbour]) -> Self {
        let (space, origin) = (&world.space, path.from.translation);
        let wish = path.to.translation - origin - Vec3::Y * path.fall;
        // A pusher may end the tick beyond the box, and a box that slides goes further than its pusher.
        let reach = wish.length() + 2.0 * space.max_speed * world.seconds() + path.cuboid.half_extents.length();
        let solids = space.near(path.cuboid.aabb(&path.from).loosened(reach), filter).into_iter().map(|handle| {
            let collider = space.collider(handle);
            let (before, after) = (space.start_pose(collider), *collider.position());
            let role = if collider.parent().is_some() { Role::Kinematic } else { Role::Level };
            (Neighbour { collider: handle, alike: handle, before, after, duration: 1.0 }, role)
        });
        let obstacles = solids.chain(neighbours.iter().map(|&path| (path, Role::Neighbour))).map(|(mut path, role)| {
            path.before.translation -= origin;
            path.after.translation -= origin;
            Obstacle { path, shape: space.collider(path.collider).shape(), role }
        });
        let obstacles = obstacles.collect();
        Self { path, obstacles, wish, shift: Vec3::ZERO, time: 0.0, is_deflected: false, support: None }
    }

    fn run(&mut self) -> Room {
        let shortest_side = 2.0 * self.path.cuboid.half_extents.min_element();
        let substeps = (self.max_travel() / MAX_SUBSTEP.min(shortest_side / 4.0)).ceil().clamp(1.0, MAX_SUBSTEPS);
        let mut ends = (1..=substeps as u32).map(|substep| substep as f32 / substeps);
        // A longer correction could take the box through a surface.
        let Some(failed) = ends.find(|&end| !self.advance(end, shortest_side)) else { return Room::Free };

        let mut blocked = failed;
        for _ in 0..BISECTIONS {
            let middle = self.time.midpoint(blocked);
            if !self.advance(middle, shortest_side * (middle - self.time) * substeps) {
                blocked = middle;
            }
        }
        let is_pressed_by = |role| [failed, 1.0].into_iter().any(|time| self.is_pressed_by(role, time, ROUNDING));
        if is_pressed_by(Role::Kinematic) {
            Room::Crushed
        } else if is_pressed_by(Role::Neighbour) {
            Room::Squeezed
        } else {
            Room::Free
        }
    }

    /// The furthest that a point of the box moves in the tick, relative to the world or to any obstacle.
    fn max_travel(&self) -> f32 {
        let size = self.path.cuboid.half_extents.length();
        let angle = |before: &Pose, after: &Pose| before.rotation.angle_between(after.rotation);
        let relative =
            self.obstacles.iter().map(|Obstacle { path: Neighbour { before, after, duration, .. }, .. }| {
                let turn = if before.rotation == after.rotation { 0.0 } else { angle(before, after) };
                let rate = duration.max(1.0 / MAX_SUBSTEPS).recip();
                ((after.translation - before.translation) * rate - self.wish).length()
                    + turn * rate * (after.translation.length() + size)
            });
        relative.fold(self.wish.length(), f32::max) + angle(&self.path.from, &self.path.to) * size
    }

    /// Goes on to the fraction `end` of the tick, unless there is no room within `max_correction` of the path.
    fn advance(&mut self, end: f32, max_correction: f32) -> bool {
        let wish = self.wish * (end - self.time);
        let (mut planes, mut tried) = ([Plane::default(); MAX_PLANES], wish);
        for count in 0..MAX_PLANES {
            let Some((collider, Gap { normal, width })) = self.deepest(self.shift + tried, end) else {
                self.shift += tried;
                self.time = end;
                return true;
            };
            self.is_deflected = true;
            if normal.y > self.support.map_or(ROUNDING, |(_, up)| up) {
                self.support = Some((collider, normal.y));
            }
            // A floor pushes straight up, so that nothing creeps down a slope.
            let push = if normal.y > MIN_FLOOR_Y { Vec3::Y } else { normal };
            planes[count] = Plane::through(tried - push * (width / normal.dot(push)), push);
            match clip(wish, &planes[..=count]) {
                Some(allowed) if allowed.distance(wish) <= max_correction => tried = allowed,
                _ => return false,
            }
        }
        false
    }

    /// The deepest overlap of the box after `shift`, at the fraction `time` of the tick.
    fn deepest(&self, shift: Vec3, time: f32) -> Option<(ColliderHandle, Gap)> {
        let (mut deepest, mut record) = (None, -ROUNDING);
        for obstacle in &self.obstacles {
            // Of two floors that are flush, the deck is the one that the box stands on.
            let tie_breaker = if obstacle.role == Role::Kinematic { ROUNDING / 5.0 } else { 0.0 };
            self.visit_overlaps(obstacle, self.pose(shift, time), time, ROUNDING, |now| {
                let gap = self.way_out(obstacle, now);
                if gap.width < -ROUNDING && gap.width - tie_breaker < record {
                    deepest = Some((obstacle.path.collider, gap));
                    record = gap.width - tie_breaker;
                }
            });
        }
        deepest
    }

    /// The shortest way out of an overlap that leads back to the side where the box was before the substep.
    fn way_out(&self, obstacle: &Obstacle, now: &Pair) -> Gap {
        let (pose, piece_pose) = (self.pose(self.shift, self.time), obstacle.pose_at(self.time));
        let before = Pair { pose, piece_pose, ..*now }.gaps();
        let widest = before.iter().flatten().fold(f32::MIN, |widest, gap| widest.max(gap.width)).min(0.0);
        let ways = before.into_iter().zip(now.gaps()).filter_map(|(before, gap)| {
            let (before, normal) = (before.filter(|before| before.width >= widest - ROUNDING)?, gap?.normal);
            Some(now.gap_along(normal * normal.dot(before.normal).signum()))
        });
        let way = ways.max_by(|a, b| a.width.total_cmp(&b.width)).unwrap_or(Gap { normal: Vec3::Y, width: 0.0 });
        // A scene may stick a box into the ground or into its deck. It stays so, but goes no deeper.
        let may_stay = obstacle.role != Role::Kinematic || Some(obstacle.path.collider) == self.path.deck;
        if may_stay && widest < -TOUCH { Gap { width: way.width - widest - ROUNDING, ..way } } else { way }
    }

    /// Whether an obstacle with this role is more than `depth` inside the box at `time`, if the box stays where it is.
    fn is_pressed_by(&self, role: Role, time: f32, depth: f32) -> bool {
        let mut is_pressed = false;
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.role == role) {
            self.visit_overlaps(obstacle, self.pose(self.shift, self.time), time, depth, |_| is_pressed = true);
        }
        is_pressed
    }

    fn visit_overlaps(&self, obstacle: &Obstacle, pose: Pose, time: f32, depth: f32, mut visit: impl FnMut(&Pair)) {
        let (cuboid, piece_pose) = (&self.path.cuboid, obstacle.pose_at(time));
        visit_pieces(obstacle.shape, &cuboid.aabb(&piece_pose.inv_mul(&pose)), |piece| {
            let pair = Pair { cuboid, pose, piece, piece_pose };
            if pair.gaps().iter().flatten().all(|gap| gap.width < -depth) {
                visit(&pair);
            }
        });
    }

    fn pose(&self, shift: Vec3, time: f32) -> Pose {
        let BoxPath { from, to, .. } = self.path;
        Pose::from_parts(shift, if time == 1.0 { to.rotation } else { interpolate(from, to, time).rotation })
    }
}
