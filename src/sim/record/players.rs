//! The players' part of each line of a host's recording. Players go by name, and keys are written when they change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::Damage;
use super::line::Keys;
use crate::sim::players::Roster;
use crate::sim::{Admin, BodyId, Command, Input, PlayerId, RosterError, Simulation};

/// What leads to a tick, besides the first player's command.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayersTick {
    pub admin: Vec<Admin>,
    pub inputs: Vec<(PlayerId, Input)>,
}

impl PlayersTick {
    /// Does each [`Admin`], and returns the answers.
    pub fn administer(&self, simulation: &mut Simulation) -> Vec<Result<PlayerId, RosterError>> {
        self.admin.iter().map(|admin| simulation.administer(admin)).collect()
    }

    /// The same, and then runs the tick, with a command for the `first` player.
    pub fn play(&self, simulation: &mut Simulation, first: &Command) -> Vec<Result<PlayerId, RosterError>> {
        let answers = self.administer(simulation);
        let commands: Vec<_> = simulation.roster.commands(&self.inputs).chain([(BodyId::PLAYER, *first)]).collect();
        simulation.step_with(&commands);
        answers
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayersLine {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    admin: Vec<AdminEntry>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    players: BTreeMap<String, Keys>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AdminEntry {
    Join(String),
    Leave(String),
    Change(String, Keys),
}

/// Who is playing, as far as the lines so far have said. It gives out the same ids as a host's simulation.
pub struct Cast {
    roster: Roster,
    /// Each player's name, and the keys that are held.
    players: BTreeMap<PlayerId, (String, Input)>,
}

impl Cast {
    pub fn new() -> Self {
        let mut roster = Roster::new();
        roster.remove(PlayerId::FIRST);
        Self { roster, players: BTreeMap::new() }
    }

    /// The line for a tick in which every player gave an input.
    pub fn write(&mut self, admin: &[Admin], inputs: &[(PlayerId, Input)]) -> PlayersLine {
        let mut line = PlayersLine::default();
        for admin in admin {
            line.admin.extend(match *admin {
                Admin::Join(ref name) => self.join(name).map(|_| AdminEntry::Join(name.clone())),
                Admin::Leave(player) => self.leave(player).map(AdminEntry::Leave),
                Admin::Change(player, change) => self.players.get(&player).map(|(name, _)| {
                    AdminEntry::Change(name.clone(), Keys::of(&Command { change: Some(change), ..Command::default() }))
                }),
                // A host never does this.
                Admin::TakeOver(_) => None,
            });
        }
        for &(player, input) in inputs {
            if let Some((name, held)) = self.players.get_mut(&player)
                && std::mem::replace(held, input.without_presses()) != input
            {
                line.players.insert(name.clone(), Keys::of(&input.into()));
            }
        }
        line
    }

    pub fn read(&mut self, line: &PlayersLine) -> Result<PlayersTick, Damage> {
        let mut tick = PlayersTick::default();
        for entry in &line.admin {
            match entry {
                AdminEntry::Join(name) => {
                    self.join(name).ok_or(Damage::TooManyPlayers)?;
                    tick.admin.push(Admin::Join(name.clone()));
                }
                AdminEntry::Leave(name) => {
                    let player = self.find(name)?;
                    self.leave(player);
                    tick.admin.push(Admin::Leave(player));
                }
                AdminEntry::Change(name, keys) => {
                    let player = self.find(name)?;
                    tick.admin.extend(keys.command()?.change.map(|change| Admin::Change(player, change)));
                }
            }
        }
        line.players.keys().try_for_each(|name| self.find(name).map(drop))?;
        for (&player, (name, held)) in &mut self.players {
            let input = line.players.get(name).map_or(Ok(*held), |keys| keys.command().map(|keys| keys.input()))?;
            *held = input.without_presses();
            tick.inputs.extend((input != Input::default()).then_some((player, input)));
        }
        Ok(tick)
    }

    fn join(&mut self, name: &str) -> Option<PlayerId> {
        let player = self.roster.next_id()?;
        self.roster.insert(player, BodyId::default());
        self.players.insert(player, (name.into(), Input::default()));
        Some(player)
    }

    fn leave(&mut self, player: PlayerId) -> Option<String> {
        let (name, _) = self.players.remove(&player)?;
        self.roster.remove(player);
        Some(name)
    }

    fn find(&self, name: &str) -> Result<PlayerId, Damage> {
        let found = self.players.iter().find(|(_, (joined, _))| joined == name);
        found.map(|(&player, _)| player).ok_or(Damage::NoSuchPlayer)
    }
}
