//! Finds the ground that can be reached but not left, and measures what keeps the player in.

use std::collections::HashSet;

use parry3d::math::Vec3;

use super::finding::{Barrier, Cause, Cluster, Footprint, Incident, Span, Symptom};
use super::graph::{Spot, SpotGraph};
use super::query::slope_of;
use super::task::{AXES, Stance};
use super::world::BotWorld;

/// How many spots are tried as a part of the level's main area.
const MAIN_AREA_GUESSES: usize = 8;

/// The edge of a trap is looked for within this many cells of its spots.
const RIM: i32 = 3;

/// The sides of a trap are a slope, and no wall, up to this many degrees.
const STEEPEST_SLOPE: f32 = 80.0;

/// For each spot, whether no way out of it is known.
pub fn stranded(graph: &SpotGraph) -> Vec<bool> {
    let (spots, earlier) = (&graph.spots, predecessors(graph));
    let backward = |from: Vec<usize>| reachable(spots.len(), from, |spot| &earlier[spot]);
    // A spot that the search did not get to explore is assumed to have a way out.
    let mut exits: Vec<usize> =
        (0..spots.len()).filter(|&spot| spots[spot].is_exit || !spots[spot].is_explored).collect();
    let mut is_free = backward(exits.clone());

    // A drop from the spawn into the greater part of the level is a way in, and no trap.
    let suspects: Vec<usize> = (0..spots.len()).filter(|&spot| !is_free[spot]).collect();
    if 2 * suspects.len() > spots.len() {
        let is_in_main_area = |spot: &usize| {
            let (from, to) = (backward(vec![*spot]), reachable(spots.len(), vec![*spot], |spot| &spots[spot].next));
            2 * from.iter().zip(to).filter(|&(&from, to)| from && to).count() > spots.len()
        };
        let mut guesses = suspects.iter().copied().step_by(suspects.len().div_ceil(MAIN_AREA_GUESSES));
        exits.extend(guesses.find(is_in_main_area));
        is_free = backward(exits);
    }
    is_free.into_iter().map(|is_free| !is_free).collect()
}

/// One cluster for each trap: all the stranded spots that lead to each other, in either direction.
pub fn find(graph: &SpotGraph, world: &BotWorld) -> Vec<Cluster> {
    let (is_stranded, earlier) = (stranded(graph), predecessors(graph));
    let mut is_pending = is_stranded.clone();
    let mut clusters = Vec::new();
    for first in 0..graph.spots.len() {
        let mut members = Vec::from_iter(std::mem::take(&mut is_pending[first]).then_some(first));
        let mut searched = 0;
        while let Some(&spot) = members.get(searched) {
            let neighbours = graph.spots[spot].next.iter().chain(&earlier[spot]);
            members.extend(neighbours.filter(|&&neighbour| std::mem::take(&mut is_pending[neighbour])));
            searched += 1;
        }
        members.sort_unstable();
        // Bots on the fixed ground do not meet the platforms, and so get to places where no player does.
        let is_real = |spot: &&Spot| spot.aboard.is_none() && !world.platforms.seals_off(spot.feet, &world.params);
        let spots = members.iter().map(|&spot| &graph.spots[spot]).filter(is_real).collect();
        clusters.extend(Trap { spots, is_stranded: &is_stranded, graph, world }.into_cluster());
    }
    clusters
}

struct Trap<'a> {
    /// In the order in which they were found.
    spots: Vec<&'a Spot>,
    is_stranded: &'a [bool],
    graph: &'a SpotGraph,
    world: &'a BotWorld,
}

