//! Gets at a glTF file's document and buffers, wherever they are stored.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::schema::{Document, item};
use super::unpacking::UnpackBudget;
use super::{json, meshopt};
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;
use crate::level::{limits, text};

/// A document with its buffers.
pub struct Container<'a> {
    pub document: Document,
    pub budget: UnpackBudget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// One for each buffer view. A compressed view is unpacked when it is first used, so normals and animation never are.
    unpacked: Vec<OnceCell<Result<Vec<u8>, ReadError>>>,
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8], path: &Path, files: &mut Files) -> Result<Self, ReadError> {
        let is_binary = bytes.starts_with(b"glTF");
        let (json, embedded) = if is_binary { split_glb(bytes)? } else { (bytes, None) };
        let document = json::parse(&text::decode(json), !is_binary)?;

        let mut buffers = Vec::new();
        let mut budget = limits::MESH_BYTES;
        for buffer in &document.buffers {
            let bytes = match &buffer.uri {
                // An uncompressed copy, for readers that lack meshopt. It is often left behind.
                _ if buffer.extensions.meshopt.fallback => Cow::default(),
                Some(uri) => Cow::Owned(read_buffer(uri, budget, path, files)?),
                None => Cow::Borrowed(embedded.unwrap_or_default()),
            };
            budget = budget.saturating_sub(bytes.len() as u64);
            buffers.push(bytes);
        }
        let unpacked = vec![OnceCell::new(); document.buffer_views.len()];
        Ok(Self { document, budget: UnpackBudget::new(), buffers, unpacked })
    }

    /// The bytes of a buffer view, and their stride, which is 0 if they are packed.
    pub fn view(&self, index: usize) -> Result<(&[u8], usize), ReadError> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let stored = |buffer, offset: usize, length| {
            let bytes = item(&self.buffers, buffer, "buffer")?.get(offset..).and_then(|rest| rest.get(..length));
            bytes.ok_or_else(|| ReadError::damaged(format!("buffer view {index} runs past the end of its buffer")))
        };
        let Some(packed) = &view.extensions.meshopt else {
            return Ok((stored(view.buffer, view.byte_offset, view.byte_length)?, view.byte_stride));
        };
        let stream = stored(packed.buffer, packed.byte_offset, packed.byte_length)?;
        let bytes = self.unpacked[index].get_or_init(|| meshopt::decode(packed, stream, &self.budget));
        Ok((bytes.as_ref().map_err(ReadError::clone)?, view.byte_stride))
    }
}

/// The bytes in a `data:` URI, or `None` if it is another kind.
pub fn inline_data(uri: &str) -> Option<Result<Vec<u8>, ReadError>> {
    let (header, data) = uri.strip_prefix("data:")?.split_once(',')?;
    let data: Cow<[u8]> = percent_decode_str(data).into();
    if !header.ends_with(";base64") {
        return Some(Ok(data.into_owned()));
    }
    let padding = data.iter().rev().take_while(|&&byte| byte == b'=').count();
    let decoded = STANDARD_NO_PAD.decode(&data[..data.len() - padding]);
    Some(decoded.map_err(|error| ReadError::damaged(format!("its embedded data is not base64 ({error})"))))
}

/// The name of the file that a URI means. Some exporters do not escape it, so a `%` may be part of the name.
pub fn file_name<'a>(uri: &'a str, from: &Path, files: &Files) -> Cow<'a, str> {
    // With two slashes and not three, what follows is the name of a host.
    let uri = uri.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(uri);
    let exists = |name: &str| files.search(from, name).is_ok_and(|path| files.source.exists(&path));
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    if decoded != uri && !exists(&decoded) && exists(uri) { Cow::Borrowed(uri) } else { decoded }
}

fn read_buffer(uri: &str, limit: u64, path: &Path, files: &mut Files) -> Result<Vec<u8>, ReadError> {
    inline_data(uri).unwrap_or_else(|| {
        let name = file_name(uri, path, files);
        files.search(path, &name).and_then(|found| files.read(&found, limit)).map_err(|error| {
            let cause = format!("cannot use its buffer {}: {}", quoted(&name), error.cause);
            ReadError::new(cause, format!("{} A .glb export has everything in one file.", error.remedy))
        })
    })
}

/// The JSON chunk of a GLB file, and its binary chunk if it has one.
pub fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), ReadError> {
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(ReadError::new(format!("it is glTF version {version}"), "Export it as glTF 2.0."));
    }
    if let Some(length) = word(8).filter(|&length| length > bytes.len()) {
        return Err(ReadError::damaged(format!("it is cut off after {} of its {length} bytes", bytes.len())));
    }
    let json = chunk(12).ok_or_else(|| ReadError::damaged("it is cut off before the end of its JSON chunk"))?;
    Ok((json, chunk(20 + json.len())))
}
