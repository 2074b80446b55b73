//! Jolt's `CharacterVirtual`, moved with `ExtendedUpdate`.

use anyhow::{Result, bail};
use oxijolt::{
    BodySettings, CharacterId, CharacterSettings, ExtendedUpdateSettings, GroundState, MeshSettings, PhysicsWorld,
    Quat, QueryFilter, RVec3, Shape, WorldSettings,
};
use surefoot::controller::{Command, Settings};
use surefoot::parry3d::math::Vec3;
use surefoot::parry3d::shape::TypedShape;
use surefoot::rapier3d::prelude::Collider;

use super::Contender;
use crate::plan::TICK_SECONDS;
use crate::worlds::World;

/// A character on the ground that rises more slowly than this has not just jumped, in m/s.
const SETTLED: f32 = 0.1;

pub struct Jolt {
    physics: PhysicsWorld,
    /// The place in our world that is the origin of Jolt's. The binding refuses coordinates beyond 5 km.
    origin: Vec3,
    settings: Settings,
    character: CharacterSettings<'static>,
    update: ExtendedUpdateSettings,
    characters: Vec<CharacterId>,
}

impl Jolt {
    pub fn new(world: &World) -> Result<Self> {
        let (settings, origin) = (Settings::default(), world.spawn.unwrap_or_default());
        let colliders = &world.physics.colliders;
        let limits = WorldSettings::default().single_threaded().max_bodies(colliders.len().try_into()?);
        let mut physics = PhysicsWorld::new(limits)?;
        for (_, collider) in colliders.iter() {
            let (shape, body) = convert(collider, origin, settings.height)?;
            physics.create_body(&shape, &body)?;
        }
        physics.optimize_broad_phase();

        let character = CharacterSettings::humanoid(settings.height, settings.radius)?
            .supporting_volume(vector(Vec3::Y), -settings.radius)
            .max_slope_angle(settings.max_slope.to_radians())
            .enhanced_internal_edge_removal(true);
        let update = ExtendedUpdateSettings::default()
            .walk_stairs_step_up(vector(Vec3::Y * settings.step_height))
            .stick_to_floor_step_down(vector(Vec3::NEG_Y * settings.step_height));
        Ok(Self { physics, origin, settings, character, update, characters: Vec::new() })
    }

    fn spawn(&mut self, feet: Vec3) -> Result<CharacterId> {
        let id = self.physics.create_character(&self.character, place(feet - self.origin), Quat::IDENTITY)?;
        self.physics.refresh_character_contacts(id, &QueryFilter::new())?;
        Ok(id)
    }
}

impl Contender for Jolt {
    fn start(&mut self, places: &[Vec3]) -> Result<()> {
        for id in self.characters.drain(..) {
            self.physics.remove_character(id)?;
        }
        self.characters = places.iter().map(|&feet| self.spawn(feet)).collect::<Result<_>>()?;
        Ok(())
    }

    fn put_back(&mut self, character: usize, feet: Vec3) -> Result<()> {
        self.physics.remove_character(self.characters[character])?;
        self.characters[character] = self.spawn(feet)?;
        Ok(())
    }

    fn tick(&mut self, commands: &[Command]) -> Result<()> {
        let (gravity, filter) = (Vec3::NEG_Y * self.settings.gravity, QueryFilter::new());
        for (&id, command) in self.characters.iter().zip(commands) {
            // Jolt leaves gravity and jumping to its caller.
            let character = self.physics.character(id)?;
            let mut rise = character.linear_velocity().y;
            if character.ground_state() == GroundState::OnGround && rise < SETTLED {
                rise = if command.jump { self.settings.jump_speed } else { 0.0 };
            }
            let velocity = command.walk.with_y(rise) + gravity * TICK_SECONDS;
            self.physics.character_mut(id)?.set_linear_velocity(vector(velocity))?;
            self.physics.update_character(id, TICK_SECONDS, vector(gravity), &self.update, &filter)?;
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> Result<(Vec3, bool)> {
        let character = self.physics.character(self.characters[character])?;
        let RVec3 { x, y, z } = character.position();
        Ok((self.origin + Vec3::new(x, y, z), character.ground_state() == GroundState::OnGround))
    }
}

/// The same shape and place for Jolt. `largest_character` is in metres: the binding drops triangles too thin for it.
fn convert(collider: &Collider, origin: Vec3, largest_character: f32) -> Result<(Shape, BodySettings)> {
    let (pose, body) = (*collider.position(), BodySettings::new_static());
    match collider.shape().as_typed_shape() {
        TypedShape::TriMesh(mesh) => {
            let vertices: Vec<_> = mesh.vertices().iter().map(|&vertex| vector(pose * vertex - origin)).collect();
            let settings = MeshSettings::default().max_convex_extent(largest_character);
            Ok((Shape::new_mesh_with_settings(&vertices, mesh.indices(), &settings)?.0, body))
        }
        TypedShape::Cuboid(cuboid) => {
            let [x, y, z, w] = pose.rotation.to_array();
            let body = body.position(place(pose.translation - origin)).rotation(Quat::from_xyzw(x, y, z, w));
            Ok((Shape::new_box(vector(cuboid.half_extents))?, body))
        }
        _ => bail!("only meshes and boxes can be given to Jolt"),
    }
}

fn vector(Vec3 { x, y, z }: Vec3) -> oxijolt::Vec3 {
    oxijolt::Vec3::new(x, y, z)
}

fn place(Vec3 { x, y, z }: Vec3) -> RVec3 {
    RVec3::new(x, y, z)
}
