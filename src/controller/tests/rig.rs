//! A character in a small world. Each test describes its scene once, and the rig builds it in many variants.

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::*;

use crate::controller::sweep::{Cache, State, Surface, SweepController, Volume, World};
use crate::controller::{Command, Mode, Outcome, Settings};

/// One way of building a scene. A test sees the same numbers in all of them, apart from the radius and the rate.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub radius: f32,
    pub hz: f32,
    /// Multiplies every length, the character's too.
    pub scale: f32,
    pub yaw: f32,
    pub origin: Vec3,
    /// Whether blocks are triangle meshes instead of cuboids.
    pub hollow: bool,
}

pub const PLAIN: Variant = Variant { radius: 0.3, hz: 60.0, scale: 1.0, yaw: 0.0, origin: Vec3::ZERO, hollow: false };

const FAR: Vec3 = Vec3::new(5000.0, -300.0, -70_000.0);

pub fn variants() -> Vec<Variant> {
    vec![
        PLAIN,
        Variant { hz: 10.0, yaw: 200.0, hollow: true, ..PLAIN },
        Variant { hz: 1000.0, yaw: 33.0, ..PLAIN },
        Variant { radius: 0.1, hz: 30.0, yaw: 71.0, ..PLAIN },
        Variant { radius: 0.6, hz: 240.0, hollow: true, ..PLAIN },
        Variant { radius: 0.9, yaw: 123.0, ..PLAIN },
        Variant { scale: 0.1, yaw: 10.0, hollow: true, ..PLAIN },
        Variant { scale: 8.0, hz: 144.0, yaw: 300.0, ..PLAIN },
        Variant { origin: FAR, yaw: 45.0, ..PLAIN },
    ]
}

/// A part of a scene.
#[derive(Clone)]
pub enum Part {
    /// A box, by its ranges of X, Y and Z.
    Block([[f32; 2]; 3]),
    /// Four-cornered faces that share no vertices.
    Quads(Vec<[Vec3; 4]>),
}

pub fn block(x: [f32; 2], y: [f32; 2]) -> Part {
    Part::Block([x, y, [-30.0, 30.0]])
}

pub fn floor() -> Part {
    block([-30.0, 30.0], [-1.0, 0.0])
}

/// Sheets along a line of (x, y) points, the same at every Z.
pub fn profile(points: &[[f32; 2]]) -> Part {
    let quad = |pair: &[[f32; 2]]| {
        [(pair[0], -30.0), (pair[0], 30.0), (pair[1], 30.0), (pair[1], -30.0)].map(|([x, y], z)| Vec3::new(x, y, z))
    };
    Part::Quads(points.windows(2).map(quad).collect())
}

pub fn gradient(degrees: f32) -> f32 {
    degrees.to_radians().tan()
}

/// A horizontal velocity, turned from +X toward +Z.
pub fn heading(speed: f32, degrees: f32) -> Vec3 {
    Vec3::X.rotate_y(-degrees.to_radians()) * speed
}

/// The character after one tick, in the test's own frame.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub feet: Vec3,
    pub grounded: bool,
    pub mode: Mode,
    pub outcome: Outcome,
}

pub struct Rig {
    pub variant: Variant,
    pub physics: PhysicsWorld,
    pub controller: SweepController,
    pub cache: Cache,
    pub state: State,
    surfaces: Vec<(ColliderHandle, Surface)>,
    volumes: Vec<(ColliderHandle, Volume)>,
}

impl Variant {
    pub fn rig(self, spawn: [f32; 3], parts: &[Part]) -> Rig {
        self.rig_with(Settings::default(), spawn, parts)
    }

