//! What `shaders/level.wgsl` is given for each vertex, and for each instance.

use bytemuck::{Pod, Zeroable};
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use crate::level::{Alpha, Part};

/// The linear colour of a surface whose file gives it none: pale stone.
pub const UNPAINTED: [f32; 3] = [0.56, 0.52, 0.45];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    colour: [u8; 4],
    uv: [f32; 2],
    normal: [i8; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32x2, 3 => Snorm8x4],
    };

    pub fn all_of(part: &Part, textured: bool) -> impl Iterator<Item = Self> {
        let painted = textured || !part.colours.is_empty();
        let base = Vec3::from(part.material.colour.unwrap_or(if painted { [1.0; 3] } else { UNPAINTED }));
        let plain = to_srgb(base);
        part.positions.iter().enumerate().map(move |(index, position)| {
            let [red, green, blue] = part.colours.get(index).map_or(plain, |&own| to_srgb(base * Vec3::from(own)));
            let opacity = part.opacities.get(index).copied().unwrap_or(1.0);
            let alpha = match part.material.alpha {
                // The least alpha of the texture that is kept, in 254ths. So 255 cuts all of it out.
                Alpha::Mask(cutoff) => (f32::from(cutoff) * (254.0 / 255.0) / opacity).ceil() as u8,
                _ => (opacity * 255.0).round() as u8,
            };
            let normal = part.normals.get(index).map_or(Vec3::ZERO, |normal| normal.normalize_or_zero());
            Self {
                position: position.to_array(),
                colour: [red, green, blue, alpha],
                uv: part.uvs.get(index).copied().unwrap_or_default(),
                normal: normal.extend(0.0).to_array().map(|axis| (axis * 127.0).round() as i8),
            }
        })
    }
}

fn to_srgb(linear: Vec3) -> [u8; 3] {
    linear.to_array().map(egui::ecolor::gamma_u8_from_linear_f32)
}

/// The bones that move a vertex of a rig.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Skin {
    pub bones: [u16; 4],
    pub weights: [f32; 4],
}

impl Skin {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![10 => Uint16x4, 11 => Float32x4],
    };
}

/// The transform, tint and pose of one instance of a model.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    axes: [[f32; 3]; 3],
    origin: [f32; 3],
    tint: [f32; 4],
    first_bone: u32,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x4, 9 => Uint32],
    };

    /// The model in its own colours, moved, turned and stretched by `place`.
    pub fn new(place: Affine3A) -> Self {
        Self {
            axes: place.matrix3.to_cols_array_2d(),
            origin: place.translation.to_array(),
            tint: [1.0, 1.0, 1.0, 0.0],
            first_bone: 0,
        }
    }

    /// For a rig: its bones start at this index in those of the draw list.
    pub fn posed(self, first_bone: usize) -> Self {
        Self { first_bone: first_bone as u32, ..self }
    }

    /// Multiplies its colours by a linear RGB colour.
    pub fn tinted(self, colour: [f32; 3]) -> Self {
        let [red, green, blue] = colour.map(egui::ecolor::gamma_from_linear);
        Self { tint: [red, green, blue, self.tint[3]], ..self }
    }

    /// Gives all of it this hue, whatever colours its model has.
    pub fn dyed(mut self, colour: [f32; 3]) -> Self {
        self.tint[3] = -1.0;
        self.tinted(colour)
    }

    /// Marks the instance as ground, which gets the grid, the slope tint and the character's shadow.
    pub fn marked_as_ground(mut self) -> Self {
        self.tint[3] = 1.0;
        self
    }
}
