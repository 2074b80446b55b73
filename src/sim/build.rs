//! From a level to tick 0.

use std::collections::HashMap;
use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use parry3d::shape::SharedShape;

use super::body::{Bodies, upright};
use super::critters::Kind;
use super::item::Item;
use super::mover::Mover;
use super::platform::{self, Platform};
use super::space::Space;
use super::tuning::{Controllers, Tuning};
use super::vehicle::{Rigid, Vehicle};
use super::walker::{self, Walker};
use super::{ABYSS_DEPTH, BodyId, BodyKind, SimError, Simulation, TickRate};
use crate::controller::{InputError, MAX_SPEED, ray};
use crate::level::{Appearance, Level, PLAYER, Scene};

/// How much faster than its top speed a vehicle is looked for, since it can also fall or be carried.
const VEHICLE_SPEED_MARGIN: f32 = 2.0;

impl Simulation {
    pub(super) fn build(
        level: &Level,
        rate: TickRate,
        method: Arc<dyn ray::Method>,
        kinds: &[Kind],
    ) -> Result<Self, SimError> {
        let scene = &level.scene;
        let spawn = level.spawn.or(scene.character.riding.as_ref().map(|_| Vec3::ZERO));
        let spawn = spawn.ok_or_else(|| SimError::NowhereToStand(level.name.clone()))?;
        let mut simulation = Self {
            space: Space::default(),
            bodies: Bodies::default(),
            references: Default::default(),
            walkers: Vec::new(),
            platforms: Vec::new(),
            items: Vec::new(),
            vehicles: Vec::new(),
            critters: Default::default(),
            rigid: None,
            appearances: appearances(level).collect(),
            method,
            gravity: scene.world.gravity,
            abyss: lowest_point(level, spawn) - ABYSS_DEPTH,
            rate,
            tick: 0,
            rate_since: (0, 0.0),
            events: Vec::new(),
            probes: None,
        };
        simulation.populate(level, spawn).map_err(|error| SimError::Character(level.name.clone(), error))?;
        simulation.add_critters(level, kinds)?;
        Ok(simulation)
    }

    fn populate(&mut self, level: &Level, spawn: Vec3) -> Result<(), InputError> {
        let scene = &level.scene;
        self.space.fastest = fastest_mover(scene);
        for solid in &level.solids {
            self.space.add(solid.shape.clone(), solid.pose, None);
        }
        let player = walker::Plan { character: scene.character.clone(), script: Vec::new(), repeat: false };
        self.add_walker(PLAYER, player, spawn)?;
        for npc in &scene.npcs {
            let plan =
                walker::Plan { character: npc.character.clone(), script: npc.script.clone(), repeat: npc.repeat };
            self.add_walker(&npc.name, plan, npc.character.spawn.unwrap_or(spawn))?;
        }
        self.add_platforms_and_items(scene);
        self.add_vehicles(level);
        self.space.rebuild();

        self.move_platforms();
        self.settle_vehicles();
        self.start_references(scene);
        // Riders have only now left their spawns, which may all be one spot, and the tree still groups them by those.
        if self.walkers.iter().any(|walker| walker.starts_on.is_some()) {
            self.space.rebuild();
        }
        self.place_walkers()
    }

    fn add_body(&mut self, name: &str, kind: BodyKind, index: usize, pose: Pose, shape: SharedShape) -> BodyId {
        let id = self.bodies.add(name.into(), kind, pose);
        let record = &mut self.bodies[id];
        (record.index, record.collider) = (index, Some(self.space.add(shape, pose, Some((id, kind)))));
        id
    }

    fn add_walker(&mut self, name: &str, plan: walker::Plan, spawn: Vec3) -> Result<(), InputError> {
        let tuning = Tuning::of(&plan, self.gravity, self.space.fastest);
        let alike = self.walkers.last().map(|last| &last.mover.controllers).filter(|last| last.tuning() == tuning);
        let last_collider = alike.and_then(|_| self.bodies[BodyId::at(self.walkers.len() - 1)].collider);
        let controllers =
            alike.map_or_else(|| Controllers::new(tuning).map(Arc::new), |alike| Ok(Arc::clone(alike)))?;
        let mover = Mover::new(controllers, plan.controller, spawn);
        // A crowd that shares one shape finds it in the processor's cache.
        let shared = last_collider.map(|last| self.space.collider(last).shared_shape().clone());
        let (pose, shape) = (upright(spawn, plan.yaw), shared.unwrap_or_else(|| walker::shape_of(mover.hull())));
        let id = self.add_body(name, BodyKind::Walker, self.walkers.len(), pose, shape);
        self.bodies[id].health = Some(plan.health);
        self.walkers.push(Walker::new(plan, mover));
        Ok(())
    }