    pub fn rig_with(self, mut settings: Settings, spawn: [f32; 3], parts: &[Part]) -> Rig {
        settings.radius = self.radius;
        let Settings { radius, height, step_height, gravity, jump_speed, fastest_body, .. } = &mut settings;
        [radius, height, step_height, gravity, jump_speed, fastest_body].into_iter().for_each(|x| *x *= self.scale);
        let Settings { dash_speed, mantle_height, wall_jump_speed, climb_speed, swim_speed, .. } = &mut settings;
        [dash_speed, mantle_height, wall_jump_speed, climb_speed, swim_speed]
            .into_iter()
            .for_each(|x| *x *= self.scale);
        settings.wall_slide_speed = settings.wall_slide_speed.map(|speed| speed * self.scale);

        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = 1.0 / self.hz;
        for part in parts {
            physics.insert_collider(self.collider(part), None);
        }
        let controller = SweepController::new(settings).unwrap();
        let mut cache = Cache::default();
        let state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vec3::ZERO).unwrap();
        let mut rig = Rig { variant: self, physics, controller, cache, state, surfaces: vec![], volumes: vec![] };
        rig.place(spawn);
        rig
    }

    fn collider(&self, part: &Part) -> ColliderBuilder {
        let (corners, triangles) = match part {
            Part::Block(ranges) => {
                let [low, high] = [0, 1].map(|end| Vec3::from(ranges.map(|range| range[end])) * self.scale);
                let cuboid = Cuboid::new((high - low) / 2.0);
                let (corners, triangles) = cuboid.to_trimesh();
                if !self.hollow {
                    let placed = (Pose::from_translation(low.midpoint(high)), SharedShape::new(cuboid));
                    return ColliderBuilder::compound(vec![placed]).position(self.pose());
                }
                (corners.into_iter().map(|corner| corner + low.midpoint(high)).collect(), triangles)
            }
            Part::Quads(quads) => (
                quads.iter().flatten().map(|&corner| corner * self.scale).collect(),
                (0..quads.len() as u32).flat_map(|i| [[0, 1, 2], [0, 2, 3]].map(|t| t.map(|c| 4 * i + c))).collect(),
            ),
        };
        ColliderBuilder::trimesh(corners, triangles).unwrap().position(self.pose())
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.origin, Rotation::from_rotation_y(self.yaw.to_radians()))
    }

    /// How precisely a test can ask: `metres`, or more where the controller's own tolerances loom larger.
    pub fn within(&self, metres: f32) -> f32 {
        metres / self.scale.min(1.0)
    }
}

