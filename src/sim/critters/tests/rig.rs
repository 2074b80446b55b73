//! The critters by themselves, in a rapier world.

use parry3d::glamx::DVec3;
use rapier3d::prelude::*;

use crate::sim::critters::Kind;
use crate::sim::critters::critter::{Critter, Descriptor};
use crate::sim::critters::set::{CritterSet, Report};
use crate::sim::{BodyId, EventKind};

pub const GRAVITY: f64 = 9.81_f32 as f64;
pub const RADIUS: f64 = 0.25;

pub struct Rig {
    pub set: CritterSet,
    pub physics: PhysicsWorld,
    hz: u32,
    reports: Vec<Report>,
}

impl Rig {
    pub fn empty() -> Self {
        Self { set: CritterSet::default(), physics: PhysicsWorld::new(), hz: 60, reports: Vec::new() }
    }

    /// With a floor at y = 0.
    pub fn on_floor() -> Self {
        let mut rig = Self::empty();
        rig.block([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]);
        rig
    }

    /// In a closed room that is `side` wide and `height` high, with the middle of its floor at the origin.
    pub fn in_room(side: f32, height: f32) -> Self {
        let (mut rig, inner, outer) = (Self::on_floor(), side / 2.0, side / 2.0 + 1.0);
        rig.block([-outer, height, -outer], [outer, height + 1.0, outer]);
        for (from, to) in [(-outer, -inner), (inner, outer)] {
            rig.block([from, 0.0, -outer], [to, height, outer]);
            rig.block([-outer, 0.0, from], [outer, height, to]);
        }
        rig
    }

    pub fn at_rate(self, hz: u32) -> Self {
        Self { hz, ..self }
    }

    pub fn block(&mut self, mins: [f32; 3], maxs: [f32; 3]) {
        let (half, centre) =
            ((Vector::from(maxs) - Vector::from(mins)) / 2.0, (Vector::from(maxs) + Vector::from(mins)) / 2.0);
        self.physics.insert_collider(ColliderBuilder::cuboid(half.x, half.y, half.z).translation(centre), None);
    }

    /// A mesh of quadrilaterals that share no corners.
    pub fn quads(&mut self, quads: impl IntoIterator<Item = [[f32; 3]; 4]>) {
        let corners: Vec<Vector> = quads.into_iter().flatten().map(Vector::from).collect();
        let triangles = (0..corners.len() as u32).step_by(4).flat_map(|a| [[a, a + 1, a + 2], [a, a + 2, a + 3]]);
        self.physics.insert_collider(ColliderBuilder::trimesh(corners, triangles.collect()).unwrap(), None);
    }

    pub fn body(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> RigidBodyHandle {
        let handle = self.physics.bodies.insert(body);
        self.physics.insert_collider(collider, Some(handle));
        handle
    }

    /// Adds a ball of 1 kg that does not fall. Balls are in the order in which they are added.
    pub fn ball(&mut self, position: impl Into<DVec3>, velocity: impl Into<DVec3>) -> &mut Critter {
        let (index, [kind, ..]) = (self.set.critters.len(), Kind::built_in());
        let mut ball = Critter::new(BodyId::at(index), Descriptor::new(format!("ball {index:05}").into(), kind));
        (ball.path.position, ball.path.velocity) = (position.into(), velocity.into());
        (ball.radius, ball.inverse_mass) = (RADIUS, 1.0);
        self.set.critters.push(ball);
        &mut self.set.critters[index]
    }

    /// Adds one that falls.
    pub fn drop(&mut self, position: impl Into<DVec3>, velocity: impl Into<DVec3>, bounce: f64) -> &mut Critter {
        let ball = self.ball(position, velocity);
        (ball.falls, ball.bounce, ball.friction) = (true, bounce, if bounce < 1.0 { 0.1 } else { 0.0 });
        ball
    }

    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    /// Calls `check` after every tick.
    pub fn watch(&mut self, seconds: f64, mut check: impl FnMut(&Self)) {
        let tick = 1.0 / self.hz as f32;
        self.physics.integration_parameters.dt = tick;
        for _ in 0..(seconds * f64::from(self.hz)).round() as u32 {
            self.physics.step();
            self.reports.extend(self.set.tick(self.physics.query_pipeline(), GRAVITY as f32, tick));
            check(self);
        }
    }

    pub fn position(&self, index: usize) -> DVec3 {
        self.set.critters[index].path.position
    }

    pub fn velocity(&self, index: usize) -> DVec3 {
        self.set.critters[index].path.velocity
    }

    pub fn positions(&self) -> Vec<DVec3> {
        self.set.critters.iter().map(|ball| ball.path.position).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.reports.iter().filter(|report| report.kind == kind).count()
    }

    pub fn momentum(&self) -> DVec3 {
        self.set.critters.iter().map(|ball| ball.path.velocity / ball.inverse_mass).sum()
    }

    pub fn energy(&self) -> f64 {
        let potential = |ball: &Critter| if ball.falls { GRAVITY * ball.path.position.y } else { 0.0 };
        let energy = |ball: &Critter| (ball.path.velocity.length_squared() / 2.0 + potential(ball)) / ball.inverse_mass;
        self.set.critters.iter().map(energy).sum()
    }

    pub fn deepest_overlap(&self) -> f64 {
        let balls = &self.set.critters;
        let pairs = balls.iter().enumerate().flat_map(|(index, a)| balls[..index].iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| a.radius + b.radius - a.path.position.distance(b.path.position)).fold(0.0, f64::max)
    }

    /// How far the ball that is furthest out reaches beyond the room that [`Self::in_room`] makes.
    pub fn beyond_room(&self, side: f64, height: f64) -> f64 {
        let half = DVec3::new(side, height, side) / 2.0;
        let beyond =
            |ball: &Critter| ((ball.path.position - DVec3::Y * half.y).abs() - half).max_element() + ball.radius;
        self.set.critters.iter().map(beyond).fold(0.0, f64::max)
    }
}

/// The centres of a block of `counts` balls, `spacing` apart, that stands on the origin.
pub fn lattice(counts: [u32; 3], spacing: f64) -> impl Iterator<Item = DVec3> {
    let [across, up, along] = counts;
    let corner = DVec3::new(1.0 - f64::from(across), 1.0, 1.0 - f64::from(along)) / 2.0;
    (0..across * up * along).map(move |n| {
        let cell = [n % across, n / (across * along), n / across % along].map(f64::from);
        (corner + DVec3::from(cell)) * spacing
    })
}

/// A vector that looks random, with parts from -1 to 1.
pub fn scatter(number: usize) -> DVec3 {
    DVec3::from([12.9898, 78.233, 37.719].map(|rate: f64| ((number + 1) as f64 * rate).sin() * 43758.5453 % 1.0))
}

#[track_caller]
pub fn assert_near(value: DVec3, wanted: impl Into<DVec3>, within: f64) {
    let wanted = wanted.into();
    assert!(value.distance(wanted) <= within, "{value} is not within {within} of {wanted}");
}
