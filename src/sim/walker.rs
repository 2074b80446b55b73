//! A character in the simulation: its name, its facing, and the controller that moves it.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::mover::{Mover, Surroundings};
use super::tuning::{Controllers, Tuning};
use super::{Command, Event, EventKind};
use crate::controller::{InputError, Outcome, Probe};
use crate::level::Character;

pub(super) struct Walker {
    name: Arc<str>,
    spawn: Vec3,
    spawn_yaw: f32,
    pub mover: Mover,
    pub yaw: f32,
    pub health: u32,
}

impl Walker {
    pub fn new(
        around: &Surroundings,
        name: &str,
        character: &Character,
        spawn: Vec3,
        gravity: f32,
    ) -> Result<Self, InputError> {
        let mut mover = Mover::new(Controllers::new(Tuning::of(character, gravity))?, spawn);
        mover.place(around, character.controller, spawn)?;
        let Character { yaw, health, .. } = *character;
        Ok(Self { name: name.into(), spawn, spawn_yaw: yaw, mover, yaw, health })
    }

    /// A place that no controller takes, such as one that is not finite, leaves the walker where it is.
    pub fn teleport(&mut self, around: &Surroundings, feet: Vec3) {
        self.mover.place(around, self.mover.kind(), feet).ok();
    }

    /// Runs one tick. The outcome holds the walker's pushes on dynamic bodies, which are the caller's to apply.
    pub fn step(
        &mut self,
        around: &Surroundings,
        command: &Command,
        seconds: f32,
        events: &mut Vec<Event>,
        probes: Option<&mut Vec<Probe>>,
    ) -> Outcome {
        if command.respawn {
            self.respawn(around, events);
            return Outcome::default();
        }
        let command = command.for_controller();
        let (outcome, refusal) = self.mover.tick(around, &command, seconds, probes).unwrap_or_default();
        self.turn(command.walk, outcome.turned);

        let Outcome { jumped, landed, crushed, .. } = outcome;
        let happenings = [(jumped, EventKind::Jumped), (landed, EventKind::Landed), (crushed, EventKind::Crushed)];
        events.extend(happenings.iter().filter(|(did, _)| *did).map(|&(_, kind)| Event::new(kind, &self.name)));
        events.extend(refusal.map(|refusal| Event::refused(refusal, &self.name)));
        if self.mover.feet().y < around.abyss {
            self.respawn(around, events);
        }
        outcome
    }

    /// Faces the way that it walks, or else turns with its ground.
    fn turn(&mut self, walk: Vec3, with_ground: f32) {
        if let Some(heading) = walk.try_normalize() {
            self.yaw = (0.0 - heading.x).atan2(-heading.z).to_degrees();
        } else if with_ground != 0.0 {
            self.yaw = (self.yaw + with_ground + 180.0).rem_euclid(360.0) - 180.0;
        }
    }

    fn respawn(&mut self, around: &Surroundings, events: &mut Vec<Event>) {
        self.teleport(around, self.spawn);
        self.yaw = self.spawn_yaw;
        events.push(Event::new(EventKind::Respawned, &self.name));
    }
}
