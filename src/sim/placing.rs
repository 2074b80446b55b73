//! Puts the scene's walkers at their spawns.
//!
//! Walkers that overlap all collide with each other, so a pile costs the square of its size on every tick. A large one
//! is spread over the ground around it.

use std::collections::{BTreeMap, HashSet, VecDeque};

use parry3d::math::{IVector, Vec3};

use super::BodyId;
use super::riding::exit;
use super::walkers::{Walker, Walkers};
use super::world::{CLEARANCE, World};
use crate::controller::InputError;

/// So many walkers may start inside each other.
const LARGEST_PILE: usize = 32;
/// The cells that are searched for each walker of a pile. Some are taken, or too near a wall.
const CELLS_PER_WALKER: usize = 8;

pub fn place_walkers(world: &mut World, walkers: &mut Walkers) -> Result<(), InputError> {
    let mut piles = piles_at_spawns(walkers);
    for &id in piles.iter().flatten() {
        world.set_solid(id, false);
    }
    piles.push(line_up(world, walkers)?);
    let in_a_pile: HashSet<BodyId> = piles.iter().flatten().copied().collect();
    for id in walkers.ids() {
        if world.references.fixed(id).is_none() && !in_a_pile.contains(&id) {
            walkers.teleport(world, id, walkers[id].spawn)?;
        }
    }
    piles.iter().try_for_each(|pile| spread(world, walkers, pile))
}

/// The walkers of each place at which too many are to start, but for the first.
fn piles_at_spawns(walkers: &Walkers) -> Vec<Vec<BodyId>> {
    let mut cells: BTreeMap<_, Vec<BodyId>> = BTreeMap::new();
    for walker in walkers.iter().filter(|walker| walker.plan.spawn.is_some() && walker.starts_on.is_none()) {
        // A cell is about as wide as the walker, and is the same for walkers of about one size.
        let size = libm::ilogbf(2.0 * walker.motor.hull().radius);
        let cell = walker.spawn.to_array().map(|metres| libm::scalbnf(metres, -size).round() as i64);
        cells.entry((size, cell)).or_default().push(walker.id);
    }
    cells.into_values().filter(|pile| pile.len() > LARGEST_PILE).map(|mut pile| pile.split_off(1)).collect()
}

/// A walker with no spawn of its own stands beside the one before it. Returns those for whom the line has no room.
fn line_up(world: &mut World, walkers: &mut Walkers) -> Result<Vec<BodyId>, InputError> {
    let is_unplaced = |walker: &&Walker| walker.plan.spawn.is_none() && walker.starts_on.is_none();
    let unplaced: Vec<BodyId> = walkers.iter().skip(1).filter(is_unplaced).map(|walker| walker.id).collect();
    for &id in &unplaced {
        world.set_solid(id, false);
    }
    let (mut neighbour, mut piled) = (BodyId::PLAYER, Vec::new());
    for (index, &id) in unplaced.iter().enumerate() {
        if piled.len() == LARGEST_PILE {
            for &id in &piled {
                world.set_solid(id, false);
            }
            return Ok([&piled, &unplaced[index..]].concat());
        }
        let beside = walkers[neighbour].spawn;
        let spots = exit::spots_around(world, walkers, neighbour, &walkers[id], beside);
        let spot = spots.iter().rev().find(|spot| spot.has_ground && spot.is_clear);
        piled.extend(spot.is_none().then_some(id));
        settle(world, walkers, id, spot.map_or(beside, |spot| spot.feet))?;
        neighbour = id;
    }
    Ok(Vec::new())
}

/// Gives each walker a spawn of its own. Where the ground runs out, they share it evenly.
fn spread(world: &mut World, walkers: &mut Walkers, pile: &[BodyId]) -> Result<(), InputError> {
    let radius = |id: &&BodyId| walkers[**id].motor.hull().radius;
    let Some(&widest) = pile.iter().max_by(|a, b| radius(a).total_cmp(&radius(b))) else { return Ok(()) };
    let spawn = walkers[widest].spawn;
    walkers.turn_for(world, widest, spawn);
    let places = places_around(world, &walkers[widest], pile.len());
    let mut places = places.iter().copied().cycle();
    pile.iter().try_for_each(|&id| settle(world, walkers, id, places.next().unwrap_or(spawn)))
}

