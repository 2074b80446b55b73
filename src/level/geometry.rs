//! The fixed world: a scene's meshes and boxes, placed, and turned into shapes.

use std::collections::{HashMap, HashSet};

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::Affine3A;
use parry3d::math::{Pose, Vec3};
use parry3d::shape::{Cuboid, SharedShape};

use super::error::{LoadError, ReadError};
use super::files::Files;
use super::formats::{self, Model, Reading};
use super::mesh::{Batches, Mesh, Part};
use super::scene::{BoxEntry, MeshEntry, SceneFile};
use super::{Solid, Surface, Up, Volume, advice, limits};

/// A triangle whose height is under this fraction of its longest side is a line, as far as `f32` can tell.
const THINNEST: f64 = 2.0 * f32::EPSILON as f64;
/// A triangle under this area, in square metres, is a point: about 0.01 mm across.
const SMALLEST_AREA: f64 = 5e-11;

/// How much geometry a level has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The triangles that are collided with. A box counts as 12.
    pub triangles: usize,
    /// The triangles that were left out for having no area.
    pub dropped: usize,
    /// The summed area of `triangles`, in square metres.
    pub area: f64,
}

#[derive(Default)]
pub(super) struct Geometry {
    pub drawn: Mesh,
    pub solids: Vec<Solid>,
    /// Those that names in the models ask for.
    pub volumes: Vec<Volume>,
    pub bounds: Option<Aabb>,
    pub summary: Summary,
    /// The place of the first empty glTF node that is named `spawn`.
    pub marked_spawn: Option<Vec3>,
}

impl Geometry {
    pub fn build(file: &SceneFile, files: &mut Files, follows_names: bool) -> Result<Self, LoadError> {
        let mut followed = if follows_names { Ok(()) } else { Err(formats::OLD_RECORDING) };
        let mut models = load_models(file, files, follows_names)?;
        let solid_models = || file.meshes.iter().zip(&models).filter(|(entry, _)| entry.solid).map(|(_, model)| model);
        let has_other_solids = !file.boxes.is_empty() || !file.scene.platforms.is_empty();
        let is_emptied = |model: &Model| model.solid.triangle_count() == 0;
        if !has_other_solids && solid_models().count() > 0 && solid_models().all(is_emptied) {
            followed = Err(formats::NOTHING_SOLID);
            models = load_models(file, files, false)?;
        }

        let mut geometry = Self::default();
        let (mut drawn, mut noted) = (Batches::default(), HashSet::new());
        for (entry, model) in file.meshes.iter().zip(models) {
            if entry.names && noted.insert(entry.file.path()) {
                files.note_names(entry.file.path(), &model.named, followed);
            }
            let mesh =
                geometry.add_model(entry, model, files).map_err(|error| entry.file.error_in(&file.path, error))?;
            mesh.parts.into_iter().filter(|_| entry.visible).for_each(|part| drawn.add(part));
        }
        for entry in &file.boxes {
            drawn.add(geometry.add_box(entry));
        }
        geometry.drawn = drawn.finish();
        Ok(geometry)
    }

    /// Adds a model's solid and its volumes, and returns what is drawn for it.
    fn add_model(&mut self, entry: &MeshEntry, model: Model, files: &mut Files) -> Result<Mesh, ReadError> {
        let transform = placement(entry);
        let marker = model.nodes.iter().find(|node| node.bounds.is_none() && node.name.eq_ignore_ascii_case("spawn"));
        let marked = marker.map(|node| transform.transform_point3(node.transform.translation.into()));
        self.marked_spawn = self.marked_spawn.or(marked);

        let [drawn, mut solid] = [model.drawn, model.solid].map(|mesh| mesh.transformed(&transform));
        drawn.points().chain(solid.points()).chain(marked).try_for_each(check_within_reach)?;
        for volume in &model.volumes {
            self.volumes.push(Volume::of_model(volume, transform, None, |text| files.warn(entry.file.path(), text))?);
        }
        if entry.solid && solid.triangle_count() > 0 {
            solid.parts.iter_mut().for_each(|part| self.drop_degenerate(part));
            let shape = solid.to_shape(|point| point).map_err(|_| {
                let remedy = "Check the objects' scale in the editor, and --scale.";
                ReadError::new("none of its triangles has any area", remedy)
            })?;
            self.add_solid(Pose::IDENTITY, shape, entry.surface);
        }
        Ok(drawn)
    }

