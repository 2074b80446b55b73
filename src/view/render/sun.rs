//! The sun's shadow map. The scenery never moves, so the map is drawn once and kept.

use parry3d::glamx::{Mat3, Mat4, Vec3};

use super::model::{Coverage, Model};
use super::pipelines::{DEPTH_FORMAT, PipelineKey, Pipelines, begin_pass};
use super::texture;
use super::uniforms::{View, ViewBuffer};

/// A unit vector: high, to the right of and behind a character at its spawn.
pub const TOWARD_SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);

/// Shadows reach this far from the middle of the map, in metres.
const HALF_EXTENT: f32 = 48.0;

/// What lies further than this toward the sun casts no shadow, in metres.
const DEPTH: f32 = 400.0;

/// The map is drawn again when the character is this far from its middle, in metres.
const STALE_AT: f32 = 20.0;

pub struct Sun {
    depth: wgpu::TextureView,
    pub group: wgpu::BindGroup,
    uniforms: ViewBuffer,
    texels: u32,
    centre: Option<Vec3>,
}

impl Sun {
    pub fn new(pipelines: &Pipelines, texels: u32) -> Self {
        let depth = texture::target(&pipelines.gpu, [texels; 2], DEPTH_FORMAT, 1);
        Self { group: pipelines.bind_sun(&depth), depth, uniforms: ViewBuffer::new(pipelines), texels, centre: None }
    }

    /// The width of a texel, in metres.
    pub fn texel(&self) -> f32 {
        2.0 * HALF_EXTENT / self.texels as f32
    }

    /// Transforms positions relative to `eye` into the shadow map.
    pub fn map_from_relative(&self, eye: Vec3) -> Mat4 {
        let scale = Mat3::from_diagonal(Vec3::new(1.0 / HALF_EXTENT, 1.0 / HALF_EXTENT, 0.5 / DEPTH));
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_mat3(scale * axes().transpose())
            * Mat4::from_translation(eye - self.centre.unwrap_or(eye))
    }

    /// Makes the next `update` draw the map again.
    pub fn invalidate(&mut self) {
        self.centre = None;
    }

    /// Draws the map around `focus`, unless it is near enough already. `instances` starts with the scenery's.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        (scenery, instances): (&Model, &wgpu::Buffer),
        focus: Vec3,
    ) {
        if self.centre.is_some_and(|centre| centre.distance(focus) < STALE_AT) {
            return;
        }
        // Moving by whole texels keeps the edges of the shadows where they were.
        let centre = axes() * ((axes().transpose() * focus / self.texel()).round() * self.texel());
        self.centre = Some(centre);
        let map = self.map_from_relative(centre);
        self.uniforms.write(
            &pipelines.gpu,
            &View { clip_from_relative: map.to_cols_array_2d(), eye: centre.into(), ..View::default() },
        );

        let mut pass = begin_pass(encoder, None, Some(&self.depth));
        pass.set_bind_group(0, &self.uniforms.group, &[]);
        pass.set_vertex_buffer(1, instances.slice(..));
        for batch in scenery.batches.iter().filter(|batch| !batch.is_blended()) {
            let cut_out = batch.texture.as_ref().filter(|_| batch.shading.coverage == Coverage::CutOut);
            pass.set_pipeline(&pipelines.get(PipelineKey::SunDepth { is_cut_out: cut_out.is_some() }));
            pass.set_bind_group(2, cut_out, &[]);
            batch.bind(&mut pass);
            for chunk in batch.chunks.iter().filter(|chunk| chunk.may_be_seen(centre, map)) {
                chunk.draw(&mut pass, 0..1);
            }
        }
    }
}

fn axes() -> Mat3 {
    let right = Vec3::Y.cross(TOWARD_SUN).normalize();
    Mat3::from_cols(right, TOWARD_SUN.cross(right), TOWARD_SUN)
}
