//! What a mesh file holds, sorted into what is drawn, what is solid and what is a volume.

use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;
use parry3d::transformation::try_convex_hull;

use super::names::Usage;
use crate::level::animation::Rig;
use crate::level::material::Alpha;
use crate::level::mesh::Batches;
use crate::level::{Material, Mesh, Part, VolumeKind};

/// What water looks like if its file does not make it see-through: its linear colour, if it has none, and its opacity.
const WATER: ([f32; 3], f32) = ([0.1, 0.45, 0.6], 0.45);

/// In the file's own units and axes.
#[derive(Clone, Default)]
pub struct Model {
    pub drawn: Mesh,
    /// It has positions and triangles only.
    pub solid: Mesh,
    pub volumes: Vec<ModelVolume>,
    /// The objects whose names say something, whether that was followed or not.
    pub named: Vec<(String, Usage)>,
    /// The nodes of a glTF file that have names.
    pub nodes: Vec<NamedNode>,
    pub rig: Option<Arc<Rig>>,
}

#[derive(Clone)]
pub struct NamedNode {
    pub name: String,
    /// From the node's space to the model's.
    pub transform: Affine3A,
    /// The box around the node's own mesh, in the model's space, if it has one.
    pub bounds: Option<Aabb>,
}

#[derive(Clone)]
pub struct ModelVolume {
    pub name: String,
    pub kind: VolumeKind,
    /// The box around the object, in its own space.
    pub bounds: Aabb,
    /// From that space to the model's.
    pub transform: Affine3A,
}

/// How a file is read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Reading {
    /// Whether what the names of objects say is followed.
    pub names: bool,
    /// Whether the skeleton and the clips are wanted.
    pub rig: bool,
}

impl Model {
    /// One that is all drawn, and all solid.
    pub fn plain(mesh: Mesh) -> Self {
        Self { solid: Mesh { parts: mesh.parts.iter().map(Part::bare).collect() }, drawn: mesh, ..Self::default() }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.drawn.points().chain(self.solid.points())
    }

    /// What it counts as toward the limit.
    pub fn triangle_count(&self) -> usize {
        self.drawn.triangle_count().max(self.solid.triangle_count())
    }
}

/// One mesh of a file, at one place.
pub struct Object<'a> {
    pub name: &'a str,
    pub usage: Usage,
    /// False if the file hides it. That does not change what is solid.
    pub is_visible: bool,
    pub mesh: Mesh,
    /// From its space to the model's.
    pub transform: Affine3A,
}

/// Sorts objects into a model.
#[derive(Default)]
pub struct Sorter {
    drawn: Batches,
    solid: Batches,
    volumes: Vec<ModelVolume>,
}

impl Sorter {
    /// Returns the box around the object, in the model's space.
    pub fn add(&mut self, Object { name, usage, is_visible, mesh, transform }: Object) -> Option<Aabb> {
        if let (Usage::Volume(kind), Some(bounds)) = (usage, mesh.bounds()) {
            self.volumes.push(ModelVolume { name: name.into(), kind, bounds, transform });
        }
        let mesh = mesh.transformed(&transform);
        match (usage == Usage::HullOnly).then(|| hull(&mesh)).flatten() {
            Some(hull) => self.solid.add_bare(&hull),
            None if matches!(usage, Usage::DrawnAndSolid | Usage::SolidOnly | Usage::HullOnly) => {
                mesh.parts.iter().for_each(|part| self.solid.add_bare(part));
            }
            None => {}
        }
        let bounds = mesh.bounds();
        for mut part in mesh.parts.into_iter().filter(|_| is_visible && usage.is_drawn()) {
            if usage == Usage::Volume(VolumeKind::Water) && part.material.alpha != Alpha::Blend {
                let colour = part.material.colour.or(Some(WATER.0));
                part.material = Material { colour, alpha: Alpha::Blend, ..part.material };
                part.opacities = vec![WATER.1; part.positions.len()];
            }
            self.drawn.add(part);
        }
        bounds
    }

    /// Adds what has been sorted to `model`.
    pub fn finish(self, mut model: Model) -> Model {
        model.drawn.parts.extend(self.drawn.finish().parts);
        model.solid.parts.extend(self.solid.finish().parts);
        Model { volumes: self.volumes, ..model }
    }
}

/// `None` for a mesh that is too flat or too damaged to have one. It is then solid as it is.
fn hull(mesh: &Mesh) -> Option<Part> {
    let points: Vec<Vec3> = mesh.points().map(|point| point.is_finite().then_some(point)).collect::<Option<_>>()?;
    let (positions, triangles) = std::panic::catch_unwind(|| try_convex_hull(&points)).ok()?.ok()?;
    (!triangles.is_empty()).then(|| Part { positions, triangles, ..Part::default() })
}
