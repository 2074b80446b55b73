//! Gets at a glTF file's document and buffers, wherever they are stored.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::schema::{Document, item};
use crate::level::error::{Fault, quoted};
use crate::level::files::Files;
use crate::level::{limits, text};

/// The extensions that store vertices in a form that is not read here.
const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];

/// A document with its buffers.
pub struct Container<'a> {
    pub document: Document,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8], path: &Path, files: &mut Files) -> Result<Self, Fault> {
        let is_binary = bytes.starts_with(b"glTF");
        let (json, embedded) = if is_binary { split_glb(bytes)? } else { (bytes, None) };
        let document = parse(&text::decode(json), !is_binary)?;
        refuse_compression(&document)?;

        let mut buffers = Vec::new();
        let mut room = limits::MESH_BYTES;
        for buffer in &document.buffers {
            let bytes = match &buffer.uri {
                Some(uri) => Cow::Owned(read_buffer(uri, room, path, files)?),
                None => Cow::Borrowed(embedded.unwrap_or_default()),
            };
            room = room.saturating_sub(bytes.len() as u64);
            buffers.push(bytes);
        }
        Ok(Self { document, buffers })
    }

    /// The bytes of a buffer view, and their stride, which is 0 if they are packed.
    pub fn view(&self, index: usize) -> Result<(&[u8], usize), Fault> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let buffer = item(&self.buffers, view.buffer, "buffer")?;
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        let bytes =
            bytes.ok_or_else(|| Fault::damaged(format!("buffer view {index} runs past the end of its buffer")))?;
        Ok((bytes, view.byte_stride))
    }
}

/// The bytes in a `data:` URI, or `None` if it is another kind.
pub fn inline_data(uri: &str) -> Option<Result<Vec<u8>, Fault>> {
    let (header, data) = uri.strip_prefix("data:")?.split_once(',')?;
    let data: Cow<[u8]> = percent_decode_str(data).into();
    if !header.ends_with(";base64") {
        return Some(Ok(data.into_owned()));
    }
    let padding = data.iter().rev().take_while(|&&byte| byte == b'=').count();
    let decoded = STANDARD_NO_PAD.decode(&data[..data.len() - padding]);
    Some(decoded.map_err(|error| Fault::damaged(format!("its embedded data is not base64 ({error})"))))
}

/// The name of the file that a URI means. Some exporters do not escape it, so a `%` may be part of the name.
pub fn file_name<'a>(uri: &'a str, from: &Path, files: &Files) -> Cow<'a, str> {
    let uri = uri.strip_prefix("file://").unwrap_or(uri);
    let exists = |name: &str| files.search(from, name).is_ok_and(|path| path.exists());
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    if decoded != uri && !exists(&decoded) && exists(uri) { Cow::Borrowed(uri) } else { decoded }
}

fn read_buffer(uri: &str, limit: u64, path: &Path, files: &mut Files) -> Result<Vec<u8>, Fault> {
    inline_data(uri).unwrap_or_else(|| {
        let name = file_name(uri, path, files);
        files.search(path, &name).and_then(|found| files.read(&found, limit)).map_err(|fault| {
            let cause = format!("cannot use its buffer {}: {}", quoted(&name), fault.cause);
            Fault::new(cause, format!("{} A .glb export has everything in one file.", fault.remedy))
        })
    })
}

/// The JSON chunk of a GLB file, and its binary chunk if it has one.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(Fault::new(format!("it is glTF version {version}"), "Export it as glTF 2.0."));
    }
    if let Some(length) = word(8).filter(|&length| length > bytes.len()) {
        return Err(Fault::damaged(format!("it is cut off after {} of its {length} bytes", bytes.len())));
    }
    let json = chunk(12).ok_or_else(|| Fault::damaged("it is cut off before the end of its JSON chunk"))?;
    Ok((json, chunk(20 + json.len())))
}

fn parse(json: &str, has_lines: bool) -> Result<Document, Fault> {
    serde_json::from_str(json.trim_end_matches('\0')).map_err(|error| Fault {
        line: has_lines.then(|| error.line()),
        ..Fault::new(format!("it is not glTF 2.0: {}", quoted(&error.to_string())), "Export it again as glTF 2.0.")
    })
}

fn refuse_compression(document: &Document) -> Result<(), Fault> {
    let required = |extension: &str| document.extensions_required.iter().any(|name| name == extension);
    match COMPRESSIONS.iter().find(|(extension, _)| required(extension)) {
        Some((extension, name)) => Err(Fault::new(
            format!("its meshes are compressed with {name} ({extension}), which surefoot does not read"),
            "Export it again without compression: in Blender, import it and export with Data > Compression off.",
        )),
        None => Ok(()),
    }
}
