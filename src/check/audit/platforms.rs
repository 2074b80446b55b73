//! Where each platform is and when, so that bots can meet it.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};

use super::params::BotParams;
use crate::level::Platform;
use crate::sim::{Simulation, TickRate};

/// A platform's cycle has a stop about every this many seconds, and wherever its path bends or ends.
const STOP_INTERVAL: f64 = 0.5;

/// A long cycle has only this many evenly spread stops, and as many for the points of its path.
const MOST_STOPS: usize = 64;

/// Only this much of a cycle is ridden, in seconds.
const LONGEST_CYCLE: f64 = 600.0;

/// A deck is cut into at most this many cells along each side, of at least two of the search's spacings.
const MOST_CELLS: f32 = 4.0;

/// A bot tries to board a deck that is up to this many radii away, and up to this many of its heights above or below.
const WIDEST_GAP: f32 = 8.0;
const HIGHEST: f32 = 1.0;

/// Of the stops that are near enough, it tries this many: the nearest.
const BOARDINGS: usize = 3;

/// A moment of a platform's cycle at which bots get on and off.
struct Stop {
    tick: u64,
    pose: Pose,
    is_solid: bool,
}

pub struct Deck {
    pub name: String,
    /// Half the size of the box around it.
    half: Vec3,
    /// The ticks after which it does the same again.
    cycle: u64,
    /// Those of the first cycle, in order. The last is at its end.
    stops: Vec<Stop>,
    /// The space that it takes on each leg of its path, with room for a passenger.
    legs: Vec<Aabb>,
}

/// A cell of a deck, at a stop of its cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Berth {
    pub deck: usize,
    pub stop: usize,
    pub cell: [i32; 2],
}

impl Deck {
    fn new(index: usize, platform: &Platform, simulation: &Simulation, params: &BotParams) -> Self {
        let half = platform.shape.compute_local_aabb().half_extents();
        let ticks = stop_ticks(platform, simulation.rate());
        let stop = |&tick: &u64| {
            let (pose, is_solid) = simulation.platform_at(index, tick);
            Stop { tick, pose, is_solid }
        };
        let room = Vec3::splat(half.with_y(0.0).length() + params.radius).with_y(half.y + params.height);
        let ends = platform.path.iter().skip(1).chain(platform.path.last());
        let leg = |(&from, &to): (&Vec3, &Vec3)| {
            Aabb::from_half_extents(from, room).merged(&Aabb::from_half_extents(to, room))
        };
        let legs = platform.path.iter().zip(ends).map(leg).collect();
        Self {
            name: platform.name.clone(),
            half,
            cycle: ticks[ticks.len() - 1],
            stops: ticks.iter().map(stop).collect(),
            legs,
        }
    }

    /// The first stop from `tick` on: its index in the cycle, and its own tick.
    pub fn next_stop(&self, tick: u64) -> (usize, u64) {
        let past = tick.saturating_sub(1) / self.cycle * self.cycle;
        let index = self.stops.partition_point(|stop| past + stop.tick < tick);
        (index, past + self.stops[index].tick)
    }

