//! Players, NPCs and mounts, and their part of the tick.

mod carried;
mod crowd;
mod guard;
pub mod motor;
mod mounts;
mod saved;
mod settings;
mod triggers;
pub mod tuning;
mod walker;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use parry3d::math::{Pose, Vec3};

use super::world::World;
use super::world::bodies::{Anchors, BodyRecord, upright};
use super::{BodyId, BodyKind, Command, PlayerId, saddle, threads};
use crate::controller::{InputError, Probe, ray};
use crate::level::{ControllerKind, Npc};
pub use saved::SavedWalker;
use tuning::{Controllers, Tuning};
pub(crate) use walker::BROW;
pub use walker::{Control, Plan, PlanId, Walker};

/// Sends a walker back to its spawn. That may end a ride or start one, which this module knows nothing of.
pub type Respawn = fn(&mut World, &mut Walkers, BodyId);

/// The scene's walkers, and then the *guests*: the walkers that were added for players who joined.
///
/// Each slot of the roster has its own guest, whose id and collider handle are the same in every simulation of a level.
#[derive(Clone)]
pub struct Walkers {
    list: Vec<Walker>,
    scene_count: usize,
    /// The index of the first guest's id.
    first_guest: usize,
    /// The name of each `[[player]]`, and its walker as it starts.
    named_guests: Arc<[(String, Walker)]>,
    /// The rules of the ray controller.
    method: Arc<dyn ray::Method>,
    /// The walkers whose probes are wanted.
    probed: Vec<BodyId>,
}

impl Walkers {
    pub fn new(method: Arc<dyn ray::Method>) -> Self {
        let (list, named_guests, probed) = Default::default();
        Self { list, scene_count: 0, first_guest: usize::MAX, named_guests, method, probed }
    }

    /// Adds one of the scene's walkers. They must be the world's first bodies.
    pub fn spawn(&mut self, world: &mut World, name: &str, plan: Plan, feet: Vec3) -> Result<(), InputError> {
        let tuning = Tuning::of(&plan, world.gravity, world.space.max_speed);
        // A crowd that shares one shape and one set of controllers finds them in the CPU's cache.
        let alike = self.list.last().filter(|last| last.initial_controllers.tuning() == tuning);
        let controllers = match alike {
            Some(alike) => Arc::clone(&alike.initial_controllers),
            None => Arc::new(Controllers::new(tuning)?),
        };
        let walker = Walker::new(BodyId::at(self.list.len()), Arc::new(plan), controllers, feet);
        let same_shape = alike.filter(|alike| alike.motor.collider_hull() == walker.motor.collider_hull());
        let shape = match same_shape.and_then(|alike| world.bodies[alike.id].collider) {
            Some(collider) => world.space.collider(collider).shared_shape().clone(),
            None => walker.shape(),
        };
        let record = new_record(name, &walker);
        let pose = record.pose;
        world.add_solid_body(record, shape, pose);
        self.list.push(walker);
        self.scene_count += 1;
        Ok(())
    }

