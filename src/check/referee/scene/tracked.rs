//! One body, as two frames in a row show it.

use std::sync::Arc;

use parry3d::math::{Rotation, Vec3};

use super::plan::{Flight, Plan};
use super::shape::{Pose, Shape};
use crate::check::referee::body::TOUCH;
use crate::check::referee::geometry::{Bounds, UP, Vector, to_f64};
use crate::check::referee::spacing_at;
use crate::check::referee::terrain::Capsule;
use crate::level::PLAYER;
use crate::sim::{BodyKind, Frame, Mode};

/// How far a chassis may sink into something, in metres. Rapier's contacts are soft, and give way in a crash.
const CHASSIS_GIVE: f64 = 0.05;

/// What a frame says of one body, be that its subject or another.
#[derive(Clone)]
pub struct Report {
    pub name: Arc<str>,
    pub kind: BodyKind,
    pub position: Vec3,
    pub rotation: Rotation,
    pub basis: Rotation,
    pub velocity: Vec3,
    pub grounded: bool,
    pub mode: Option<Mode>,
    pub crouched: bool,
    pub on: Option<Arc<str>>,
    pub seat: Option<usize>,
    pub visible: bool,
}

impl Report {
    pub fn all(frame: &Frame) -> impl Iterator<Item = Self> {
        let carrier = frame.seat.and(frame.on.as_deref()).and_then(|name| frame.body(name));
        let player = frame.subject.map(|_| Self {
            name: PLAYER.into(),
            kind: BodyKind::Walker,
            position: frame.feet,
            rotation: carrier
                .map_or(frame.basis * Rotation::from_rotation_y(frame.yaw.to_radians()), |carrier| carrier.rotation),
            basis: frame.basis,
            velocity: frame.velocity,
            grounded: frame.grounded,
            mode: Some(frame.mode),
            crouched: frame.crouched,
            on: frame.on.clone(),
            seat: frame.seat,
            visible: true,
        });
        player.into_iter().chain(frame.bodies.iter().map(|body| Self {
            name: body.name.clone(),
            kind: body.kind,
            position: body.position,
            rotation: body.rotation,
            basis: body.basis,
            velocity: body.velocity,
            grounded: body.grounded,
            mode: body.mode,
            crouched: body.crouched,
            on: body.on.clone(),
            seat: body.seat,
            visible: body.visible,
        }))
    }

    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.velocity.is_finite()
    }
}

/// One body in one frame.
#[derive(Clone)]
pub struct State {
    pub report: Report,
    pub pose: Pose,
    /// What other bodies meet.
    pub shape: Shape,
    /// What the body keeps out of other things. Only for the ray controller is that less than `shape`.
    pub guarded: Shape,
}

impl State {
    pub fn new(report: Report, plan: &Plan) -> Self {
        let pose = Pose::new(report.position, report.rotation);
        let capsule = |Capsule { bottom, length, radius }| Shape::Capsule {
            start: pose.to_world(bottom),
            end: pose.to_world(bottom + UP * length),
            radius,
        };
        let shape = match plan {
            Plan::Walker(walker, _) => capsule(walker.full_capsule(Vector::zeros(), report.crouched)),
            Plan::Slab(half, _) => Shape::Cuboid { pose, half: *half },
            Plan::Model(triangles, _) => Shape::Mesh { pose, triangles: triangles.clone() },
            Plan::Item(item) => Shape::Cuboid { pose, half: to_f64(item.size) / 2.0 },
            Plan::Vehicle(vehicle) => {
                let (min, max) = (to_f64(vehicle.chassis.mins), to_f64(vehicle.chassis.maxs));
                Shape::Cuboid {
                    pose: Pose { position: pose.to_world((min + max) / 2.0), ..pose },
                    half: (max - min) / 2.0,
                }
            }
            Plan::Critter { radius, .. } => Shape::ball(pose.position, *radius),
        };
        let waist = plan.walker().map(|walker| capsule(walker.solid_capsule(Vector::zeros(), report.crouched)));
        Self { report, pose, guarded: waist.unwrap_or_else(|| shape.clone()), shape }
    }

    pub fn says_crushed(&self) -> bool {
        self.report.mode == Some(Mode::Crushed)
    }

    /// Whether it is a platform that has blinked out.
    pub fn is_gone(&self) -> bool {
        self.report.kind == BodyKind::Platform && !self.report.visible
    }
}