    /// The height of its centre at its highest stop.
    pub fn highest(&self) -> f32 {
        self.stops.iter().map(|stop| stop.pose.translation.y).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The length of a cell's longer side.
    pub fn cell_size(&self, params: &BotParams) -> f32 {
        self.cell(params).max_element()
    }

    /// Whether feet at this place in the deck's own frame are over it, or overhang it.
    pub fn is_under(&self, local: Vec3, params: &BotParams) -> bool {
        (local.abs() - self.half).max_element() <= params.radius
    }

    /// Whether they are well inside its edge, as those of one who means to ride.
    pub fn is_well_under(&self, local: Vec3, params: &BotParams) -> bool {
        let inner = (self.half - params.radius).max(self.half / 2.0);
        self.is_under(local, params) && (local.abs() - inner).with_y(0.0).max_element() <= 0.0
    }

    fn cell(&self, params: &BotParams) -> Vec3 {
        (2.0 * self.half.with_y(0.0) / MOST_CELLS).max(Vec3::splat(2.0 * params.spacing))
    }

    /// How far `feet` are from the deck's top when it has this `pose`, if a bot might get there.
    fn distance(&self, pose: &Pose, feet: Vec3, params: &BotParams) -> Option<f32> {
        let local = pose.inverse_transform_point(feet);
        let aside = (local.abs() - self.half).with_y(0.0).max(Vec3::ZERO).length();
        // A model's floor may be anywhere in its box.
        let level = (local.y.abs() - self.half.y).max(0.0);
        let is_in_the_way = aside < params.radius
            && (-self.half.y - params.height..self.half.y - params.radius / 2.0).contains(&local.y);
        (aside <= WIDEST_GAP * params.radius && level <= HIGHEST * params.height && !is_in_the_way)
            .then_some(aside + level)
    }
}

/// The ticks of a platform's stops, in order. The last ends its cycle.
fn stop_ticks(platform: &Platform, rate: TickRate) -> Vec<u64> {
    let mut arrivals = vec![0.0];
    for leg in platform.path.windows(2).filter(|_| platform.speed > 0.0) {
        arrivals.push(arrivals[arrivals.len() - 1] + f64::from(leg[0].distance(leg[1]) / platform.speed));
    }
    let one_way = arrivals[arrivals.len() - 1];
    let there_and_back = if one_way > 0.0 { 2.0 * (one_way + platform.pause) } else { 0.0 };
    let turn = if platform.spin == 0.0 { 0.0 } else { 360.0 / f64::from(platform.spin.abs()) };
    let blink = platform.blink.map_or(0.0, |[solid, gone]| solid + gone);
    let cycle = there_and_back.max(turn).max(blink).clamp(STOP_INTERVAL, LONGEST_CYCLE);

    let count = ((cycle / STOP_INTERVAL).ceil() as usize).min(MOST_STOPS);
    let spread = (1..=count).map(|index| cycle * index as f64 / count as f64);
    let points = arrivals.iter().rev().step_by(arrivals.len().div_ceil(MOST_STOPS / 2));
    let at_points = points.flat_map(|&out| [out, there_and_back - platform.pause - out]);
    let times = spread.chain(at_points.filter(|&time| time > 0.0 && time < cycle));
    let mut ticks: Vec<u64> = times.map(|time| rate.ticks_in(time)).collect();
    ticks.sort_unstable();
    ticks.dedup();
    ticks
}

pub struct Platforms {
    /// In the order of the scene.
    pub decks: Vec<Deck>,
}

impl Platforms {
    pub fn new(platforms: &[Platform], simulation: &Simulation, params: &BotParams) -> Self {
        Self {
            decks: (0..)
                .zip(platforms)
                .map(|(index, platform)| Deck::new(index, platform, simulation, params))
                .collect(),
        }
    }

    /// Whether a platform may pass by `point`.
    pub fn may_pass(&self, point: Vec3) -> bool {
        self.passing(point, 0.0).next().is_some()
    }

    /// Whether a platform is always over `feet`, and comes too low to stand under, as over the floor of a lift's shaft.
    pub fn seals_off(&self, feet: Vec3, params: &BotParams) -> bool {
        self.passing(feet, 0.0).any(|(_, deck)| {
            let places = || deck.stops.iter().map(|stop| (stop.pose.inverse_transform_point(feet), stop.is_solid));
            places()
                .all(|(local, is_solid)| is_solid && local.y < deck.half.y && deck.is_under(local.with_y(0.0), params))
                && places().any(|(local, _)| local.y > -deck.half.y - params.height)
        })
    }

    /// The decks that a bot at `feet` might board, each with a tick at which it is near.
    pub fn boardings(&self, feet: Vec3, params: &BotParams) -> Vec<(usize, u64)> {
        let mut boardings = Vec::new();
        for (index, deck) in self.passing(feet, WIDEST_GAP * params.radius) {
            let solid = deck.stops.iter().filter(|stop| stop.is_solid);
            let mut near: Vec<_> =
                solid.filter_map(|stop| Some((deck.distance(&stop.pose, feet, params)?, stop.tick))).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            boardings.extend(near.into_iter().take(BOARDINGS).map(|(_, tick)| (index, tick)));
        }
        boardings
    }

    /// The decks that a bot might board at once, if it is at `feet` on this `tick`.
    pub fn near(&self, feet: Vec3, tick: u64, simulation: &Simulation, params: &BotParams) -> Vec<usize> {
        let is_near = |&(index, deck): &(usize, &Deck)| {
            deck.distance(&simulation.platform_at(index, tick).0, feet, params).is_some()
        };
        self.passing(feet, WIDEST_GAP * params.radius).filter(is_near).map(|(index, _)| index).collect()
    }

    /// The berth of feet that are at `local` in the frame of a `deck`, on the tick of one of its stops.
    pub fn berth(&self, deck: usize, local: Vec3, tick: u64, params: &BotParams) -> Berth {
        let cell = ((local + self.decks[deck].half) / self.decks[deck].cell(params)).floor().as_ivec3();
        Berth { deck, stop: self.decks[deck].next_stop(tick).0, cell: [cell.x, cell.z] }
    }

    fn passing(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (usize, &Deck)> {
        let passes = move |deck: &Deck| deck.legs.iter().any(|leg| leg.loosened(reach).contains_local_point(point));
        self.decks.iter().enumerate().filter(move |(_, deck)| passes(deck))
    }
}
