//! glTF 2.0, as text or as GLB.
//!
//! Crates parse the JSON and decode Draco and meshopt. The accessors are read here because the `gltf` crate refuses
//! files that require those extensions, and panics on some damaged ones; and because a file's triangles must be
//! counted before any array is copied.

mod accessor;
#[cfg(test)]
mod compression_tests;
mod container;
mod draco;
mod json;
mod materials;
mod meshopt;
mod nodes;
mod primitive;
mod schema;
#[cfg(test)]
mod tests;
mod unpacking;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use parry3d::bounding_volume::BoundingVolume;

use super::{Model, NamedNode};
use crate::level::error::ReadError;
use crate::level::files::Files;
use crate::level::mesh::Batches;
use crate::level::{Mesh, limits};
use container::Container;
use nodes::{Instances, Placed};
use primitive::Primitive;

pub fn read(bytes: &[u8], path: &Path, files: &mut Files) -> Result<Model, ReadError> {
    let container = Container::open(bytes, path, files)?;
    let placed = nodes::place(&container.document)?;
    let shapes = open_shapes(&placed, &container)?;
    let infos = materials::read(&container, path, files);

    let mut slots = Vec::new();
    let mut meshes = BTreeMap::new();
    for (index, shape) in shapes.into_iter().filter(|(_, shape)| shape.triangles > 0) {
        let parts = shape.primitives.iter().map(|primitive| primitive.read(&infos, &container, &mut slots));
        meshes.insert(index, Mesh { parts: parts.collect::<Result<_, _>>()? });
    }

    let mut batches = Batches::default();
    let mut nodes = Vec::new();
    for place in placed.iter().flatten() {
        let mut bounds = None;
        if let Some(mesh) = place.node.mesh.and_then(|index| meshes.get(&index)) {
            let instances = Instances::of(place, &placed, &container)?;
            for index in 0..instances.count() {
                let instance = mesh.clone().transformed(&instances.transform(index));
                bounds = instance.bounds().into_iter().chain(bounds).reduce(|a, b| a.merged(&b));
                instance.parts.into_iter().filter(|_| !place.hidden).for_each(|part| batches.add(part));
            }
        }
        nodes.extend(place.node.name.clone().map(|name| NamedNode { name, transform: place.transform, bounds }));
    }
    Ok(Model { mesh: batches.finish(), nodes })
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
