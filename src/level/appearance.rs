//! How a moving body is drawn, and the models that bodies share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;
use parry3d::shape::Cuboid;

use super::error::LoadError;
use super::files::Files;
use super::formats::{self, NamedNode};
use super::scene::MeshRef;
use super::{AssetSource, Mesh, Part, limits};

/// One metre along each side.
static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let (positions, triangles) = Cuboid::new(Vec3::splat(0.5)).to_trimesh();
    Arc::new(Mesh { parts: vec![Part { positions, triangles, ..Part::default() }] })
});

/// How a body is drawn.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// Its model, or a unit cube. Bodies with the same model share this allocation.
    pub mesh: Arc<Mesh>,
    /// From the mesh's space to the body's.
    pub transform: Affine3A,
    /// The scene's `color`, in linear RGB.
    pub colour: Option<[f32; 3]>,
}

impl Default for Appearance {
    fn default() -> Self {
        Self::tinted(None)
    }
}

impl Appearance {
    /// `mesh` as it is.
    pub(crate) fn of(mesh: Mesh) -> Self {
        Self { mesh: Arc::new(mesh), transform: Affine3A::IDENTITY, colour: None }
    }

    pub(super) fn tinted(colour: Option<[f32; 3]>) -> Self {
        Self { mesh: Arc::clone(&CUBE), transform: Affine3A::IDENTITY, colour }
    }
}

/// A model that any number of bodies share.
pub(super) struct SharedModel {
    pub mesh: Arc<Mesh>,
    pub bounds: Aabb,
    pub nodes: Vec<NamedNode>,
}

/// Reads each of a scene's models once.
pub(super) struct Models<'a> {
    pub scene: &'a Path,
    pub files: &'a mut Files,
    /// The key is whether the model is built in, and its path.
    loaded: HashMap<(bool, PathBuf), Rc<SharedModel>>,
    triangles: u64,
}

impl<'a> Models<'a> {
    pub fn new(scene: &'a Path, files: &'a mut Files) -> Self {
        Self { scene, files, loaded: HashMap::new(), triangles: 0 }
    }

    /// The model that the scene names or, for a bare path, the built-in one.
    pub fn get(&mut self, source: &MeshRef) -> Result<Rc<SharedModel>, LoadError> {
        let is_built_in = matches!(source, MeshRef::Bare(_));
        let key = (is_built_in, source.path().to_owned());
        if let Some(model) = self.loaded.get(&key) {
            return Ok(Rc::clone(model));
        }
        let files = if is_built_in { &mut Files::new(AssetSource::BuiltIn) } else { &mut *self.files };
        let formats::Model { mesh, nodes } = formats::load(source, self.scene, files)?;
        self.count(&mesh)?;
        let bounds = mesh.bounds().unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO));
        let model = Rc::new(SharedModel { mesh: Arc::new(mesh), bounds, nodes });
        self.loaded.insert(key, Rc::clone(&model));
        Ok(model)
    }

    /// Counts one more copy of `mesh` toward the limit.
    pub fn count(&mut self, mesh: &Mesh) -> Result<(), LoadError> {
        self.triangles += mesh.triangle_count() as u64;
        limits::check_triangles(self.triangles).map_err(|error| error.in_file(self.scene))
    }
}
