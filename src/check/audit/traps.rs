//! Finds the ground that can be got to and not left.

use super::atlas::Atlas;
use super::finding::{Incident, Kind, Symptom};
use super::gauge::Gauge;

/// How many spots are tried as a part of the level's main area.
const MAIN_AREA_GUESSES: usize = 8;

/// The spots from which no way out is known, in the order in which they were found.
pub fn stranded(atlas: &Atlas) -> Vec<usize> {
    let (spots, earlier) = (&atlas.spots, ways_in(atlas));
    let backward = |from: Vec<usize>| spread(spots.len(), from, |spot| earlier[spot].clone());
    // Nothing is known against a spot that the search stopped short of.
    let mut exits: Vec<usize> =
        (0..spots.len()).filter(|&spot| spots[spot].is_way_out || spots[spot].rounds == 0).collect();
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
        let (from, to) = (backward(vec![*spot]), spread(spots.len(), vec![*spot], |spot| spots[spot].next.clone()));
        2 * from.iter().zip(to).filter(|&(&from, to)| from && to).count() > spots.len()
    };
    exits.extend(suspects.iter().copied().step_by(suspects.len().div_ceil(MAIN_AREA_GUESSES)).find(is_in_main_area));
    cut_off(exits)
}

/// One incident for each stranded spot. That of the spot by which a trap was first entered is the largest.
pub fn incidents(atlas: &Atlas, gauge: &Gauge) -> Vec<Incident> {
    let (stranded, earlier) = (stranded(atlas), ways_in(atlas));
    let mut is_pending = vec![false; atlas.spots.len()];
    stranded.iter().for_each(|&spot| is_pending[spot] = true);

    let mut incidents = Vec::new();
    for entrance in stranded {
        let mut trap = Vec::from_iter(std::mem::take(&mut is_pending[entrance]).then_some(entrance));
        let mut searched = 0;
        while let Some(&spot) = trap.get(searched) {
            let neighbours = atlas.spots[spot].next.iter().chain(&earlier[spot]);
            trap.extend(neighbours.filter(|&&neighbour| std::mem::take(&mut is_pending[neighbour])));
            searched += 1;
        }
        let area = trap.len() as f32 * gauge.spacing * gauge.spacing;
        incidents.extend(trap.into_iter().map(|spot| {
            let detail = format!("got into about {area:.1} m² of ground, and found no way out");
            let size = if spot == entrance { area } else { 0.0 };
            let symptom = Symptom { kind: Kind::Trap, at: atlas.spots[spot].feet, size, detail };
            Incident { symptom, errand: atlas.spots[entrance].arrival }
        }));
    }
    incidents
}

/// For each spot, those that lead to it.
fn ways_in(atlas: &Atlas) -> Vec<Vec<usize>> {
    let mut earlier = vec![Vec::new(); atlas.spots.len()];
    for (index, spot) in atlas.spots.iter().enumerate() {
        spot.next.iter().for_each(|&next| earlier[next].push(index));
    }
    earlier
}

/// Which of `count` spots are among the `pending` ones, or follow from them.
fn spread(count: usize, mut pending: Vec<usize>, following: impl Fn(usize) -> Vec<usize>) -> Vec<bool> {
    let mut is_reached = vec![false; count];
    while let Some(spot) = pending.pop() {
        if !std::mem::replace(&mut is_reached[spot], true) {
            pending.extend(following(spot));
        }
    }
    is_reached
}
