//! Limits on decompression, so that a damaged or hostile stream cannot exhaust memory or crash the process.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::level::error::{ReadError, quoted};
use crate::level::limits;

/// The bytes that one file's compressed data may still grow into.
pub struct UnpackBudget(Cell<u64>);

impl UnpackBudget {
    pub fn new() -> Self {
        Self(Cell::new(limits::MESH_BYTES))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn take(&self, bytes: u64) -> Result<(), ReadError> {
        self.0.set(self.left().checked_sub(bytes).ok_or_else(too_large)?);
        Ok(())
    }
}

pub fn too_large() -> ReadError {
    let (gibibytes, millions) = (limits::MESH_BYTES >> 30, limits::TRIANGLES / 1_000_000);
    ReadError::new(
        format!("it unpacks to more than the limit of {gibibytes} GiB or {millions} million triangles"),
        limits::DECIMATE,
    )
}

/// Runs a decoder, and turns its error or its panic into an error.
pub fn catch_failure<T, E: Display>(codec: &str, decode: impl FnOnce() -> Result<T, E>) -> Result<T, ReadError> {
    let reason = match catch_unwind(AssertUnwindSafe(decode)) {
        Ok(Ok(decoded)) => return Ok(decoded),
        Ok(Err(error)) => quoted(&error.to_string()),
        Err(_) => "the decoder failed".to_owned(),
    };
    Err(ReadError::damaged(format!("its {codec} data cannot be unpacked: {reason}")))
}
