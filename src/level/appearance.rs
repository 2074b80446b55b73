//! How a moving body is drawn, and the models that bodies share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;
use parry3d::shape::Cuboid;

use super::animation::{Animation, ClipNames};
use super::error::{LoadError, ReadError};
use super::files::Files;
use super::formats::{self, ModelVolume, NamedNode, Reading};
use super::scene::MeshRef;
use super::{AssetSource, Mesh, Part, built_in, limits};

/// One metre along each side.
static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let (positions, triangles) = Cuboid::new(Vec3::splat(0.5)).to_trimesh();
    Arc::new(Mesh { parts: vec![Part { positions, triangles, ..Part::default() }] })
});

/// The models of walkers that name none. Most levels need them, and they never change.
static FIGURE: LazyLock<Arc<SharedModel>> = LazyLock::new(|| SharedModel::built_in(built_in::FIGURE));
static HORSE: LazyLock<Arc<SharedModel>> = LazyLock::new(|| SharedModel::built_in(built_in::HORSE));

/// How a body is drawn.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// Its model, or a unit cube. Bodies with the same model share this allocation.
    pub mesh: Arc<Mesh>,
    /// From the mesh's space to the body's.
    pub transform: Affine3A,
    /// The scene's `color`, in linear RGB.
    pub colour: Option<[f32; 3]>,
    /// If its model has parts that move, this is drawn in place of `mesh`.
    pub animation: Option<Arc<Animation>>,
}

impl Default for Appearance {
    fn default() -> Self {
        Self::tinted(None)
    }
}

impl Appearance {
    /// The mesh that goes to the graphics device.
    pub(crate) fn drawn_mesh(&self) -> &Mesh {
        self.animation.as_ref().map_or(&self.mesh, |animation| &animation.rig.mesh)
    }

    pub(super) fn tinted(colour: Option<[f32; 3]>) -> Self {
        Self { mesh: Arc::clone(&CUBE), transform: Affine3A::IDENTITY, colour, animation: None }
    }
}

/// A model that any number of bodies share.
pub(super) struct SharedModel {
    /// What is drawn.
    pub mesh: Arc<Mesh>,
    pub solid: Mesh,
    pub volumes: Vec<ModelVolume>,
    /// Around what is drawn and what is solid.
    pub bounds: Aabb,
    pub nodes: Vec<NamedNode>,
    /// With the clips that their names suggest.
    pub animation: Option<Arc<Animation>>,
}

/// What a model is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    /// A walker or a vehicle, which may have parts that move.
    Animated,
    Platform,
    Item,
}

impl SharedModel {
    pub fn read(
        source: &MeshRef,
        scene: &Path,
        files: &mut Files,
        purpose: Purpose,
        follows_names: bool,
    ) -> Result<Self, LoadError> {
        let reading = Reading { names: follows_names, rig: purpose == Purpose::Animated };
        let mut followed = if follows_names { Ok(()) } else { Err(formats::OLD_RECORDING) };
        let mut model = formats::load(source, scene, files, reading)?;
        if model.triangle_count() == 0 || (purpose == Purpose::Platform && model.solid.triangle_count() == 0) {
            followed = Err(formats::NOTHING_SOLID);
            model = formats::load(source, scene, files, Reading { names: false, ..reading })?;
        }
        files.note_names(source.path(), &model.named, followed);
        let bounds = Aabb::from_points(model.points());
        let animation = model.rig.and_then(|rig| {
            let warn = |error| files.warn_without(source.path(), "animation", &error);
            Animation::new(rig, &ClipNames::new()).map(Arc::new).map_err(warn).ok()
        });
        let formats::Model { drawn, solid, volumes, nodes, .. } = model;
        Ok(Self { mesh: Arc::new(drawn), solid, volumes, bounds, nodes, animation })
    }

    fn built_in(name: &str) -> Arc<Self> {
        let (source, mut files) = (MeshRef::Bare(name.into()), Files::new(AssetSource::BuiltIn));
        Arc::new(Self::read(&source, name.as_ref(), &mut files, Purpose::Animated, true).expect("it is built in"))
    }

    /// The model of a mount, or of another walker, that names none.
    pub fn standard(is_mount: bool) -> Arc<Self> {
        Arc::clone(if is_mount { &HORSE } else { &FIGURE })
    }
}

/// Reads each of a scene's models once.
pub(super) struct Models<'a> {
    pub scene: &'a Path,
    pub files: &'a mut Files,
    loaded: HashMap<(PathBuf, Purpose), Arc<SharedModel>>,
    /// For the walkers that name clips of their own.
    animations: HashMap<(*const Animation, ClipNames), Arc<Animation>>,
    follows_names: bool,
    triangles: u64,
}

impl<'a> Models<'a> {
    pub fn new(scene: &'a Path, files: &'a mut Files, follows_names: bool) -> Self {
        Self { scene, files, loaded: HashMap::new(), animations: HashMap::new(), follows_names, triangles: 0 }
    }

    pub fn get(&mut self, source: &MeshRef, purpose: Purpose) -> Result<Arc<SharedModel>, LoadError> {
        let key = (source.path().to_owned(), purpose);
        if let Some(model) = self.loaded.get(&key) {
            return Ok(Arc::clone(model));
        }
        let model = Arc::new(SharedModel::read(source, self.scene, self.files, purpose, self.follows_names)?);
        self.count(&model.mesh)?;
        self.loaded.insert(key, Arc::clone(&model));
        Ok(model)
    }

    /// The animation of `model`, with `clips` in place of those that were found by name.
    pub fn animation(&mut self, model: &SharedModel, clips: &ClipNames) -> Result<Option<Arc<Animation>>, ReadError> {
        if clips.is_empty() {
            return Ok(model.animation.clone());
        }
        let key = (model.animation.as_ref().map_or(std::ptr::null(), Arc::as_ptr), clips.clone());
        if !self.animations.contains_key(&key) {
            let rig = model.animation.as_ref().map(|animation| Arc::clone(&animation.rig)).unwrap_or_default();
            self.animations.insert(key.clone(), Arc::new(Animation::new(rig, clips)?));
        }
        Ok(self.animations.get(&key).cloned())
    }

    /// Counts one more copy of `mesh` toward the limit.
    pub fn count(&mut self, mesh: &Mesh) -> Result<(), LoadError> {
        self.triangles += mesh.triangle_count() as u64;
        limits::check_triangles(self.triangles).map_err(|error| error.in_file(self.scene))
    }
}
