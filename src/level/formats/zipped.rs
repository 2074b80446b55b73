//! A zip that holds one model, with its materials, buffers and textures.
//!
//! The zip itself is the level's file: it is what is watched, what a recording hashes and what a host sends.

use std::path::{Path, PathBuf};

use super::{Model, Reading, foreign};
use crate::level::archive::{UnpackError, Unpacker};
use crate::level::error::{LoadError, ReadError, quoted};
use crate::level::files::{Files, extension};
use crate::level::{MemoryFiles, limits};

/// Where one model comes in several formats, the first of these is read.
const FORMATS: [&str; 4] = ["glb", "gltf", "obj", "stl"];
/// The most names in a message.
const NAMES_SHOWN: usize = 4;

pub fn read(bytes: &[u8], zip: &Path, files: &mut Files, reading: Reading) -> Result<Model, LoadError> {
    let inner = unpack(bytes).map_err(|error| error.in_file(zip))?;
    let name = the_model(&inner).map_err(|error| error.in_file(zip))?;
    if let Some(scene) = names(&inner).find(|name| extension(name) == "toml") {
        files.warn(
            zip,
            &format!("only its model was read. If {} is a scene, unpack the zip and open that.", shown(scene)),
        );
    }
    // Under the zip's own path, so that a message about a file says where that is.
    let inner: MemoryFiles = inner.iter().map(|(name, bytes)| (zip.join(name), bytes.clone())).collect();
    let path = zip.join(name);
    let is_image = |name: &&Path| ["png", "jpg", "jpeg", "webp"].contains(&extension(name).as_str());
    // Download sites move a model's textures to a folder of their own.
    let images = names(&inner).find(is_image).and_then(Path::parent).map(Path::to_owned);
    let model = files
        .within(inner, images, |files| super::read(&files.read(&path, limits::MESH_BYTES)?, &path, files, reading));
    model.map_err(|error| error.in_file(path.to_string_lossy().replace(char::is_control, " ").as_ref()))
}

fn unpack(bytes: &[u8]) -> Result<MemoryFiles, ReadError> {
    if !bytes.starts_with(b"PK") {
        super::reject_other_formats(bytes)?;
    }
    let mut unpacker = Unpacker::with_room(limits::ZIP_BYTES);
    unpacker.add_zip(Path::new(""), bytes).map_err(|error| {
        let cause = match error {
            UnpackError::TooLarge => format!("it unpacks to more than {} MiB", limits::ZIP_BYTES >> 20),
            UnpackError::Zip(cause) => format!("it cannot be unpacked: {cause}"),
        };
        ReadError::new(cause, "Unpack it yourself, and open the model in it. If that fails, download it again.")
    })?;
    Ok(unpacker.files)
}

fn the_model(files: &MemoryFiles) -> Result<PathBuf, ReadError> {
    let of_format = |format| names(files).filter(move |name| extension(name) == format);
    let models: Vec<&Path> = FORMATS.into_iter().flat_map(of_format).collect();
    let Some(&first) = models.first() else { return Err(no_model(files)) };
    let is_another_format =
        |pair: &[&Path]| pair[0].file_stem() == pair[1].file_stem() && extension(pair[0]) != extension(pair[1]);
    if models.windows(2).all(is_another_format) {
        return Ok(first.into());
    }
    let remedy = match names(files).find(|name| extension(name) == "toml") {
        Some(scene) => format!("Unpack it, and open one of them or {}.", shown(scene)),
        None => "Unpack it, and open one of them.".into(),
    };
    Err(ReadError::new(format!("it holds {} models: {}", models.len(), list(&models)), remedy))
}

fn no_model(files: &MemoryFiles) -> ReadError {
    let all: Vec<&Path> = names(files).collect();
    let with_remedy = |name: &&Path| match extension(name).as_str() {
        "zip" | "toml" => Some((shown(name), "Open that.")),
        other => foreign::model_format(other).map(|(_, remedy)| (shown(name), remedy)),
    };
    let cause = "it holds no .glb, .gltf, .obj or .stl file";
    match all.iter().find_map(with_remedy) {
        Some((name, remedy)) => ReadError::new(format!("{cause}, but {name}"), format!("Unpack it. {remedy}")),
        None if all.is_empty() => ReadError::damaged("it holds no files"),
        None => ReadError::new(format!("{cause}, only {}", list(&all)), "Download or export the model as glTF."),
    }
}

fn names(files: &MemoryFiles) -> impl Iterator<Item = &Path> {
    files.iter().map(|(name, _)| Path::new(name))
}

fn shown(name: &Path) -> String {
    quoted(&name.to_string_lossy())
}

fn list(names: &[&Path]) -> String {
    let more = (names.len() > NAMES_SHOWN).then(|| "…".to_owned());
    names.iter().take(NAMES_SHOWN).map(|name| shown(name)).chain(more).collect::<Vec<_>>().join(", ")
}
