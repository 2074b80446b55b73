//! The scene of every check: the built-in bus, and walkers at its doors or in its seats.

use parry3d::math::{Pose, Rotation, Vec3};

use crate::lab::checks::common::{character, floor};
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::{BodyId, Command, EventKind, Placement, UseRefusal};

pub const BUS: &str = "bus";
pub const ROLES: usize = 8;

/// Where to stand, in the bus's frame, to be within its reach and at no door.
pub const BUMPER: Vec3 = Vec3::new(0.0, 0.0, -4.0);

/// Where to stand, in the bus's frame, to ask for `role`.
pub fn door(role: usize) -> Vec3 {
    Vec3::new([-1.7, 1.7][role % 2], 0.0, 1.25 * (role / 2) as f32 - 1.25)
}

#[derive(Clone, Copy)]
pub struct Bus {
    pub position: Vec3,
    /// In degrees.
    pub yaw: f32,
}

impl Bus {
    pub fn parked(rng: &mut Rng) -> Self {
        Self { position: rng.place(), yaw: 0.0 }
    }

    pub fn askew(rng: &mut Rng) -> Self {
        Self { yaw: rng.vary(90.0, 35.0, 160.0).round() * rng.sign(), ..Self::parked(rng) }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position, Vec3::Y * self.yaw.to_radians())
    }

    /// The bus's TOML table. Keys that are appended to it belong to the bus.
    pub fn table(&self, name: &str) -> String {
        let Self { position, yaw } = self;
        format!(
            "[[vehicle]]\nname = {name:?}\nmesh = \"bus.gltf\"\nsize = [2.2, 1.1, 6.4]\nposition = {position}\nyaw = {yaw}\n"
        )
    }

    /// The keys of a walker who stands at `spot` in the bus's frame, and faces the bus.
    pub fn standing(&self, spot: Vec3) -> String {
        let facing = if spot.x == 0.0 { 180.0 } else { 90_f32.copysign(spot.x) };
        format!("spawn = {}\nyaw = {}", self.pose().transform_point(spot), self.yaw + facing)
    }

    /// Starts the bus on a floor, with the character standing at `spot`. `more` may start with keys of the bus.
    pub fn start<'a>(&self, trial: &'a mut Trial, spot: Vec3, more: &str) -> Run<'a> {
        if self.yaw == 0.0 {
            // Enough to seat the character where its ghost sits.
            trial.placeholders.seating.place_passenger =
                |position, _, feet, _| Placement { feet: position + feet, eyes: position };
        }
        trial.start(&(floor(self.position, 40.0) + &character(&self.standing(spot)) + &self.table(BUS) + more))
    }
}

/// The keys of a walker who starts in a seat.
pub fn seated(vehicle: &str, role: usize) -> String {
    format!("riding = {vehicle:?}\nseat = {role}")
}

/// A random heading and tilt, or only a tilt of 20 degrees in the first variation.
pub fn tilted(rng: &mut Rng) -> Rotation {
    let [pitch, roll] = [rng.vary(20.0, -40.0, 40.0), rng.vary(0.0, -40.0, 40.0)].map(f32::to_radians);
    Rotation::from_rotation_y(rng.vary(0.0, -3.1, 3.1))
        * Rotation::from_rotation_x(pitch)
        * Rotation::from_rotation_z(roll)
}

/// The role that a walker got, or the words of its refusal.
pub type Outcome = Result<usize, String>;

pub fn outcome(answer: Result<usize, UseRefusal>) -> Outcome {
    answer.map_err(|reason| reason.to_string())
}

/// Has the character wait a moment, and press use.
pub fn press_use(run: &mut Run) -> Result<Outcome, Failure> {
    run.wait(10)?;
    let frame = run.tick(Command { r#use: true, ..Command::default() })?;
    let refusal = frame.events.iter().find(|event| event.kind == EventKind::EntryRefused && event.is_players());
    Ok(frame.seat.ok_or_else(|| refusal.and_then(|event| event.detail.clone()).unwrap_or_default()))
}

/// Completes "you …".
pub fn describe(outcome: &Outcome) -> String {
    match outcome {
        Ok(role) => format!("got role {role}"),
        Err(reason) => format!("were told \"{reason}\""),
    }
}

/// A passenger's placement in the bus's frame, and the placement that its role should have.
pub fn seen_and_planned(run: &Run, passenger: BodyId, role: usize) -> [Placement; 2] {
    let simulation = &run.simulation;
    let bus = simulation.find(BUS).and_then(|bus| simulation.body(bus)).expect("every scene of this lab has the bus");
    let (pose, seat) = (Pose::from_parts(bus.position, bus.rotation), simulation.seats(bus.id)[role]);
    let places = [simulation.body(passenger).map(|body| body.position), simulation.eyes(passenger)];
    let [feet, eyes] = places.map(|place| pose.inverse_transform_point(place.unwrap_or_default()));
    [Placement { feet, eyes }, Placement { feet: seat.feet, eyes: seat.eyes }]
}
