//! Every later line of a recording: a command, and where it led. What is left out is zero or false.

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Position;
use super::players::PlayersLine;
use crate::level::{Change, ControllerKind, ParseChoiceError, Setting};
use crate::sim::{Command, Input, within_one};

#[derive(Default, Serialize, Deserialize)]
pub struct Line {
    /// The command holds from the line before up to this tick.
    pub tick: u64,
    #[serde(flatten)]
    pub keys: Keys,
    #[serde(flatten)]
    pub players: PlayersLine,
    #[serde(default, skip_serializing_if = "is_default")]
    hz: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    feet: Option<[f32; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    yaw: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    others: u32,
}

/// A command, in the keys of a scene's `[[script]]`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    #[serde(skip_serializing_if = "is_default")]
    walk: [f32; 2],
    #[serde(skip_serializing_if = "is_default")]
    drive: [f32; 2],
    #[serde(skip_serializing_if = "is_default")]
    aim: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    jump: bool,
    /// Left out, it is the same as `jump`.
    #[serde(skip_serializing_if = "is_default")]
    hold_jump: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    crouch: bool,
    #[serde(skip_serializing_if = "is_default")]
    rise: f32,
    #[serde(skip_serializing_if = "is_default")]
    dash: bool,
    #[serde(skip_serializing_if = "is_default")]
    knock: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    r#use: bool,
    #[serde(skip_serializing_if = "is_default")]
    fire: bool,
    #[serde(skip_serializing_if = "is_default")]
    put_right: bool,
    #[serde(skip_serializing_if = "is_default")]
    respawn: bool,
    #[serde(skip_serializing_if = "is_default")]
    controller: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    teleport: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    setting: Option<Setting>,
    #[serde(skip_serializing_if = "is_default")]
    value: Option<f32>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Keys {
    pub fn of(command: &Command) -> Self {
        let Command { walk, jump, jump_held, crouch, rise, dash, knock, change, .. } = *command;
        let Command { drive, aim, r#use, fire, put_right, respawn, .. } = *command;
        let mut keys = Self {
            // JSON has no NaN, and the simulation takes it for zero too.
            walk: if walk.is_finite() { [walk.x, walk.z] } else { [0.0; 2] },
            drive,
            aim: aim.map(Into::into),
            hold_jump: (jump_held != jump).then_some(jump_held),
            jump,
            crouch,
            rise: within_one(rise),
            dash,
            knock: knock.filter(|knock| knock.is_finite()).map(Into::into),
            r#use,
            fire,
            put_right,
            respawn,
            ..Self::default()
        };
        match change {
            Some(Change::Controller(controller)) => keys.controller = Some(controller.to_string()),
            Some(Change::Teleport(feet)) => keys.teleport = Some(feet.into()),
            Some(Change::Set(setting, value)) => (keys.setting, keys.value) = (Some(setting), Some(value)),
            Some(Change::Rate(_)) | None => {}
        }
        keys
    }

    pub fn command(&self) -> Result<Command, ParseChoiceError> {
        let Self { walk: [x, z], drive, aim, jump, hold_jump, crouch, r#use, fire, put_right, respawn, .. } = *self;
        let (rise, dash, knock) = (self.rise, self.dash, self.knock.map(Into::into));
        let controller = self.controller.as_deref().map(str::parse::<ControllerKind>).transpose()?;
        let change = (controller.map(Change::Controller))
            .or(self.teleport.map(|feet| Change::Teleport(feet.into())))
            .or(self.setting.zip(self.value).map(|(setting, value)| Change::Set(setting, value)));
        let (walk, aim, jump_held) = (Vec3::new(x, 0.0, z), aim.map(Into::into), hold_jump.unwrap_or(jump));
        let input = Input { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn };
        Ok(Command { knock, change, ..input.into() })
    }
}

impl Line {
    pub fn new(tick: u64, command: &Command, position: Option<Position>) -> Self {
        Self {
            tick,
            keys: Keys::of(command),
            players: PlayersLine::default(),
            hz: if let Some(Change::Rate(hz)) = command.change { Some(hz) } else { None },
            feet: position.map(|position| position.feet.into()),
            yaw: position.map_or(0.0, |position| position.yaw),
            others: position.map_or(0, |position| position.others),
        }
    }

    pub fn command(&self) -> Result<Command, ParseChoiceError> {
        let command = self.keys.command()?;
        Ok(Command { change: command.change.or(self.hz.map(Change::Rate)), ..command })
    }

    pub fn position(&self) -> Option<Position> {
        self.feet.map(|feet| Position { feet: feet.into(), yaw: self.yaw, others: self.others })
    }
}