impl Trap<'_> {
    fn into_cluster(self) -> Option<Cluster> {
        // The first spot may be on a ledge on the way down. The finding is where a bot first got to the floor.
        let mut heights: Vec<f32> = self.spots.iter().map(|spot| spot.feet.y).collect();
        heights.sort_by(f32::total_cmp);
        let floor = heights.get(heights.len() / 2)? + self.world.params.step_height;
        let entrance = self.spots.iter().find(|spot| spot.feet.y <= floor)?;

        let symptom = Symptom { at: entrance.feet, cause: Cause::Trap(self.footprint(), self.barrier()) };
        let mut cubes = HashSet::new();
        let is_in_a_new_cube =
            |feet: &Vec3| cubes.insert((*feet / (2.0 * self.world.params.spacing)).floor().as_ivec3());
        let places = self.spots.iter().map(|spot| spot.feet).filter(is_in_a_new_cube).collect();
        Some(Cluster { worst: Incident { symptom, task: entrance.arrival }, count: self.spots.len() as u64, places })
    }

    fn footprint(&self) -> Footprint {
        let BotWorld { params, query, level, .. } = self.world;
        let columns: HashSet<_> = self.spots.iter().map(|spot| self.graph.column_of(spot.feet)).collect();
        let area = columns.len() as f32 * params.spacing * params.spacing;
        let mean = self.spots.iter().map(|spot| spot.feet.as_dvec3()).reduce(|a, b| a + b).unwrap_or_default();
        let mean = (mean / self.spots.len() as f64).as_vec3();
        let nearest =
            self.spots.iter().map(|spot| spot.feet).min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)));
        let middle = nearest.unwrap_or(mean) + Vec3::Y * params.radius;
        let farthest = level.bounds.extents().length();
        let reach = |way: Vec3| query.obstacle(middle, way, farthest).map_or(farthest, |wall| wall.distance);
        Footprint::new(area, Span::across(middle, reach), params.spacing)
    }

    fn barrier(&self) -> Barrier {
        self.lowest_edge().or_else(|| self.conveyor()).or_else(|| self.slope()).unwrap_or(Barrier::Unknown)
    }

    /// The lowest ground outside that is in sight above a spot of the trap, if it is too high to get onto.
    fn lowest_edge(&self) -> Option<Barrier> {
        let BotWorld { params, query, volumes, .. } = self.world;
        let mut ways: Vec<(&Spot, Vec3)> = Vec::new();
        for &inside in self.spots.iter().filter(|spot| !spot.borders.is_empty() && spot.stance != Stance::Turned) {
            let outside = self.graph.within(inside.feet, RIM).filter(|&spot| !self.is_stranded[spot]);
            let above =
                outside.map(|spot| self.graph.spots[spot].feet).filter(|feet| feet.y > inside.feet.y + params.knee());
            ways.extend(above.map(|feet| (inside, feet)));
        }
        ways.sort_by(|(a, over_a), (b, over_b)| (over_a.y - a.feet.y).total_cmp(&(over_b.y - b.feet.y)));
        let knee = Vec3::Y * params.knee();
        let (inside, outside) = ways.into_iter().find(|(inside, outside)| {
            let corner = inside.feet.with_y(outside.y) + knee;
            !query.is_blocked(inside.feet + knee, corner) && !query.is_blocked(corner, *outside + knee)
        })?;
        let water = volumes.water_level(inside.feet + knee).filter(|_| inside.stance == Stance::Floating);
        let (bottom, top) = (water.unwrap_or_else(|| query.footing(inside.feet)), query.footing(outside));
        let span = Span(inside.feet.with_y(bottom), inside.feet.with_y(top));
        match water {
            Some(_) => (top - bottom > params.step_height).then_some(Barrier::Bank(span)),
            None => (top - bottom > params.highest_ledge()).then_some(Barrier::Ledge(span)),
        }
    }

    fn conveyor(&self) -> Option<Barrier> {
        let BotWorld { params, query, .. } = self.world;
        let grounds =
            self.spots.iter().filter_map(|spot| query.below(spot.feet + Vec3::Y * params.radius, params.height));
        let speed =
            grounds.map(|ground| ground.surface.conveyor[0].hypot(ground.surface.conveyor[1])).fold(0.0, f32::max);
        (params.is_sweep && speed > params.speed).then_some(Barrier::Conveyor { speed })
    }

    /// The gentlest of the steep slopes around the trap.
    fn slope(&self) -> Option<Barrier> {
        let BotWorld { params, query, .. } = self.world;
        let rays = self.spots.iter().flat_map(|spot| AXES.map(|way| (spot.feet + Vec3::Y * params.knee(), way)));
        let slopes =
            rays.filter_map(|(from, way)| query.obstacle(from, way, params.height)).map(|side| slope_of(side.normal));
        slopes
            .filter(|&slope| slope > params.max_slope && slope <= STEEPEST_SLOPE)
            .min_by(f32::total_cmp)
            .map(Barrier::Slope)
    }
}

/// For each spot, those that lead to it.
fn predecessors(graph: &SpotGraph) -> Vec<Vec<usize>> {
    let mut earlier = vec![Vec::new(); graph.spots.len()];
    for (index, spot) in graph.spots.iter().enumerate() {
        spot.next.iter().for_each(|&next| earlier[next].push(index));
    }
    earlier
}

/// For each of `count` spots, whether it is one of `pending` or can be reached from one.
pub fn reachable<'a>(count: usize, mut pending: Vec<usize>, following: impl Fn(usize) -> &'a [usize]) -> Vec<bool> {
    let mut is_reached = vec![false; count];
    while let Some(spot) = pending.pop() {
        if !std::mem::replace(&mut is_reached[spot], true) {
            pending.extend(following(spot));
        }
    }
    is_reached
}
