//! Mesh files.

mod foreign;
mod gltf;
mod model;
mod mtl;
mod names;
#[cfg(test)]
mod names_tests;
mod obj;
mod polygon;
mod stl;
#[cfg(test)]
mod tests;
mod zipped;
#[cfg(test)]
mod zipped_tests;

use std::path::Path;
use std::sync::Arc;

use parry3d::math::Vec3;

use super::error::{LoadError, ReadError, quoted};
use super::files::{self, Files};
use super::scene::MeshRef;
use super::{Mesh, assets, built_in, limits, text};
pub use gltf::is_animated;
pub use model::{Model, ModelVolume, NamedNode, Reading};
pub use names::Usage;

/// Why names may be ignored.
pub const OLD_RECORDING: &str = "a recording of format 1 or 2 was made without them";
pub const NOTHING_SOLID: &str = "nothing solid would remain";

/// Reads the mesh file that `scene` asks for. It has at least one triangle, though its name may leave that out, and
/// every vertex is finite.
pub fn load(source: &MeshRef, scene: &Path, files: &mut Files, reading: Reading) -> Result<Model, LoadError> {
    let in_scene = |error| source.error_in(scene, error);
    let path = match source {
        MeshRef::Bare(path) => path.clone(),
        MeshRef::Named { name, .. } => files.resolve(scene, name).map_err(in_scene)?,
    };
    let bytes = files.read(&path, limits::MESH_BYTES).map_err(in_scene)?;
    if files::extension(&path) == "zip" {
        return zipped::read(&bytes, &path, files, reading);
    }
    let mut model = read(&bytes, &path, files, reading).map_err(|error| error.in_file(&path))?;
    if files.source.is_built_in() && built_in::is_modelled_as_solids(&path) {
        let rig = model.rig.as_mut().and_then(Arc::get_mut).map(|rig| &mut rig.mesh);
        rig.into_iter().chain([&mut model.drawn]).for_each(Mesh::make_one_sided);
    }
    Ok(model)
}

fn read(bytes: &[u8], path: &Path, files: &mut Files, reading: Reading) -> Result<Model, ReadError> {
    foreign::reject(path, files)?;
    reject_other_formats(bytes)?;
    let model = match files::extension(path).as_str() {
        "obj" => obj::read(&text::with_plain_spaces(text::decode(bytes)), path, files, reading)?,
        "stl" => Model::plain(stl::read(bytes)?),
        "gltf" | "glb" => gltf::read(bytes, path, files, reading)?,
        "txt" => {
            return Err(ReadError::new("its name ends in `.txt`, which says nothing of its format", assets::DROP_TXT));
        }
        _ => {
            return Err(ReadError::new(
                "surefoot does not read this kind of file",
                "Export it as .glb, which Blender can do for most formats. Also read: .gltf, .obj, .stl, .toml scenes.",
            ));
        }
    };
    if model.triangle_count() == 0 && model.named.is_empty() {
        return Err(ReadError::new(
            "it has no faces",
            "Export it again as a mesh, with the objects selected and visible.",
        ));
    }
    if let Some(point) = model.points().find(|point| !point.is_finite()) {
        return Err(ReadError::damaged(format!("it has a vertex at {point}")));
    }
    Ok(model)
}

/// Recognises the web page, archive or empty file that a failed download or export leaves under a level's name.
pub fn reject_other_formats(bytes: &[u8]) -> Result<(), ReadError> {
    let start = bytes.trim_ascii_start();
    let begins = |mark: &[u8]| start.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    if bytes.is_empty() {
        Err(ReadError::damaged("it is empty"))
    } else if begins(b"<!doctype html") || begins(b"<html") {
        Err(ReadError::new("it is a web page, not a level", "Download the raw file, not the page that shows it."))
    } else if begins(b"{\\rtf") {
        Err(ReadError::new("it is rich text (RTF)", "Save it as plain text."))
    } else if [&b"PK\x03\x04"[..], b"\x1f\x8b\x08", b"7z\xbc\xaf", b"Rar!\x1a"].into_iter().any(begins) {
        Err(ReadError::new("it is a compressed archive", "Unpack it, and open the model inside, if it has one."))
    } else {
        Ok(())
    }
}

/// Reads a vertex from the next three words of a line of text.
fn vertex<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec3, ReadError> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| ReadError::damaged("a vertex has fewer than three coordinates"))?;
        text::number(word).ok_or_else(|| ReadError::damaged(format!("{} is not a finite number", quoted(word))))
    };
    Ok(Vec3::new(coordinate()?, coordinate()?, coordinate()?))
}