    fn add_platforms_and_items(&mut self, scene: &Scene) {
        for (index, plan) in scene.platforms.iter().enumerate() {
            let id = self.add_body(
                &plan.name,
                BodyKind::Platform,
                index,
                upright(plan.path[0], plan.yaw),
                plan.shape.clone(),
            );
            self.bodies[id]
                .collider
                .into_iter()
                .for_each(|deck| _ = self.space.set_offering(deck, plan.offers_reference));
            self.platforms.push(Platform::new(id, plan));
        }
        for (index, plan) in scene.items.iter().enumerate() {
            let (pose, half) = (upright(plan.position, plan.yaw), plan.size / 2.0);
            let id =
                self.add_body(&plan.name, BodyKind::Item, index, pose, SharedShape::cuboid(half.x, half.y, half.z));
            self.items.push(Item { id, plan: Arc::new(plan.clone()), falling: None });
        }
    }

    fn add_vehicles(&mut self, level: &Level) {
        if level.scene.vehicles.is_empty() {
            return;
        }
        let mut rigid = Rigid::new(&level.solids, &self.platforms);
        for (index, plan) in level.scene.vehicles.iter().enumerate() {
            let (pose, half) = (upright(plan.position, plan.yaw), plan.chassis.half_extents());
            let (centre, shape) =
                (pose * Pose::from_translation(plan.chassis.center()), SharedShape::cuboid(half.x, half.y, half.z));
            let id = self.add_body(&plan.name, BodyKind::Vehicle, index, centre, shape);
            self.bodies[id].jump_to(pose);
            self.vehicles.push(Vehicle::new(id, plan, &mut rigid, self.gravity));
        }
        self.rigid = Some(rigid);
    }

    /// The loader has made sure of the names, of the free places, and that there is no cycle.
    fn start_references(&mut self, scene: &Scene) {
        let ids: HashMap<Arc<str>, BodyId> =
            self.bodies.iter().map(|(id, body)| (Arc::clone(&body.name), id)).collect();
        let find = |name: &Option<String>| ids.get(name.as_deref()?).copied();
        let mut choosers_first: Vec<BodyId> = self.walker_ids().collect();
        choosers_first.sort_by_key(|id| self.walkers[id.index()].plan.seat.is_none());
        for id in choosers_first {
            let walker = &mut self.walkers[id.index()];
            walker.starts_on = find(&walker.plan.riding);
            walker.starts_on.into_iter().for_each(|carrier| self.start_on(id, carrier));
        }
        for (index, plan) in scene.items.iter().enumerate() {
            match find(&plan.held_by) {
                Some(holder) => self.pick_up(holder, self.items[index].id),
                None => self.lay_at_start(self.items[index].id),
            }
        }
        self.regroup();
    }

    /// A walker with no spawn of its own stands beside the one before it.
    fn place_walkers(&mut self) -> Result<(), InputError> {
        let mut neighbour = BodyId::PLAYER;
        let is_unplaced = |walker: &Walker| walker.plan.spawn.is_none() && walker.starts_on.is_none();
        let unplaced: Vec<BodyId> =
            self.walker_ids().skip(1).filter(|id| is_unplaced(&self.walkers[id.index()])).collect();
        let colliders: Vec<_> = unplaced.iter().filter_map(|&id| self.bodies[id].collider).collect();
        colliders.iter().for_each(|&collider| self.space.set_solid(collider, false));
        for (id, collider) in unplaced.into_iter().zip(colliders) {
            let beside = self.walkers[neighbour.index()].spawn;
            let spots = self.spots_around(neighbour, id, beside);
            let clear = spots.iter().rev().find(|spot| spot.has_ground && spot.is_clear);
            self.walkers[id.index()].spawn = clear.map_or(beside, |spot| spot.feet);
            self.place(id, self.walkers[id.index()].spawn)?;
            self.space.set_solid(collider, true);
            neighbour = id;
        }
        for id in self.walker_ids() {
            if self.references.fixed(id).is_none() {
                self.place(id, self.walkers[id.index()].spawn)?;
            }
        }
        Ok(())
    }
}

/// In the order of the bodies' ids.
fn appearances(level: &Level) -> impl Iterator<Item = Appearance> {
    let Scene { npcs, platforms, items, vehicles, .. } = &level.scene;
    let walkers = npcs.iter().map(|npc| &npc.appearance);
    let things = platforms.iter().map(|platform| &platform.appearance).chain(items.iter().map(|item| &item.appearance));
    let others = walkers.chain(things).chain(vehicles.iter().map(|vehicle| &vehicle.appearance));
    [Appearance::of(level.figure.clone())].into_iter().chain(others.cloned())
}

fn lowest_point(level: &Level, spawn: Vec3) -> f32 {
    let under = |plan: &crate::level::Platform| {
        plan.path.iter().map(|point| point.y).fold(f32::MAX, f32::min) + plan.shape.compute_local_aabb().mins.y
    };
    let spawns = level.scene.npcs.iter().filter_map(|npc| npc.character.spawn).chain([spawn]);
    level.scene.platforms.iter().map(under).chain(spawns.map(|feet| feet.y)).fold(level.bounds.mins.y, f32::min)
}

fn fastest_mover(scene: &Scene) -> f32 {
    let vehicles = scene.vehicles.iter().map(|vehicle| VEHICLE_SPEED_MARGIN * vehicle.top_speed);
    scene.platforms.iter().map(platform::top_speed_of).chain(vehicles).fold(0.0, f32::max).min(MAX_SPEED)
}