    /// Adds a box's solid, and returns what is drawn for it.
    fn add_box(&mut self, entry: &BoxEntry) -> Part {
        let pose = entry.pose();
        let cuboid = Cuboid::new(entry.size / 2.0);
        let (corners, triangles) = cuboid.to_trimesh();
        let [x, y, z] = entry.size.as_dvec3().to_array();
        self.summary.triangles += triangles.len();
        self.summary.area += 2.0 * (x * y + y * z + z * x);
        self.add_solid(pose, SharedShape::new(cuboid), entry.surface);
        Part {
            // Colours go on the vertices, so that boxes of any colours are one batch.
            colours: entry.colour.map_or_else(Vec::new, |colour| vec![colour; corners.len()]),
            positions: corners.into_iter().map(|corner| pose * corner).collect(),
            triangles,
            ..Part::default()
        }
    }

    fn add_solid(&mut self, pose: Pose, shape: SharedShape, surface: Surface) {
        let aabb = shape.as_trimesh().map_or_else(|| shape.compute_aabb(&pose), |mesh| mesh.local_aabb());
        self.bounds = Some(self.bounds.map_or(aabb, |bounds| bounds.merged(&aabb)));
        self.solids.push(Solid { pose, shape, surface });
    }

    fn drop_degenerate(&mut self, part: &mut Part) {
        part.triangles.retain(|&[a, b, c]| {
            let corner = |index: u32| part.positions[index as usize].as_dvec3();
            let (ab, ac) = (corner(b) - corner(a), corner(c) - corner(a));
            let area = ab.cross(ac).length() / 2.0;
            let longest_squared = ab.length_squared().max(ac.length_squared()).max(ab.distance_squared(ac));
            let kept = area > SMALLEST_AREA && 2.0 * area > THINNEST * longest_squared;
            if kept {
                self.summary.triangles += 1;
                self.summary.area += area;
            } else {
                self.summary.dropped += 1;
            }
            kept
        });
    }
}

/// A model for each `[[mesh]]`. Each file is read once, and copied only when the whole scene is known to fit.
fn load_models(file: &SceneFile, files: &mut Files, follows_names: bool) -> Result<Vec<Model>, LoadError> {
    let (mut first_use, mut firsts) = (HashMap::new(), Vec::new());
    let mut models: Vec<Model> = Vec::new();
    let mut triangles = 0;
    for (index, entry) in file.meshes.iter().enumerate() {
        let reading = Reading { names: follows_names && entry.names, rig: false };
        let first = *first_use.entry((entry.file.path(), reading)).or_insert(index);
        firsts.push(first);
        models.push(if first == index {
            formats::load(&entry.file, &file.path, files, reading)?
        } else {
            Model::default()
        });
        triangles += models[first].triangle_count() as u64;
        limits::check_triangles(triangles).map_err(|error| error.in_file(&file.path))?;
    }
    for (index, first) in firsts.into_iter().enumerate().filter(|(index, first)| first != index) {
        let Model { drawn, solid, volumes, .. } = &models[first];
        models[index] =
            Model { drawn: drawn.clone(), solid: solid.clone(), volumes: volumes.clone(), ..Model::default() };
    }
    Ok(models)
}

fn placement(entry: &MeshEntry) -> Affine3A {
    // Written out, because the cosine of a quarter turn is not quite zero in `f32`.
    let axes = match entry.up.unwrap_or_default() {
        Up::Y => [Vec3::X, Vec3::Y, Vec3::Z],
        Up::Z => [Vec3::X, Vec3::NEG_Z, Vec3::Y],
    };
    let [x, y, z] = axes.map(|axis| (axis * entry.scale.unwrap_or(1.0)).into());
    Affine3A::from_cols(x, y, z, entry.position.into())
}

fn check_within_reach(point: Vec3) -> Result<(), ReadError> {
    if point.abs().cmple(Vec3::splat(limits::COORDINATE as f32)).all() {
        return Ok(());
    }
    Err(ReadError::new(
        format!("it has a point at {point}, and the limit is {} km from the origin", limits::COORDINATE / 1000.0),
        format!("Move the level to the origin, or pass {}.", advice::SCALES),
    ))
}
