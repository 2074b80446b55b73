//! STL, binary and text.
//!
//! Not read with `stl_io`, which takes a binary file whose comment starts with `solid ` for text, stops after the first
//! solid, and gives no line numbers.

use parry3d::math::Vec3;

use super::polygon::Triangulator;
use crate::level::error::ReadError;
use crate::level::{Mesh, Part, limits, text};

/// A comment of 80 bytes, then the number of facets.
const HEADER_BYTES: usize = 84;
/// A normal and three vertices, then two spare bytes.
const FACET_BYTES: usize = 50;

pub fn read(bytes: &[u8]) -> Result<Mesh, ReadError> {
    // Many binary files start with `solid` as text files do, so the length decides first.
    let declared = bytes.first_chunk::<HEADER_BYTES>().and_then(|header| header.last_chunk());
    let declared = declared.map(|count| u64::from(u32::from_le_bytes(*count)));
    let stored = (bytes.len().saturating_sub(HEADER_BYTES) / FACET_BYTES) as u64;
    let part = match declared {
        Some(declared) if declared <= stored => read_binary(bytes, if declared == 0 { stored } else { declared })?,
        _ if looks_like_text(bytes) => read_text(&text::with_plain_spaces(text::decode(bytes)))?,
        Some(declared) => {
            return Err(ReadError::damaged(format!("it promises {declared} triangles but holds {stored}")));
        }
        None => return Err(ReadError::damaged("it is too short to be an STL file")),
    };
    Ok(Mesh { parts: vec![part] })
}

fn looks_like_text(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(512)]).to_ascii_lowercase();
    !start.contains('\0') && (start.contains("solid") || start.contains("facet"))
}

fn read_binary(bytes: &[u8], count: u64) -> Result<Part, ReadError> {
    limits::check_triangles(count)?;
    let mut positions = Vec::with_capacity(3 * count as usize);
    for facet in bytes[HEADER_BYTES..].chunks_exact(FACET_BYTES).take(count as usize) {
        let (words, _) = facet.as_chunks();
        let number = |index: usize| f32::from_le_bytes(words[index]);
        positions.extend([3, 6, 9].map(|x| Vec3::new(number(x), number(x + 1), number(x + 2))));
    }
    let triangles = (0..count as u32).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect();
    Ok(Part { positions, triangles, ..Part::default() })
}

fn read_text(text: &str) -> Result<Part, ReadError> {
    let mut part = Part::default();
    let mut triangulator = Triangulator::default();
    let mut facet_start = 0;
    for (index, line) in text.lines().enumerate() {
        let on_line = |error: ReadError| error.on_line(index + 1);
        let (keyword, rest) = text::first_word(line);
        if keyword.eq_ignore_ascii_case("vertex") {
            part.positions.push(super::vertex(&mut rest.split_ascii_whitespace()).map_err(on_line)?);
        } else if keyword.eq_ignore_ascii_case("endloop") {
            let corners = &part.positions[facet_start..];
            if corners.len() < 3 {
                return Err(on_line(ReadError::damaged("a facet has fewer than three vertices")));
            }
            let triangles = triangulator.split(corners).map_err(on_line)?;
            part.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| facet_start as u32 + corner)));
            limits::check_triangles(part.triangles.len() as u64)?;
            facet_start = part.positions.len();
        }
    }
    if facet_start < part.positions.len() {
        return Err(ReadError::damaged("it ends in the middle of a facet"));
    }
    Ok(part)
}
