//! Puts saved bodies into a simulation, and checks each as it goes. After an error the simulation is of no use.

use std::collections::HashSet;
use std::sync::Arc;

use super::check::{Damage, is_pose, is_vector, require};
use super::{SavedBody, SavedState, Snapshot, WalkerSnapshot};
use crate::sim::players::{Roster, check_name};
use crate::sim::prediction::Bystanders;
use crate::sim::walkers::{Control, SavedWalker};
use crate::sim::world::references::References;
use crate::sim::world::{World, platforms};
use crate::sim::{BodyId, BodyKind, Event, Hold, PlayerId, Reference, Simulation};

pub fn everything(simulation: &mut Simulation, snapshot: &Snapshot) -> Result<(), Damage> {
    let Snapshot { bodies, vacant, generations, critters, pending_events, .. } = snapshot;
    for (player, _) in simulation.roster.clone().iter() {
        remove_player(simulation, player);
    }
    simulation.roster = Roster::with_generations(generations).ok_or(Damage::Roster)?;
    simulation.world.references = References::default();

    let saved_critters = bodies.iter().filter_map(|body| match &body.state {
        SavedState::Critter(critter) => Some((body.id, critter, body.health.unwrap_or_default())),
        _ => None,
    });
    let first_critter = simulation.walkers.guest_id(PlayerId::MAX_PLAYERS).index();
    let ids: Vec<BodyId> = saved_critters.clone().map(|(id, ..)| id).collect();
    require(simulation.world.bodies.reset_critters(first_critter, &ids, vacant), Damage::Bodies)?;

    add_players(simulation, bodies)?;
    let Simulation { world, walkers, .. } = simulation;
    simulation.critters.restore(world, walkers, critters, saved_critters)?;
    restore_bodies(simulation, bodies)?;

    let world = &mut simulation.world;
    require(world.bodies.iter().count() == bodies.len(), Damage::Bodies)?;
    let mut names = HashSet::new();
    require(world.bodies.iter().all(|(_, record)| names.insert(&record.name)), Damage::Critters)?;
    world.space.rebuild();

    let events =
        pending_events.iter().map(|saved| Event { other: saved.other.clone(), ..Event::new(saved.kind, &saved.who) });
    simulation.pending_events = events.collect();
    Ok(())
}

pub fn group(simulation: &mut Simulation, snapshot: &WalkerSnapshot) -> Result<(), Damage> {
    let bodies = &snapshot.bodies;
    let has_walker =
        bodies.iter().any(|body| body.id == snapshot.walker && matches!(body.state, SavedState::Walker(_)));
    let has_critter = bodies.iter().any(|body| matches!(body.state, SavedState::Critter(_)));
    require(has_walker && !has_critter, Damage::Bodies)?;
    add_players(simulation, bodies)?;

    // The snapshot lists the whole group, so nothing else is fixed to its members.
    let world = &mut simulation.world;
    let is_member = |id: BodyId| bodies.iter().any(|body| body.id == id);
    for id in world.references.moving_order().to_vec() {
        if world.references.fixed(id).is_some_and(|held| is_member(held.to)) {
            world.references.set(id, None);
            world.sync_collider(id);
        }
    }
    world.references.update_groups();
    let bystanders = Bystanders::on_platforms(world, is_member);
    restore_bodies(simulation, bodies)?;
    bystanders.put_back(&mut simulation.world, &simulation.vehicles);
    Ok(())
}

/// Brings the roster into line with the saved walkers, and adds those that are not in the world.
fn add_players(simulation: &mut Simulation, bodies: &[SavedBody]) -> Result<(), Damage> {
    let walkers = bodies.iter().filter_map(|body| match &body.state {
        SavedState::Walker(walker) => Some((body.id, &**walker)),
        _ => None,
    });
    for (id, saved) in walkers.clone() {
        add_player(simulation, id, saved.player, saved.name.as_ref())?;
    }
    // If two have one slot or one name, the second has replaced the first.
    let is_listed = |(id, saved): (BodyId, &SavedWalker)| simulation.roster.player_of(id) == saved.player;
    require(walkers.into_iter().all(is_listed), Damage::Roster)
}

