//! One level being played at the host, from its tick 0 until it is reloaded.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::inputs::Granted;
use super::peer::{Peer, Stage};
use super::{HostOptions, PlayedTick};
use crate::level::{Change, Level, Pack};
use crate::net::HostError;
use crate::net::delta::RoundedBody;
use crate::net::protocol::{MAX_BODIES, MAX_LEVEL_BODIES, Reason, Reliable, encode, is_predicted};
use crate::net::rules::SeatRequest;
use crate::net::rules::netcode::settle_seat;
use crate::sim::{Admin, BodyId, Input, PlayerId, Replica, Simulation};

pub struct Round {
    /// From 1.
    pub number: u32,
    pub level_path: PathBuf,
    /// The level, as it is sent.
    pub pack: Vec<u8>,
    pub simulation: Simulation,
    /// The clock that the ticks follow, in seconds. It starts below zero if there is a countdown.
    pub time: f64,
    pub has_started: bool,
    /// What has been done since the last tick.
    admin: Vec<Admin>,
    /// As in the last state.
    replicas: Vec<Replica>,
}

impl Round {
    pub fn new(number: u32, level: &Level, options: &HostOptions) -> Result<Self, HostError> {
        let simulation = Simulation::with_kinds(level, options.rate, &options.kinds)?.without_first_player();
        if simulation.replicas(&[]).count() > MAX_LEVEL_BODIES {
            return Err(HostError::TooManyBodies(level.name.clone()));
        }
        let (level_path, pack) = (level.origin.path.clone(), encode(&Pack::of(level)?));
        let (admin, replicas) = Default::default();
        Ok(Self { number, level_path, pack, simulation, time: 0.0, has_started: false, admin, replicas })
    }

    /// How far the clock is past the last tick, in seconds.
    pub fn past_tick(&self) -> f64 {
        self.time - self.simulation.tick() as f64 / f64::from(self.simulation.rate().hz())
    }

    pub fn administer(&mut self, admin: Admin) -> Option<PlayerId> {
        let player = self.simulation.administer(&admin).ok()?;
        self.admin.push(admin);
        Some(player)
    }

    /// Gives a body to a client whose first input is for the next tick, and changes its controller when it asks.
    pub fn prepare(&mut self, peer: &mut Peer) {
        let Stage::Playing { first_tick, player, .. } = &mut peer.stage else { return };
        if *first_tick == self.simulation.tick() + 1 && player.is_none() {
            *player = self.administer(Admin::Join(peer.name.clone()));
            match (*player, peer.last_feet.take()) {
                (Some(player), Some(feet)) => _ = self.administer(Admin::Change(player, Change::Teleport(feet))),
                (Some(_), None) => {}
                // A reload has given its name to a body of the scene.
                (None, _) => peer.send_away(Reason::NameTaken),
            }
        }
        let now = self.walker_of(peer).and_then(|walker| self.simulation.controller_of(walker));
        if let Some((player, wanted)) = peer.player().zip(peer.controller)
            && now != Some(wanted)
            && peer.switches.spend()
        {
            self.administer(Admin::Change(player, Change::Controller(wanted)));
        }
    }

    pub fn walker_of(&self, peer: &Peer) -> Option<BodyId> {
        self.simulation.walker_of(peer.player()?)
    }

    /// Runs one tick, and tells everyone of its events.
    pub fn tick(&mut self, peers: &mut [Peer]) -> PlayedTick {
        peers.iter_mut().for_each(|peer| self.prepare(peer));
        let inputs = self.gather_inputs(peers);
        self.simulation.step_players(&inputs);
        let played = self.played(inputs);
        for event in played.frame.events.iter().filter(|event| !is_predicted(event.kind)) {
            let message = Reliable::Event(event.into());
            for peer in peers.iter_mut().filter(|peer| peer.player().is_some()) {
                // A client that acknowledges nothing misses events, and costs no more memory.
                peer.connection.send_reliably(&message);
            }
        }
        played
    }

    /// The last tick, which `inputs` led to.
    pub fn played(&mut self, inputs: Vec<(PlayerId, Input)>) -> PlayedTick {
        PlayedTick { frame: self.simulation.frame(), admin: std::mem::take(&mut self.admin), inputs }
    }

    /// Of those who ask for one seat, one presses use on this tick. The others press on the next, and are told why not.
    fn gather_inputs(&self, peers: &mut [Peer]) -> Vec<(PlayerId, Input)> {
        let simulation = &self.simulation;
        let (mut players, mut requests) = (Vec::new(), BTreeMap::<_, (Vec<usize>, Vec<SeatRequest>)>::new());
        for peer in peers {
            let Stage::Playing { inputs, player: Some(player), .. } = &mut peer.stage else { continue };
            let Some(walker) = simulation.walker_of(*player) else { continue };
            let granted = inputs.take(simulation.tick() + 1, simulation.character_of(walker).max_speed);
            if let Some(seat) = granted.input.r#use.then(|| simulation.seat_offered(walker)).flatten() {
                let position = |id| simulation.pose_of(id).unwrap_or_default().translation;
                let (askers, wishes) = requests.entry((seat.to, seat.seat())).or_default();
                askers.push(players.len());
                let distance = position(walker).distance(position(seat.to));
                wishes.push(SeatRequest { pressed_on: granted.pressed_on, distance });
            }
            players.push((*player, inputs, granted));
        }
        for (askers, wishes) in requests.into_values() {
            let winner = settle_seat(&wishes).map(|index| askers[index]);
            for loser in askers.into_iter().filter(|&asker| Some(asker) != winner) {
                let (_, queue, granted) = &mut players[loser];
                queue.postpone_use(granted);
            }
        }
        players.into_iter().map(|(player, _, Granted { input, .. })| (player, input)).collect()
    }

    /// The bodies for a state. If there are too many, it is shots that are left out: critters have the highest ids.
    pub fn rounded_bodies(&mut self) -> Arc<[RoundedBody]> {
        self.replicas = self.simulation.replicas(&self.replicas).take(MAX_BODIES).collect();
        self.replicas.iter().map(RoundedBody::of).collect()
    }
}