    /// Keeps the world's next ids for guests, and makes ready those that the scene names.
    pub fn reserve_guests(&mut self, world: &mut World, players: &[Npc]) -> Result<(), InputError> {
        self.first_guest = world.bodies.reserve_walkers(PlayerId::MAX_PLAYERS);
        let named_guest = |(index, Npc { name, character, .. }): (usize, &Npc)| {
            let plan =
                Plan { id: PlanId::Player(index), character: character.clone(), script: Vec::new(), repeat: false };
            let controllers = Controllers::new(Tuning::of(&plan, world.gravity, world.space.max_speed))?;
            let spawn = character.spawn.unwrap_or(self.list[0].spawn);
            let starts_on = character.riding.as_deref().and_then(|carrier| world.bodies.find(carrier));
            let walker = Walker::new(BodyId::PLAYER, Arc::new(plan), Arc::new(controllers), spawn);
            Ok((name.clone(), Walker { starts_on, ..walker }))
        };
        self.named_guests = players.iter().enumerate().map(named_guest).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// For an id that came from outside.
    pub fn plan(&self, id: PlanId) -> Option<&Plan> {
        let walker = match id {
            PlanId::Character => self.list.first(),
            PlanId::Npc(id) => self.of_scene().get(id.index()),
            PlanId::Player(index) => self.named_guests.get(index).map(|(_, walker)| walker),
        };
        walker.map(|walker| &*walker.plan)
    }

    /// The walkers that a scene means by `"player"`: the `[character]` and the guests.
    pub fn players(&self) -> impl Iterator<Item = &Walker> {
        self.list[..1].iter().chain(&self.list[self.scene_count..]).filter(|walker| walker.control != Control::Absent)
    }

    /// The id of the guest of a slot of the roster.
    pub fn guest_id(&self, slot: usize) -> BodyId {
        BodyId::at(self.first_guest + slot)
    }

    /// The slot of the roster whose guest has this id.
    pub fn guest_slot(&self, id: BodyId) -> Option<usize> {
        id.index().checked_sub(self.first_guest).filter(|&slot| slot < PlayerId::MAX_PLAYERS)
    }

    /// Brings in the guest of `slot`, which is the `[[player]]` of its name or else like the `[character]`. It has yet
    /// to be placed and made solid.
    pub fn spawn_guest(&mut self, world: &mut World, slot: usize, name: &str) -> BodyId {
        let first = &self.list[0];
        let (plan, controllers, spawn) = (first.plan.clone(), first.initial_controllers.clone(), first.spawn);
        let new_guest = |id| Walker::new(id, plan.clone(), controllers.clone(), spawn);
        // Colliders are added in the order of the slots and never removed, so their handles depend on nothing else.
        for unused in self.list.len() - self.scene_count..=slot {
            let guest = Walker { control: Control::Absent, ..new_guest(self.guest_id(unused)) };
            let collider = world.space.add(guest.shape(), Pose::IDENTITY, Some((guest.id, BodyKind::Walker)));
            world.bodies[guest.id].collider = Some(collider);
            world.set_solid(guest.id, false);
            self.list.push(guest);
        }
        let id = self.guest_id(slot);
        let named = self.named_guests.iter().find(|(kept, _)| kept == name).map(|(_, walker)| walker.clone());
        self[id] = Walker { id, control: Control::Player, ..named.unwrap_or_else(|| new_guest(id)) };
        world.bodies[id] = BodyRecord { collider: world.bodies[id].collider, ..new_record(name, &self[id]) };
        self[id].sync_shape(world);
        id
    }

    /// True for a guest and for the scene's `[character]`. An NPC or a mount goes back to its script instead.
    pub fn leaves_with_its_player(&self, id: BodyId) -> bool {
        id == BodyId::PLAYER || self.guest_slot(id).is_some()
    }

    /// Takes a guest, or the scene's `[character]`, out of the world.
    pub fn remove(&mut self, world: &mut World, id: BodyId) {
        world.remove_body(id);
        self[id].control = Control::Absent;
        self[id].command = Command::default();
    }

    fn position(&self, id: BodyId) -> Option<usize> {
        if id.index() < self.scene_count { Some(id.index()) } else { Some(self.scene_count + self.guest_slot(id)?) }
    }

    /// The walker with this id, if there is one in the world.
    pub fn get(&self, id: BodyId) -> Option<&Walker> {
        self.list.get(self.position(id)?).filter(|walker| walker.control != Control::Absent)
    }

    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Walker> {
        let position = self.position(id)?;
        self.list.get_mut(position).filter(|walker| walker.control != Control::Absent)
    }

    /// The walkers that are in the world, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Walker> {
        self.list.iter().filter(|walker| walker.control != Control::Absent)
    }

    /// The ids of all walkers, absent ones included, without borrowing them. An absent walker presses no keys.
    pub fn ids(&self) -> impl Iterator<Item = BodyId> + use<> {
        let guests = self.first_guest..self.first_guest + (self.list.len() - self.scene_count);
        (0..self.scene_count).chain(guests).map(BodyId::at)
    }

    /// The walkers whose commands pass `test`, in the order of their ids.
    pub fn pressing(&self, test: impl Fn(&Command) -> bool + Send + Sync) -> Vec<BodyId> {
        let positions = threads::positions(&self.list, |walker| test(&walker.command));
        positions.into_iter().map(|position| self.list[position].id).collect()
    }

    /// The scene's own walkers. The first is its `[character]`, which may be absent.
    pub fn of_scene(&self) -> &[Walker] {
        &self.list[..self.scene_count]
    }

    pub fn set_probing(&mut self, world: &World, id: BodyId, probing: bool) {
        self.probed.retain(|&probed| probed != id);
        self.probed.extend(probing.then_some(id));
        if let Some(root) = self.get_mut(world.references.root(id)) {
            root.probes.clear();
        }
    }

