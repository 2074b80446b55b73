//! Players: joining, leaving, and the changes that only the owner of a simulation may make.

mod input;
mod roster;

use parry3d::math::Vec3;

use super::critters::Critters;
use super::riding::{eject, eject_riders, exit, take_starting_seat};
use super::walkers::{Control, PlanId, Walkers};
use super::world::World;
use super::world::items::Items;
use super::{BodyId, EventKind, TickRate};
use crate::controller::InputError;
use crate::level::{Change, ControllerKind, MAX_NAME_LENGTH, PLAYER, is_player_name};
pub use input::Input;
pub use roster::{PlayerId, Roster};

/// Something that is done to a simulation between two ticks, by whoever owns it.
///
/// Unlike an [`Input`], it is not for a network client to ask for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Admin {
    /// Adds a player of this name, with a new walker: the scene's `[[player]]` of that name, or one like `[character]`.
    Join(String),
    /// Adds a player who drives one of the scene's NPCs or mounts.
    TakeOver(BodyId),
    /// Removes a player.
    Leave(PlayerId),
    /// Teleports a player, changes its controller or a setting, or changes the tick rate.
    Change(PlayerId, Change),
}

/// Why an [`Admin`] was refused. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RosterError {
    /// There are [`PlayerId::MAX_PLAYERS`] already.
    #[error("the game is full: it has {} players", PlayerId::MAX_PLAYERS)]
    Full,
    /// The name is empty or too long, or has a control character, or a space at either end.
    #[error("a name has 1 to {MAX_NAME_LENGTH} characters, no control characters, and no space at either end")]
    BadName,
    /// A player or a body of the scene has the name.
    #[error("the name `{0}` is taken. Choose another")]
    NameTaken(String),
    /// The body is not a walker, or has a player already.
    #[error("that body is not a walker, or it has a player already")]
    WrongBody,
    /// The player has left, or never joined.
    #[error("that player is not in the game")]
    NoSuchPlayer,
}

/// What joining and leaving change.
pub struct Players<'a> {
    pub roster: &'a mut Roster,
    pub world: &'a mut World,
    pub walkers: &'a mut Walkers,
    pub items: &'a mut Items,
    pub critters: &'a mut Critters,
}

impl Players<'_> {
    /// Returns the player that it was about.
    pub fn administer(&mut self, admin: &Admin) -> Result<PlayerId, RosterError> {
        match *admin {
            Admin::Join(ref name) => self.join(name),
            Admin::TakeOver(walker) => self.take_over(walker),
            Admin::Leave(player) => self.leave(player).map(|()| player),
            Admin::Change(player, change) => {
                let walker = self.roster.walker_of(player).ok_or(RosterError::NoSuchPlayer)?;
                apply_change(self.world, self.walkers, walker, change);
                Ok(player)
            }
        }
    }

    fn join(&mut self, name: &str) -> Result<PlayerId, RosterError> {
        let Self { roster, world, walkers, critters, .. } = self;
        check_new_name(name, world, critters)?;
        let player = roster.next_id().ok_or(RosterError::Full)?;
        let id = walkers.spawn_guest(world, player.slot(), name);
        roster.insert(player, id);
        world.emit(EventKind::Joined, id);

        let spawn = walkers[id].spawn;
        walkers.turn_for(world, id, spawn);
        let has_own_spawn = walkers[id].plan.id != PlanId::Character && walkers[id].plan.spawn.is_some();
        let is_free = has_own_spawn && !exit::is_occupied(world, &walkers[id], spawn);
        let beside = if is_free { spawn } else { exit::clear_spot_beside(world, &walkers[id], spawn) };
        // Only at the very edge of the controllers' range is a spot beside the spawn refused.
        if walkers.teleport(world, id, beside).is_ok() {
            walkers[id].spawn = beside;
        } else {
            walkers.teleport(world, id, spawn).ok();
        }
        world.set_solid(id, true);
        take_starting_seat(world, &mut walkers[id]);
        world.regroup();
        critters.add_walkers(world, [&walkers[id]]);
        Ok(player)
    }

    fn take_over(&mut self, id: BodyId) -> Result<PlayerId, RosterError> {
        let walker = self.walkers.get_mut(id).filter(|walker| walker.control == Control::Script);
        let walker = walker.ok_or(RosterError::WrongBody)?;
        let player = self.roster.next_id().ok_or(RosterError::Full)?;
        walker.control = Control::Player;
        self.roster.insert(player, id);
        self.world.emit(EventKind::Joined, id);
        Ok(player)
    }

    fn leave(&mut self, player: PlayerId) -> Result<(), RosterError> {
        let Self { roster, world, walkers, items, critters } = self;
        let id = roster.walker_of(player).ok_or(RosterError::NoSuchPlayer)?;
        if world.references.fixed(id).is_some() {
            eject(world, walkers, id);
            world.regroup();
        }
        items.drop_all(world, id, walkers[id].motor.hull());
        if walkers.leaves_with_its_player(id) {
            eject_riders(world, walkers, id);
            walkers.remove(world, id);
            critters.remove_walker(id);
        } else {
            walkers[id].control = Control::Script;
        }
        world.regroup();
        roster.remove(player);
        world.emit(EventKind::Quit, id);
        Ok(())
    }
}

/// Checks that a player could join by this name.
pub fn check_new_name(name: &str, world: &World, critters: &Critters) -> Result<(), RosterError> {
    check_name(name, critters)?;
    world.bodies.find(name).map_or(Ok(()), |_| Err(RosterError::NameTaken(name.into())))
}

/// Checks all but whether a living body has the name.
pub fn check_name(name: &str, critters: &Critters) -> Result<(), RosterError> {
    if !is_player_name(name) {
        Err(RosterError::BadName)
    } else if name == PLAYER || critters.lists(name) {
        Err(RosterError::NameTaken(name.into()))
    } else {
        Ok(())
    }
}

/// A change that makes no sense, such as a rate of zero, is ignored.
pub fn apply_change(world: &mut World, walkers: &mut Walkers, id: BodyId, change: Change) {
    match change {
        Change::Controller(controller) if id == BodyId::PLAYER => set_first_controller(world, walkers, controller),
        Change::Controller(controller) => walkers.set_controller(world, id, controller),
        Change::Teleport(feet) => _ = teleport(world, walkers, id, feet),
        Change::Set(setting, value) => walkers[id].set(world, setting, value),
        Change::Rate(hz) => {
            if let Ok(rate) = TickRate::new(hz) {
                world.clock.set_rate(rate);
            }
        }
    }
}

pub fn teleport(world: &mut World, walkers: &mut Walkers, id: BodyId, feet: Vec3) -> Result<(), InputError> {
    if walkers.get(id).is_some() {
        walkers.teleport(world, id, feet)?;
        world.regroup();
    }
    Ok(())
}

/// Hands the first player to `controller`, and with it every NPC and mount that started on the same one.
pub fn set_first_controller(world: &mut World, walkers: &mut Walkers, controller: ControllerKind) {
    let initial = walkers[BodyId::PLAYER].plan.controller;
    for id in walkers.ids() {
        let walker = &walkers[id];
        if id == BodyId::PLAYER || (walker.control == Control::Script && walker.plan.controller == initial) {
            walkers.set_controller(world, id, controller);
        }
    }
}
