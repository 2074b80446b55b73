//! Primitives that are compressed with `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};

use super::accessor::Accessor;
use super::container::Container;
use super::schema::Draco;
use super::unpacking::{catch_failure, too_large};
use crate::level::error::ReadError;
use crate::level::limits;

/// A decoded stream. Its own counts are used, as those of the accessors are often from before compression.
pub struct Unpacked<'a> {
    source: &'a Draco,
    mesh: Mesh,
}

impl<'a> Unpacked<'a> {
    pub fn decode(source: &'a Draco, container: &Container) -> Result<Self, ReadError> {
        let ceiling =
            DecodeLimits::default().with_max_faces(limits::TRIANGLES).with_max_decoded_bytes(container.budget.left());
        let mut stream = DecoderBuffer::new(container.view(source.buffer_view)?.0).with_limits(ceiling);
        let mut mesh = Mesh::new();
        let fits = catch_failure("Draco", || match MeshDecoder::new().decode(&mut stream, &mut mesh) {
            Err(error) if error.kind() == ErrorKind::LimitExceeded => Ok(false),
            decoded => decoded.map(|()| true),
        })?;
        if !fits {
            return Err(too_large());
        }
        limits::check_triangles(mesh.num_points() as u64 / 3)?;
        let bytes = (0..mesh.num_attributes()).map(|index| mesh.attribute(index).buffer().data_size() as u64);
        container.budget.take(bytes.sum())?;
        Ok(Self { source, mesh })
    }

    /// Three for each triangle.
    pub fn indices(&self) -> Accessor<'static> {
        Accessor::of_indices(self.mesh.faces().as_flattened().iter().map(|point| point.0))
    }

    /// The attribute that the document declares as `declared`: the stream's values if it has any under this name.
    pub fn attribute<'b>(&self, name: &str, declared: Accessor<'b>, width: usize) -> Result<Accessor<'b>, ReadError> {
        let Some(&id) = self.source.attributes.get(name) else { return Ok(declared) };
        let attribute = self.mesh.attribute_by_unique_id(id);
        let attribute = attribute.filter(|attribute| usize::from(attribute.num_components()) >= width);
        let attribute = attribute.ok_or_else(|| ReadError::damaged(format!("its Draco data has no {name}")))?;
        Ok(declared.filled_with(&attribute.read_f32s(self.mesh.num_points(), width), width))
    }
}
