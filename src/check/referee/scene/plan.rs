//! What the level says of each body.

use std::collections::HashMap;
use std::sync::Arc;

use parry3d::math::Pose;

use crate::check::referee::body::CharacterShape;
use crate::check::referee::geometry::{Vector, to_f64};
use crate::check::referee::terrain::Terrain;
use crate::level::{ControllerKind, CritterKind, Item, Level, PLAYER, ScriptEntry, Surface, Vehicle};
use crate::sim::{BodyKind, TickRate};

pub enum Plan {
    /// Only a walker of the scene, other than the player, has a script.
    Walker(Box<CharacterShape>, Option<Script>),
    /// A platform that is a box, by its half extents.
    Slab(Vector, Surface),
    /// A platform that has a model.
    Model(Terrain, Surface),
    Item(Box<Item>),
    Vehicle(Box<Vehicle>),
    Critter {
        radius: f64,
        falls: bool,
        flight: Flight,
    },
}

/// How a critter gets about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flight {
    Ball,
    Shot,
    /// It never moves, or it follows rules that the referee does not know.
    Unknown,
}

pub struct Script {
    entries: Vec<ScriptEntry>,
    repeat: bool,
}

impl Script {
    /// Whether the walker is told to stay where it is, on the tick that ends with the frame `tick`.
    pub fn is_idle(&self, tick: u64, rate: TickRate) -> bool {
        let length = |entry: &ScriptEntry| rate.ticks_in(entry.seconds);
        let (whole, past) = (self.entries.iter().map(length).sum::<u64>(), tick.saturating_sub(1));
        let mut left = if self.repeat { past % whole.max(1) } else { past };
        for entry in &self.entries {
            if left < length(entry) {
                return entry.walk == [0.0; 2] && !entry.jump && entry.knock.is_none() && entry.rise == 0.0;
            }
            left -= length(entry);
        }
        true
    }
}

/// The plans of a level's bodies, by name.
#[derive(Clone)]
pub struct Plans(HashMap<String, Arc<Plan>>);

impl Plans {
    pub fn of(level: &Level) -> Self {
        let scene = &level.scene;
        let walker =
            |character, script| Plan::Walker(CharacterShape::new(character, scene.world.gravity).into(), script);
        let mut plans = vec![(PLAYER, walker(&scene.character, None))];
        for npc in &scene.npcs {
            plans.push((
                &npc.name,
                walker(&npc.character, Some(Script { entries: npc.script.clone(), repeat: npc.repeat })),
            ));
        }
        plans.extend(scene.players.iter().map(|player| (&*player.name, walker(&player.character, None))));
        for platform in &scene.platforms {
            let plan = match platform.shape.as_cuboid() {
                Some(cuboid) => Plan::Slab(to_f64(cuboid.half_extents), platform.surface),
                None => Plan::Model(
                    Terrain::of_shapes([(&platform.shape, Pose::IDENTITY, platform.surface)]),
                    platform.surface,
                ),
            };
            plans.push((&platform.name, plan));
        }
        plans.extend(scene.items.iter().map(|item| (&*item.name, Plan::Item(item.clone().into()))));
        plans.extend(scene.vehicles.iter().map(|vehicle| (&*vehicle.name, Plan::Vehicle(vehicle.clone().into()))));
        for critter in &scene.critters {
            let flight = match critter.kind {
                CritterKind::Ball if !critter.fixed => Flight::Ball,
                CritterKind::Bullet if !critter.fixed => Flight::Shot,
                _ => Flight::Unknown,
            };
            plans.push((&critter.name, Plan::Critter { radius: critter.radius.into(), falls: critter.falls, flight }));
        }
        Self(plans.into_iter().map(|(name, plan)| (name.to_owned(), Arc::new(plan))).collect())
    }

    /// The plan of any body. One that the scene does not list is a player who has joined, or a shot.
    pub fn find(&self, name: &str, kind: BodyKind) -> Arc<Plan> {
        let like_the_player = |name: &str| self.0.get(name).unwrap_or(&self.0[PLAYER]);
        if kind != BodyKind::Critter || self.0.contains_key(name) {
            return Arc::clone(like_the_player(name));
        }
        let shooter = like_the_player(shooter_of(name)).walker();
        let weapon = shooter.map(|shooter| shooter.character.weapon.clone()).unwrap_or_default();
        Arc::new(Plan::Critter { radius: weapon.radius.into(), falls: weapon.falls, flight: Flight::Shot })
    }
}

/// The name of the walker that fired the shot of this name.
pub fn shooter_of(shot: &str) -> &str {
    shot.rsplit_once("/shot#").map_or("", |(shooter, _)| shooter)
}

impl Plan {
    pub fn walker(&self) -> Option<&CharacterShape> {
        if let Self::Walker(walker, _) = self { Some(walker) } else { None }
    }

    /// Whether it is a walker that surfaces and volumes act on.
    pub fn is_on_sweep(&self) -> bool {
        self.walker().is_some_and(|walker| walker.character.controller == ControllerKind::Sweep)
    }

    pub fn surface(&self) -> Surface {
        if let Self::Slab(_, surface) | Self::Model(_, surface) = self { *surface } else { Surface::default() }
    }

    /// The same walker, moved by another controller.
    pub fn with_controller(&self, controller: ControllerKind) -> Option<Self> {
        self.walker().map(|walker| Self::Walker(walker.with_controller(controller).into(), None))
    }
}
