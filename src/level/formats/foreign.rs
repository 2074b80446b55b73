//! What to tell someone who opens a kind of file that is not read.

use std::path::Path;

use crate::level::error::{ReadError, quoted};
use crate::level::files::{Files, extension};

const BLENDER: &str = "Import it into Blender, and export it as .glb.";

/// What a model with this extension is, and how to get one that is read.
pub fn model_format(extension: &str) -> Option<(&'static str, &'static str)> {
    Some(match extension {
        "map" | "vmf" | "vmap" | "rmf" | "jmf" => (
            "a map editor's own file, which holds brushes and no triangles",
            "Export it as OBJ from the editor: in TrenchBroom, File > Export > Wavefront OBJ.",
        ),
        "bsp" => ("a compiled map", "Export the map as OBJ from its editor, or convert it to OBJ with a BSP tool."),
        "vox" => ("a voxel editor's own file", "Export it as OBJ from the editor."),
        "blend" => ("Blender's own file", "Open it in Blender, and choose File > Export > glTF 2.0."),
        "usdz" | "usd" | "usda" | "usdc" => ("a USD file", BLENDER),
        "fbx" => ("an FBX file", BLENDER),
        "3mf" => ("a 3MF file", "Export it as .stl or .obj from the program that made it, or from a slicer."),
        _ => return None,
    })
}

/// Refuses a file whose name says what it is. Some of these are zips inside, but hold nothing that could be read.
pub fn reject(path: &Path, files: &Files) -> Result<(), ReadError> {
    let extension = extension(path);
    if let Some((what, remedy)) = model_format(&extension) {
        return Err(ReadError::new(format!("it is {what}. surefoot does not read those"), remedy));
    }
    let (cause, owner) = match extension.as_str() {
        "mtl" => ("it holds only the materials of an OBJ model", "obj"),
        "bin" => ("it holds only the buffers of a glTF model", "gltf"),
        _ => return Ok(()),
    };
    let model = path.with_extension(owner);
    let remedy = match model.file_name().filter(|_| files.source.is_file(&model)) {
        Some(name) => format!("Open {}, which is beside it.", quoted(&name.to_string_lossy())),
        None => format!("Open the .{owner} file that came with it, and keep the two in one folder."),
    };
    Err(ReadError::new(cause, remedy))
}