/// Makes `player` the player of the walker `id`. Only a guest has a `name`.
pub fn add_player(
    simulation: &mut Simulation,
    id: BodyId,
    player: Option<PlayerId>,
    name: Option<&Arc<str>>,
) -> Result<(), Damage> {
    let guest_slot = simulation.walkers.guest_slot(id);
    require(guest_slot.is_some() || id.index() < simulation.walkers.of_scene().len(), Damage::Bodies)?;
    let slot = player.map(PlayerId::slot);
    let fits = match (guest_slot, name) {
        (Some(_), Some(name)) => slot == guest_slot && check_name(name, &simulation.critters).is_ok(),
        (None, None) if id == BodyId::PLAYER => player == Some(PlayerId::FIRST),
        (None, None) => slot.is_none_or(|slot| slot < PlayerId::MAX_PLAYERS),
        _ => false,
    };
    require(fits, Damage::Roster)?;

    let has_the_name = |walker: BodyId| name == Some(simulation.world.name(walker));
    if simulation.roster.player_of(id) == player && (name.is_none() || has_the_name(id)) {
        return Ok(());
    }
    let clashes =
        |&(other, walker): &(PlayerId, BodyId)| Some(other.slot()) == slot || walker == id || has_the_name(walker);
    for (other, _) in simulation.roster.iter().filter(clashes).collect::<Vec<_>>() {
        remove_player(simulation, other);
    }

    let Simulation { world, walkers, roster, critters, .. } = simulation;
    let Some(player) = player else { return Ok(()) };
    if let Some(name) = name {
        let is_in_scene = |other: BodyId| world.bodies[other].kind != BodyKind::Critter;
        require(!world.bodies.find(name).is_some_and(is_in_scene), Damage::Roster)?;
        walkers.spawn_guest(world, player.slot(), name);
    }
    roster.insert(player, id);
    walkers[id].control = Control::Player;
    if walkers.leaves_with_its_player(id) {
        world.bodies[id].alive = true;
        world.set_solid(id, true);
        critters.add_walkers(world, [&walkers[id]]);
    }
    Ok(())
}

/// Takes a player off the roster, with none of the getting off and putting down of a real leave.
pub fn remove_player(simulation: &mut Simulation, player: PlayerId) {
    let Simulation { world, walkers, roster, critters, .. } = simulation;
    let Some(id) = roster.walker_of(player) else { return };
    roster.remove(player);
    if walkers.leaves_with_its_player(id) {
        walkers.remove(world, id);
        critters.remove_walker(id);
    } else {
        walkers[id].control = Control::Script;
    }
}

/// Each of `bodies` must be in the world by now.
fn restore_bodies(simulation: &mut Simulation, bodies: &[SavedBody]) -> Result<(), Damage> {
    let Simulation { world, walkers, items, vehicles, .. } = simulation;
    require(bodies.is_sorted_by(|a, b| a.id < b.id), Damage::Bodies)?;
    for &SavedBody { id, pose, velocity, health, .. } in bodies {
        let has_health = world.bodies.get(id).ok_or(Damage::Bodies)?.health.is_some();
        require(is_pose(&pose) && is_vector(velocity) && health.is_some() == has_health, Damage::Number(id))?;
        let record = &mut world.bodies[id];
        record.teleport(pose);
        record.velocity = velocity;
        record.health = health;
        world.references.set(id, None);
    }
    restore_references(world, bodies)?;

    for SavedBody { id, state, .. } in bodies {
        let record = &world.bodies[*id];
        match (record.kind, state) {
            (BodyKind::Walker, SavedState::Walker(saved)) => walkers[*id].restore(world, saved)?,
            (BodyKind::Item, SavedState::Item(saved)) => items.restore(world, record.index, *saved)?,
            (BodyKind::Vehicle, SavedState::Vehicle(saved)) => vehicles.restore(world, record.index, saved)?,
            (BodyKind::Platform, SavedState::Platform) | (BodyKind::Critter, SavedState::Critter(_)) => {}
            _ => return Err(Damage::Bodies),
        }
    }
    platforms::restore(world, &simulation.platforms);
    Ok(())
}

fn restore_references(world: &mut World, bodies: &[SavedBody]) -> Result<(), Damage> {
    for &SavedBody { id, reference, .. } in bodies {
        require(reference.is_none_or(|reference| may_follow(world, id, reference)), Damage::Reference(id))?;
        world.references.set(id, reference);
    }
    // A chain with more links than there are bodies is a cycle.
    let body_count = world.bodies.iter().count();
    for body in bodies {
        require(world.references.carriers(body.id).nth(body_count).is_none(), Damage::Reference(body.id))?;
    }
    world.references.update_groups();
    Ok(())
}

pub fn may_follow(world: &World, id: BodyId, Reference { to, hold }: Reference) -> bool {
    use BodyKind::{Critter, Item, Platform, Vehicle, Walker};
    let Some(target) = world.bodies.get(to) else { return false };
    match (world.bodies[id].kind, hold, target.kind) {
        (Walker, Hold::Seat(seat), _) => seat < target.seat_count() && world.references.occupant(to, seat).is_none(),
        (Walker, Hold::Standing, Platform | Vehicle | Item)
        | (Item, Hold::Standing, Platform | Vehicle)
        | (Vehicle, Hold::Standing, Platform)
        | (Item, Hold::Hand, Walker | Platform | Item | Vehicle)
        | (Critter, Hold::Homing, _) => true,
        _ => false,
    }
}