/// What a body does when it meets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Platform,
    Vehicle,
    /// A walker or a mount, or one who rides it.
    Walker,
    /// An item that nobody holds.
    Item,
    Ball,
    Shot,
    /// A passenger or a held item. Others may rest on it, but it stops for nothing.
    Cargo,
    /// A critter that the referee does not judge. Only other critters meet it.
    Fixture,
}

impl Role {
    pub fn of(plan: &Plan) -> Self {
        match plan {
            Plan::Walker(..) => Self::Walker,
            Plan::Slab(..) | Plan::Model(..) => Self::Platform,
            Plan::Item(_) => Self::Item,
            Plan::Vehicle(_) => Self::Vehicle,
            Plan::Critter { flight: Flight::Ball, .. } => Self::Ball,
            Plan::Critter { flight: Flight::Shot, .. } => Self::Shot,
            Plan::Critter { flight: Flight::Unknown, .. } => Self::Fixture,
        }
    }

    /// Whether the fixed world stops it, so that it can be crushed.
    pub fn is_loose(self) -> bool {
        !matches!(self, Self::Platform | Self::Cargo | Self::Fixture)
    }

    pub fn is_critter(self) -> bool {
        matches!(self, Self::Ball | Self::Shot | Self::Fixture)
    }

    /// Whether it must stay out of `other`, or else be crushed. Between equals, both must.
    pub fn gives_way_to(self, other: Self) -> bool {
        match other {
            Self::Platform => self.is_loose(),
            // A shot passes through the vehicle that it was fired from.
            Self::Vehicle => self.is_loose() && self != Self::Shot,
            Self::Walker | Self::Item => matches!(self, Self::Walker | Self::Item | Self::Ball),
            _ => false,
        }
    }
}

/// How a body got to where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    Moved,
    /// It got on or off something, was picked up or put down, or blinked in.
    Appeared,
    /// It spawned, or was teleported. Nothing looked for room for it.
    Put,
}

#[derive(Clone)]
pub struct Tracked {
    pub plan: Arc<Plan>,
    pub role: Role,
    pub before: State,
    pub now: State,
    pub arrival: Arrival,
    /// The index of the body whose seat or hand it is in.
    pub holder: Option<usize>,
    /// The index of the body at the bottom of that chain, which may be its own. Those with one root are a *group*.
    pub root: usize,
    /// Around all that it covered during the tick.
    pub swept: Bounds,
}

impl Tracked {
    pub fn name(&self) -> &Arc<str> {
        &self.now.report.name
    }

    pub fn displacement(&self) -> Vector {
        self.now.pose.position - self.before.pose.position
    }

    /// Where its move takes a point that is fixed to it. A capsule is the same whichever way it faces.
    pub fn carry(&self, point: Vector) -> Vector {
        match self.now.shape {
            Shape::Capsule { .. } => point + self.displacement(),
            _ => self.now.pose.to_world(self.before.pose.to_local(point)),
        }
    }

    /// No point of it moved farther than this.
    pub fn travel(&self) -> f64 {
        self.displacement().norm() + self.swing()
    }

    /// No point of it moved farther than this because of its turn.
    pub fn swing(&self) -> f64 {
        if matches!(self.now.shape, Shape::Capsule { .. }) || self.now.pose.axes == self.before.pose.axes {
            return 0.0;
        }
        let Bounds { min, max } = self.now.shape.bounds();
        let arm = (Vector::from(max) - self.now.pose.position).sup(&(self.now.pose.position - Vector::from(min)));
        // The norm of the difference of two rotations is √2 times the chord of the angle between them.
        arm.norm() * (self.now.pose.axes - self.before.pose.axes).norm() / std::f64::consts::SQRT_2
    }

    /// The greater of its speeds in the two frames.
    pub fn speed(&self) -> f64 {
        self.before.report.velocity.length().max(self.now.report.velocity.length()).into()
    }

    /// A gap or an overlap under this counts as touching, in metres.
    pub fn touch(&self) -> f64 {
        let own = match (self.role, self.plan.walker()) {
            (Role::Vehicle, _) => CHASSIS_GIVE,
            (_, Some(walker)) => walker.touch,
            _ => TOUCH,
        };
        own + 2.0 * spacing_at(self.now.report.position)
    }
}
