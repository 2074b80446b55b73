//! A mesh on the graphics device.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::chunks::Chunk;
use super::vertex::{Instance, UNPAINTED};

/// What the shader must do for a batch.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shading {
    pub textured: bool,
    /// Whether it has normals of its own. Without them, faces are flat.
    pub smooth: bool,
    pub skinned: bool,
    pub one_sided: bool,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Coverage {
    #[default]
    Opaque,
    CutOut,
    Blended,
    /// What is behind shows through it, but not its own far side.
    Ghostly,
}

/// Triangles that are drawn together, because they are shaded alike and share a texture or have none.
pub struct Batch {
    pub vertices: wgpu::Buffer,
    pub skin: Option<wgpu::Buffer>,
    pub indices: wgpu::Buffer,
    pub texture: Option<wgpu::BindGroup>,
    pub shading: Shading,
    pub chunks: Vec<Chunk>,
}

pub struct Model {
    pub batches: Vec<Batch>,
    pub triangles: usize,
    /// Whether its file gives it no colours.
    pub is_unpainted: bool,
    pub bounds: Aabb,
}

impl Default for Model {
    fn default() -> Self {
        Self { batches: Vec::new(), triangles: 0, is_unpainted: true, bounds: Aabb::new(Vec3::ZERO, Vec3::ZERO) }
    }
}

impl Model {
    /// Gives `instance` this colour if the model has none, and otherwise tints it.
    pub fn paint(&self, instance: Instance, colour: [f32; 3]) -> Instance {
        instance.tinted(if self.is_unpainted { (Vec3::from(colour) / Vec3::from(UNPAINTED)).into() } else { colour })
    }
}

impl Batch {
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        if let Some(skin) = &self.skin {
            pass.set_vertex_buffer(2, skin.slice(..));
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn is_blended(&self) -> bool {
        self.shading.coverage == Coverage::Blended
    }
}
