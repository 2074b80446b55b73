//! Buffer views that are compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};

use super::schema::Meshopt;
use super::unpacking::{UnpackBudget, catch_failure};
use crate::level::error::ReadError;

/// No stream grows more than this: at best, one byte says that four bytes stay the same for 256 vertices.
const BEST_RATIO: usize = 4 * 256;

/// The bytes of a view, from those of its stream.
pub fn decode(view: &Meshopt, stream: &[u8], budget: &UnpackBudget) -> Result<Vec<u8>, ReadError> {
    let length = view.count.saturating_mul(view.byte_stride);
    if length / BEST_RATIO > stream.len() {
        return Err(ReadError::damaged(format!("{} bytes of meshopt data cannot hold {length}", stream.len())));
    }
    budget.take(length as u64)?;
    catch_failure("meshopt", || {
        let mode = MeshoptMode::from_name(&view.mode)?;
        let filter = view.filter.as_deref().map_or(Ok(MeshoptFilter::None), MeshoptFilter::from_name)?;
        let mut bytes = vec![0; length];
        decode_buffer_view(&mut bytes, stream, mode, filter, view.count, view.byte_stride).map(|()| bytes)
    })
}