    /// What a walker's controller looked at during the last tick. For a rider, that is its mount's controller.
    pub fn probes(&self, world: &World, id: BodyId) -> &[Probe] {
        let root = self.get(world.references.root(id)).filter(|_| self.probed.contains(&id));
        root.map_or(&[], |root| &root.probes)
    }

    /// Gives each walker its script's command for this tick.
    pub fn start_tick(&mut self, world: &World) {
        let rate = world.clock.rate();
        threads::for_each_chunk(&mut self.list, |chunk| chunk.iter_mut().for_each(|walker| walker.start_tick(rate)));
    }

    /// Hands the commands of those who steer down their chains, from the top.
    pub fn pass_commands(&mut self, world: &World) {
        for &rider in world.references.moving_order().iter().rev() {
            let steering = self.get(rider).filter(|walker| walker.steers).map(|walker| walker.command);
            let mount = world.references.fixed(rider).and_then(|held| self.get_mut(held.to));
            if let Some((command, mount)) = steering.zip(mount) {
                // `pass_control` copies exactly five fields, and students' versions of it must go on working.
                let Command { rise, dash, .. } = command;
                mount.command = Command { rise, dash, ..saddle::pass_control(command, mount.command) };
            }
        }
    }

    /// Moves each walker that is not fixed to something. Each meets the others where they are by then.
    pub fn advance(&mut self, world: &mut World, respawn: Respawn) {
        let has_moved = self.move_crowd(world);
        for id in self.ids() {
            if has_moved.get(id.index()) != Some(&true) {
                self.advance_one(world, id, respawn);
            }
        }
    }

    pub fn advance_one(&mut self, world: &mut World, id: BodyId, respawn: Respawn) {
        let Some(walker) = self.get(id) else { return };
        if walker.command.respawn {
            respawn(world, self, id);
            world.regroup();
        } else if world.references.fixed(id).is_none() {
            self.move_walker(world, id);
        }
    }

    fn move_walker(&mut self, world: &mut World, id: BodyId) {
        let is_probed = self.probed.iter().any(|&probed| world.references.root(probed) == id);
        let riders = self.riders_of(world, id);
        let (walker, method) = self.with_method(id);
        walker.advance(world, method, &riders, is_probed);
    }

    fn with_method(&mut self, id: BodyId) -> (&mut Walker, &dyn ray::Method) {
        let position = self.position(id).expect("the id is a walker's");
        (&mut self.list[position], &*self.method)
    }

    /// Puts a walker at rest at `feet`, off whatever it was riding. After an error it is as it was.
    pub fn teleport(&mut self, world: &mut World, id: BodyId, feet: Vec3) -> Result<(), InputError> {
        let (walker, method) = self.with_method(id);
        walker.teleport(world, method, feet)
    }

    /// Gives the controller of a walker that has yet to be placed the up that it will have at `feet`.
    pub fn turn_for(&mut self, world: &World, id: BodyId, feet: Vec3) {
        let (walker, method) = self.with_method(id);
        // A place that is refused here is refused by the teleport too.
        walker.place_motor(world, method, feet).ok();
    }

    /// Hands a walker to another controller where it stands. A rider changes when it gets off.
    pub fn set_controller(&mut self, world: &mut World, id: BodyId, controller: ControllerKind) {
        let Some(walker) = self.get_mut(id).filter(|walker| walker.motor.kind != controller) else { return };
        walker.motor.kind = controller;
        walker.sync_shape(world);
        let feet = walker.motor.feet();
        if world.references.fixed(id).is_none() {
            // Only a walker that has strayed thousands of kilometres is refused, and it goes on as before.
            self.teleport(world, id, feet).ok();
        }
    }
}

impl Index<BodyId> for Walkers {
    type Output = Walker;

    fn index(&self, id: BodyId) -> &Walker {
        &self.list[self.position(id).expect("the id is a walker's")]
    }
}

impl IndexMut<BodyId> for Walkers {
    fn index_mut(&mut self, id: BodyId) -> &mut Walker {
        self.with_method(id).0
    }
}

fn new_record(name: &str, walker: &Walker) -> BodyRecord {
    let record = BodyRecord::new(name, BodyKind::Walker, upright(walker.spawn, walker.yaw));
    BodyRecord { health: Some(walker.plan.health), anchors: Anchors::slots(&walker.plan.slots), ..record }
}
