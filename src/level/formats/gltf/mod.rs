//! glTF 2.0, as text or as GLB.
//!
//! Crates parse the JSON and decode Draco and meshopt. The accessors are read here because the `gltf` crate refuses
//! files that require those extensions, and panics on some damaged ones; and because a file's triangles must be
//! counted before any array is copied.

mod accessor;
mod clips;
#[cfg(test)]
mod compression_tests;
mod container;
mod draco;
mod json;
mod materials;
mod meshopt;
mod nodes;
mod primitive;
mod rig;
mod schema;
#[cfg(test)]
mod tests;
mod unpacking;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use parry3d::bounding_volume::BoundingVolume;

use super::model::{Model, NamedNode, Object, Reading, Sorter};
use crate::level::animation::Rig;
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;
use crate::level::{Mesh, limits};
use container::Container;
use nodes::{Instances, Placed};
use primitive::Primitive;

/// The extensions that are read, or that change only what is not drawn here anyway, such as lights.
const KNOWN_EXTENSIONS: [&str; 11] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

pub fn read(bytes: &[u8], path: &Path, files: &mut Files, reading: Reading) -> Result<Model, ReadError> {
    let container = Container::open(bytes, path, files)?;
    for name in container.document.extensions_required.iter().filter(|name| !KNOWN_EXTENSIONS.contains(&name.as_str()))
    {
        let remedy = "Parts of it may be missing or wrong: export it without that extension.";
        files.warn(path, &format!("it needs the extension {}, which surefoot does not read. {remedy}", quoted(name)));
    }
    let placed = nodes::place(&container.document)?;
    let shapes = open_shapes(&placed, &container)?;
    let infos = materials::read(&container, path, files);

    let read_meshes = |with_skin| {
        let (mut meshes, mut slots) = (BTreeMap::new(), Vec::new());
        for (&index, shape) in shapes.iter().filter(|(_, shape)| shape.triangles > 0) {
            let parts = shape.primitives.iter().map(|it| it.read(&infos, &container, &mut slots, with_skin));
            meshes.insert(index, Mesh { parts: parts.collect::<Result<_, ReadError>>()? });
        }
        Ok::<_, ReadError>(meshes)
    };
    let meshes = read_meshes(false)?;

    let (mut model, mut sorter) = (Model::default(), Sorter::default());
    let mut named = HashSet::new();
    for place in placed.iter().flatten() {
        let mut bounds = None;
        if let Some(mesh) = place.node.mesh.and_then(|index| meshes.get(&index)) {
            let (instances, is_visible) = (Instances::of(place, &placed, &container)?, place.is_visible);
            let (name, usage) = place.usage_if(reading.names);
            for transform in (0..instances.count()).map(|index| instances.transform(index)) {
                let added = sorter.add(Object { name, usage, is_visible, mesh: mesh.clone(), transform });
                bounds = added.into_iter().chain(bounds).reduce(|a, b| a.merged(&b));
            }
            model.named.extend(place.usage.filter(|&(name, _)| named.insert(name)).map(|(name, it)| (name.into(), it)));
        }
        model.nodes.extend(place.node.name.clone().map(|name| NamedNode { name, transform: place.transform, bounds }));
    }
    if reading.rig && rig::is_rigged(&container) {
        match read_meshes(true).and_then(|meshes| rig::read(&container, &placed, &meshes, reading.names)) {
            Ok((rig, joint_of)) => {
                model.rig = Some(Arc::new(Rig { clips: clips::read(&container, &joint_of, path, files), ..rig }));
            }
            Err(error) => files.warn_without(path, "animation", &error),
        }
    }
    Ok(sorter.finish(model))
}

/// Whether the file has a skin or clips. It reads no triangle.
pub fn is_animated(path: &Path, files: &mut Files) -> bool {
    let Ok(bytes) = files.read(path, limits::MESH_BYTES) else { return false };
    Container::open(&bytes, path, files)
        .is_ok_and(|it| !it.document.skins.is_empty() || !it.document.animations.is_empty())
}

/// A mesh that has been checked but not yet read.
struct Shape<'a> {
    primitives: Vec<Primitive<'a>>,
    triangles: u64,
}

/// The meshes in use, by index. All instances are counted first, because a small file can describe billions.
fn open_shapes<'a>(
    placed: &[Option<Placed>],
    container: &'a Container,
) -> Result<BTreeMap<usize, Shape<'a>>, ReadError> {
    let mut shapes = BTreeMap::new();
    let mut total = 0_u64;
    for place in placed.iter().flatten() {
        let Some(index) = place.node.mesh else { continue };
        let shape = match shapes.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(open_shape(index, container)?),
        };
        let copies = Instances::of(place, placed, container)?.count().max(1);
        total = total.saturating_add(shape.triangles.saturating_mul(copies as u64));
        limits::check_triangles(total)?;
    }
    Ok(shapes)
}

fn open_shape<'a>(index: usize, container: &'a Container) -> Result<Shape<'a>, ReadError> {
    let mut shape = Shape { primitives: Vec::new(), triangles: 0 };
    for source in &schema::item(&container.document.meshes, index, "mesh")?.primitives {
        if let Some(primitive) = Primitive::open(source, container)?.filter(|it| it.triangle_count() > 0) {
            shape.triangles += primitive.triangle_count() as u64;
            limits::check_triangles(shape.triangles)?;
            shape.primitives.push(primitive);
        }
    }
    Ok(shape)
}
