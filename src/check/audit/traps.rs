//! Finds the ground that can be reached but not left.

use super::finding::{Incident, Kind, Symptom};
use super::graph::SpotGraph;
use super::world::BotWorld;

/// How many spots are tried as a part of the level's main area.
const MAIN_AREA_GUESSES: usize = 8;

/// The spots from which no way out is known, in the order in which they were found.
pub fn stranded(graph: &SpotGraph) -> Vec<usize> {
    let (spots, earlier) = (&graph.spots, predecessors(graph));
    let backward = |from: Vec<usize>| reachable(spots.len(), from, |spot| earlier[spot].clone());
    // A spot that the search did not get to explore is assumed to have a way out.
    let mut exits: Vec<usize> =
        (0..spots.len()).filter(|&spot| spots[spot].is_exit || spots[spot].rounds == 0).collect();
    let cut_off = |exits: Vec<usize>| -> Vec<usize> {
        let is_free = backward(exits);
        (0..spots.len()).filter(|&spot| !is_free[spot]).collect()
    };

    // A drop from the spawn into the greater part of the level is a way in, and no trap.
    let suspects = cut_off(exits.clone());
    if 2 * suspects.len() <= spots.len() {
        return suspects;
    }
    let is_in_main_area = |spot: &usize| {
        let (from, to) = (backward(vec![*spot]), reachable(spots.len(), vec![*spot], |spot| spots[spot].next.clone()));
        2 * from.iter().zip(to).filter(|&(&from, to)| from && to).count() > spots.len()
    };
    exits.extend(suspects.iter().copied().step_by(suspects.len().div_ceil(MAIN_AREA_GUESSES)).find(is_in_main_area));
    cut_off(exits)
}

/// One incident for each stranded spot of the fixed ground. The spot by which a trap was first entered gets the largest size.
pub fn incidents(graph: &SpotGraph, world: &BotWorld) -> Vec<Incident> {
    let (mut stranded, earlier, params) = (stranded(graph), predecessors(graph), &world.params);
    // Bots on the fixed ground do not meet the platforms, and so get to places where no player does.
    stranded.retain(|&spot| {
        graph.spots[spot].aboard.is_none() && !world.platforms.seals_off(graph.spots[spot].feet, params)
    });
    let mut is_pending = vec![false; graph.spots.len()];
    stranded.iter().for_each(|&spot| is_pending[spot] = true);

    let mut incidents = Vec::new();
    for entrance in stranded {
        let mut trap = Vec::from_iter(std::mem::take(&mut is_pending[entrance]).then_some(entrance));
        let mut searched = 0;
        while let Some(&spot) = trap.get(searched) {
            let neighbours = graph.spots[spot].next.iter().chain(&earlier[spot]);
            trap.extend(neighbours.filter(|&&neighbour| std::mem::take(&mut is_pending[neighbour])));
            searched += 1;
        }
        let area = trap.len() as f32 * params.spacing * params.spacing;
        incidents.extend(trap.into_iter().map(|spot| {
            let detail = format!("got into about {area:.1} m² of ground, and found no way out");
            let size = if spot == entrance { area } else { 0.0 };
            let symptom = Symptom { kind: Kind::Trap, at: graph.spots[spot].feet, size, detail };
            Incident { symptom, task: graph.spots[entrance].arrival }
        }));
    }
    incidents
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
fn reachable(count: usize, mut pending: Vec<usize>, following: impl Fn(usize) -> Vec<usize>) -> Vec<bool> {
    let mut is_reached = vec![false; count];
    while let Some(spot) = pending.pop() {
        if !std::mem::replace(&mut is_reached[spot], true) {
            pending.extend(following(spot));
        }
    }
    is_reached
}
