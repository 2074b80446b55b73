//! Files in; triangles and a validated scene out.

mod mesh;

pub use mesh::{Material, Mesh, Part};