/// Places on a grid around the walker's spawn, with no wall and no drop on the way: `count` clear ones, nearest first,
/// or as many as there are, and then those where somebody stands.
fn places_around(world: &World, walker: &Walker, count: usize) -> Vec<Vec3> {
    let spacing = 2.0 * walker.motor.hull().radius + CLEARANCE;
    let starts_in_the_air = !exit::spot_beside(world, walker, walker.spawn, Vec3::ZERO).is_some_and(|it| it.has_ground);
    let (mut places, mut occupied, mut seen) = (Vec::new(), Vec::new(), HashSet::from([IVector::ZERO]));
    let mut queue = VecDeque::from([(IVector::ZERO, walker.spawn)]);
    while let Some((cell, feet)) = queue.pop_front()
        && places.len() < count
        && seen.len() < CELLS_PER_WALKER * count.max(LARGEST_PILE)
    {
        for step in [IVector::X, IVector::Z, IVector::NEG_X, IVector::NEG_Z] {
            let offset = walker.motor.basis().to_world(step.as_vec3() * spacing);
            if !seen.contains(&(cell + step))
                && let Some(spot) = exit::spot_beside(world, walker, feet, offset)
                && (spot.has_ground || starts_in_the_air)
            {
                seen.insert(cell + step);
                queue.push_back((cell + step, spot.feet));
                if spot.is_clear {
                    places.push(spot.feet);
                } else if exit::is_occupied(world, walker, spot.feet) {
                    occupied.push(spot.feet);
                }
            }
        }
    }
    [places, occupied].concat()
}

fn settle(world: &mut World, walkers: &mut Walkers, id: BodyId, spawn: Vec3) -> Result<(), InputError> {
    walkers[id].spawn = spawn;
    walkers.teleport(world, id, spawn)?;
    world.set_solid(id, true);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::{Simulation, TickRate};

    /// Where `count` walkers with these keys start, on a square floor with a wall across it at x = 4.
    fn starts(count: usize, keys: &str, side: f32) -> Vec<Vec3> {
        let floor = format!("{{ center = [0, -0.5, 0], size = [{side}, 1, {side}] }}");
        let mut scene = format!("box = [{floor}, {{ center = [4.5, 2, 0], size = [1, 4, {side}] }}]\n");
        scene += "character.spawn = [0, 0, 0]\n";
        scene.extend((0..count).map(|number| format!("[[npc]]\nname = 'n{number}'\n{keys}\n")));
        let simulation = Simulation::new(&Level::from_toml("pile", &scene).unwrap(), TickRate::default()).unwrap();
        simulation.walkers.iter().skip(1).map(|walker| walker.motor.feet()).collect()
    }

    fn largest_pile(starts: &[Vec3]) -> usize {
        starts.iter().map(|a| starts.iter().filter(|b| a.distance(**b) < 0.59).count()).max().unwrap()
    }

    #[test]
    fn a_few_walkers_share_a_spawn_and_many_are_spread_on_their_side_of_a_wall() {
        assert_eq!(starts(LARGEST_PILE, "spawn = [2, 0, 0]", 40.0), [Vec3::X * 2.0; LARGEST_PILE]);
        for (controller, height) in [("ray", 0), ("sweep", 0), ("rapier", 0), ("sweep", 9)] {
            let starts = starts(300, &format!("spawn = [2, {height}, 0]\ncontroller = '{controller}'"), 40.0);
            assert_eq!(largest_pile(&starts), 1, "{controller}");
            let is_in_place = |feet: &Vec3| height > 0 || (feet.x < 4.0 && feet.y.abs() < 0.1);
            assert!(starts.iter().all(|feet| feet.length() < 20.0 && is_in_place(feet)), "{controller}");
        }
    }

    #[test]
    fn too_many_walkers_for_the_floor_share_it_evenly() {
        let given = starts(300, "spawn = [2, 0, 0]", 8.0);
        assert!(largest_pile(&given) <= 4 && given.iter().all(|feet| feet.with_y(0.0).abs().max_element() <= 4.0));
        // One that stood in line is between the places of the grid, and overlaps up to four of them.
        let lined_up = largest_pile(&starts(300, "", 8.0));
        assert!(lined_up <= 12, "{lined_up}");
    }
}