impl Rig {
    /// Adds a box that is a volume, by its ranges of X, Y and Z.
    pub fn with_volume(mut self, volume: Volume, ranges: [[f32; 2]; 3]) -> Self {
        let [low, high] = [0, 1].map(|end| Vec3::from(ranges.map(|range| range[end])) * self.variant.scale);
        let (half, pose) = ((high - low) / 2.0, self.variant.pose() * Pose::from_translation(low.midpoint(high)));
        let sensor = ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose).sensor(true);
        self.volumes.push((self.physics.insert_collider(sensor, None), volume));
        self.physics.step();
        self
    }

    pub fn with_surface(mut self, mut surface: Surface, part: &Part) -> Self {
        surface.conveyor = self.variant.pose().rotation * surface.conveyor * self.variant.scale;
        self.surfaces.push((self.physics.insert_collider(self.variant.collider(part), None), surface));
        self.physics.step();
        self
    }

    /// Spawns the character again, after letting rapier see what has been added.
    pub fn place(&mut self, feet: [f32; 3]) {
        self.physics.step();
        let Variant { scale, .. } = self.variant;
        let feet = self.variant.pose() * (Vec3::from(feet) * scale);
        self.state = self.controller.spawn(&World::new(self.physics.query_pipeline()), &mut self.cache, feet).unwrap();
    }

    pub fn feet(&self) -> Vec3 {
        let pose = self.variant.pose();
        let position = self.state.body.position.with_basis(Default::default());
        pose.rotation.inverse() * -position.offset_to(pose.translation, Vec3::ZERO) / self.variant.scale
    }

    /// Gives `command` for one tick, after stepping rapier if it has anything to move.
    pub fn tick(&mut self, mut command: Command) -> Sample {
        if !self.physics.bodies.is_empty() {
            self.physics.step();
        }
        command.walk = self.variant.pose().rotation * command.walk * self.variant.scale;
        let surface_of = |handle, _: &_| tag(&self.surfaces, handle).unwrap_or_default();
        let volume_of = |handle, _: &_| tag(&self.volumes, handle);
        let mut world = World::new(self.physics.query_pipeline());
        if !self.surfaces.is_empty() || !self.volumes.is_empty() {
            world = world.with_surfaces(&surface_of).with_volumes(&volume_of);
        }
        let outcome = self.controller.tick(&world, &mut self.cache, &mut self.state, &command, 1.0 / self.variant.hz);
        let outcome = outcome.unwrap();
        outcome.push_bodies(&mut self.physics.bodies);
        Sample { feet: self.feet(), grounded: self.state.is_grounded(), mode: self.state.mode(), outcome }
    }

    /// Holds `command` for a time. A jump or a dash is pressed on the first tick only.
    pub fn hold(&mut self, seconds: f32, command: Command) -> Trace {
        let ticks = (seconds * self.variant.hz).round().max(1.0) as usize;
        let held = Command { jump: false, dash: false, ..command };
        Trace((0..ticks).map(|tick| self.tick(if tick == 0 { command } else { held })).collect())
    }

    pub fn walk(&mut self, seconds: f32, velocity: Vec3) -> Trace {
        self.hold(seconds, Command::walking(velocity))
    }

    pub fn wait(&mut self, seconds: f32) -> Trace {
        self.hold(seconds, Command::default())
    }

    pub fn jump(&mut self, seconds: f32, velocity: Vec3) -> Trace {
        self.hold(seconds, Command { jump: true, jump_held: true, ..Command::walking(velocity) })
    }
}

fn tag<T: Copy>(tags: &[(ColliderHandle, T)], handle: ColliderHandle) -> Option<T> {
    tags.iter().find(|tag| tag.0 == handle).map(|tag| tag.1)
}

pub struct Trace(pub Vec<Sample>);

impl Trace {
    pub fn end(&self) -> Vec3 {
        self.0[self.0.len() - 1].feet
    }

    pub fn most(&self) -> Vec3 {
        self.0.iter().fold(Vec3::NEG_INFINITY, |most, sample| most.max(sample.feet))
    }

    pub fn least(&self) -> Vec3 {
        self.0.iter().fold(Vec3::INFINITY, |least, sample| least.min(sample.feet))
    }

    pub fn spread(&self) -> Vec3 {
        self.most() - self.least()
    }

    pub fn travel(&self) -> f32 {
        self.0.windows(2).map(|pair| pair[0].feet.distance(pair[1].feet)).sum()
    }

    /// The modes in their order, each once for as long as it lasted.
    pub fn modes(&self) -> Vec<Mode> {
        self.0.chunk_by(|a, b| a.mode == b.mode).map(|same| same[0].mode).collect()
    }

    pub fn stayed_grounded(&self) -> bool {
        self.0.iter().all(|sample| sample.grounded)
    }

    pub fn count(&self, happened: impl Fn(&Outcome) -> bool) -> usize {
        self.0.iter().filter(|sample| happened(&sample.outcome)).count()
    }
}

/// Asserts that a number is within a distance of another. The last argument says in which case it is not.
macro_rules! assert_near {
    ($value:expr, $wanted:expr, $within:expr, $case:expr) => {{
        let (value, wanted, within): (f32, f32, f32) = ($value, $wanted, $within);
        let name = stringify!($value);
        assert!((value - wanted).abs() <= within, "{name} is {value}, not {wanted} ± {within}, in {:?}", $case);
    }};
}
pub(super) use assert_near;
