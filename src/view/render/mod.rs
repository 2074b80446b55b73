//! Draws models with our own material.
//!
//! kiss3d's built-in material takes most of a second per frame on a software renderer, which is what a student in a
//! virtual machine has.

mod chunks;
mod gpu;
mod model;
mod pipelines;
mod quality;
mod sun;
mod targets;
mod texture;
mod uniforms;
mod upload;
mod vertex;

use std::ops::Range;

use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::viewpoint::Viewpoint;
use crate::level::Sampler;
use chunks::Chunk;
pub use gpu::Gpu;
pub use model::Model;
use model::{Batch, Coverage, Shading};
use pipelines::{PipelineKey, Pipelines};
pub use quality::{AutoQuality, PRESETS, Quality};
use sun::{Sun, TOWARD_SUN};
use targets::Targets;
pub use texture::blank as blank_texture;
use uniforms::{View, ViewBuffer};
pub use upload::{UploadWarning, Uploader};
pub use vertex::Instance;

/// The draw distance while the triangle budget is not used up, in metres.
const MAX_DRAW_DISTANCE: f32 = 400.0;

/// The draw distance however many triangles it takes, in metres.
const MIN_DRAW_DISTANCE: f32 = 25.0;

/// The fraction of the way to its target that the fog moves in a frame, so that it does not jump as the camera turns.
const FOG_SMOOTHING: f32 = 0.1;

/// Everything in one frame but the fixed scenery.
pub struct DrawList<'a> {
    pub viewpoint: Viewpoint,
    pub quality: Quality,
    /// What moves: each model, and its instances.
    pub bodies: Vec<(&'a Model, Vec<Instance>)>,
    /// A model, and instances of it that are drawn as ghosts.
    pub ghosts: Option<(&'a Model, Vec<Instance>)>,
    /// The matrices of the instances that are posed.
    pub bones: Vec<Affine3A>,
    /// A model and its instances, which are drawn last, and can be seen through.
    pub water: (&'a Model, Vec<Instance>),
    /// The ground under the character, and the radius of its shadow there.
    pub blob: (Vec3, f32),
    /// The slope limit in degrees, if the scenery is to be tinted by slope.
    pub slope_limit: Option<f32>,
}

/// What a picture is drawn into.
pub struct Output<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub view: &'a wgpu::TextureView,
    /// In pixels.
    pub size: [u32; 2],
}

pub struct Renderer {
    pipelines: Pipelines,
    uniforms: ViewBuffer,
    sun: Sun,
    no_image: wgpu::BindGroup,
    targets: Option<Targets>,
    scenery: Model,
    fog_distance: Option<f32>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let blank = texture::target(&gpu, [1, 1], wgpu::TextureFormat::Rgba8Unorm, 1);
        let sun_map_size = gpu.device.limits().max_texture_dimension_2d.min(if gpu.is_software { 2048 } else { 4096 });
        let pipelines = Pipelines::new(gpu);
        Self {
            uniforms: ViewBuffer::new(&pipelines),
            sun: Sun::new(&pipelines, sun_map_size),
            no_image: pipelines.bind_image(&blank, Sampler::default()),
            scenery: Model::default(),
            pipelines,
            targets: None,
            fog_distance: None,
        }
    }

    pub fn set_scenery(&mut self, scenery: Model) {
        self.scenery = scenery;
        self.sun.invalidate();
        self.fog_distance = None;
    }

    pub fn draw(&mut self, list: &DrawList, output: Output) {
        let size = output.size;
        let DrawList { viewpoint, quality, .. } = *list;
        let aspect = size[0] as f32 / size[1] as f32;
        let instances = upload_instances(&self.pipelines.gpu, list);
        if quality.sun_shadows {
            self.sun.update(output.encoder, &self.pipelines, (&self.scenery, &instances), list.blob.0);
        }

        let (chunks, reach) = nearest_in_view(&self.scenery, viewpoint, aspect, quality.triangles);
        let fog_distance = self.fog_distance.map_or(reach, |fog| fog + (reach - fog) * FOG_SMOOTHING);
        self.fog_distance = Some(fog_distance);
        self.uniforms.write(&self.pipelines.gpu, &self.view(list, aspect, fog_distance));

        let bones = self.pipelines.bind_bones(&texture::of_bones(&self.pipelines.gpu, &list.bones));
        let fitting = self.targets.take().filter(|targets| targets.fit(size, quality));
        let targets = fitting.unwrap_or_else(|| Targets::new(&self.pipelines, size, quality));
        targets.draw(output.encoder, &self.pipelines, output.view, |pass| {
            pass.set_bind_group(0, &self.uniforms.group, &[]);
            pass.set_bind_group(1, &self.sun.group, &[]);
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.set_bind_group(3, &bones, &[]);
            let (bodies, scenery) = (body_draws(list), chunks.iter().map(|&chunk| (chunk, 0..1)));
            // Near surfaces go first, so that they hide the rest. Those that are seen through go last, far ones first.
            let all = || bodies.iter().cloned().chain(scenery.clone());
            for ((batch, chunk), copies) in all().filter(|((batch, _), _)| !batch.is_blended()) {
                self.draw_chunk(pass, list, (batch, chunk), batch.shading, copies);
            }
            pass.set_pipeline(&self.pipelines.get(PipelineKey::Sky { samples: quality.samples }));
            pass.draw(0..3, 0..1);
            self.draw_ghosts(pass, list);
            for ((batch, chunk), copies) in all().filter(|((batch, _), _)| batch.is_blended()).rev() {
                self.draw_chunk(pass, list, (batch, chunk), batch.shading, copies);
            }
            self.draw_water(pass, list);
        });
        self.targets = Some(targets);
    }

    fn view(&self, list: &DrawList, aspect: f32, fog_distance: f32) -> View {
        let DrawList { viewpoint, blob: (blob, blob_radius), .. } = *list;
        View {
            clip_from_relative: viewpoint.clip_from_relative(aspect).to_cols_array_2d(),
            sun_from_relative: self.sun.map_from_relative(viewpoint.eye).to_cols_array_2d(),
            direction_from_screen: viewpoint.screen_axes(aspect).map(|axis| axis.extend(0.0).to_array()),
            eye: viewpoint.eye.to_array(),
            fog_distance,
            toward_sun: TOWARD_SUN.to_array(),
            sun_texel: self.sun.texel(),
            blob: (blob - viewpoint.eye).to_array(),
            blob_radius,
            walkable: list.slope_limit.unwrap_or_default().to_radians().cos(),
            ..View::default()
        }
    }

    fn draw_ghosts(&self, pass: &mut wgpu::RenderPass, list: &DrawList) {
        let Some((model, copies)) = list.ghosts.as_ref().filter(|(_, copies)| !copies.is_empty()) else { return };
        let first = index_after(list.bodies.iter());
        for (batch, chunk) in chunks_of(model) {
            let shading = Shading { coverage: Coverage::Ghostly, one_sided: true, ..batch.shading };
            self.draw_chunk(pass, list, (batch, chunk), shading, first..first + copies.len() as u32);
        }
    }

    fn draw_water(&self, pass: &mut wgpu::RenderPass, list: &DrawList) {
        let (model, copies) = &list.water;
        let first = index_after(list.bodies.iter().chain(&list.ghosts));
        for batch in model.batches.iter().filter(|_| !copies.is_empty()) {
            pass.set_pipeline(&self.pipelines.get(PipelineKey::Water { samples: list.quality.samples }));
            batch.bind(pass);
            batch.chunks.iter().for_each(|chunk| chunk.draw(pass, first..first + copies.len() as u32));
        }
    }

    fn draw_chunk(
        &self,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        (batch, chunk): BatchChunk,
        shading: Shading,
        copies: Range<u32>,
    ) {
        let Quality { samples, sun_shadows, .. } = list.quality;
        let tint_by_slope = list.slope_limit.is_some();
        pass.set_pipeline(&self.pipelines.get(PipelineKey::Surface { shading, sun_shadows, tint_by_slope, samples }));
        pass.set_bind_group(2, batch.texture.as_ref().unwrap_or(&self.no_image), &[]);
        batch.bind(pass);
        chunk.draw(pass, copies);
    }
}

type BatchChunk<'a> = (&'a Batch, &'a Chunk);

fn chunks_of(model: &Model) -> impl Iterator<Item = BatchChunk<'_>> {
    model.batches.iter().flat_map(|batch| batch.chunks.iter().map(move |chunk| (batch, chunk)))
}

/// Each chunk of the bodies' models, with the indices of its instances.
fn body_draws<'a>(list: &DrawList<'a>) -> Vec<(BatchChunk<'a>, Range<u32>)> {
    let (mut draws, mut first) = (Vec::new(), 1);
    for (model, copies) in list.bodies.iter().filter(|(_, copies)| !copies.is_empty()) {
        let end = first + copies.len() as u32;
        draws.extend(chunks_of(model).map(|chunk| (chunk, first..end)));
        first = end;
    }
    draws
}

/// The index of the instance that follows the scenery's and these.
fn index_after<'a>(models: impl Iterator<Item = &'a (&'a Model, Vec<Instance>)>) -> u32 {
    1 + models.map(|(_, copies)| copies.len() as u32).sum::<u32>()
}

/// The scenery's instance, and then those of the bodies in order, of the ghosts, and of the water.
fn upload_instances(gpu: &Gpu, list: &DrawList) -> wgpu::Buffer {
    let mut instances = vec![Instance::new(Affine3A::IDENTITY).marked_as_ground()];
    instances.extend(list.bodies.iter().chain(&list.ghosts).chain([&list.water]).flat_map(|(_, copies)| copies));
    gpu.buffer(bytemuck::cast_slice(&instances), wgpu::BufferUsages::VERTEX)
}

/// The chunks to draw, nearest first so that they hide the rest, and the distance up to which none is missing.
fn nearest_in_view(scenery: &Model, viewpoint: Viewpoint, aspect: f32, budget: usize) -> (Vec<BatchChunk<'_>>, f32) {
    let clip = viewpoint.clip_from_relative(aspect);
    let distance = |(_, chunk): &BatchChunk| chunk.distance_from(viewpoint.eye);
    let mut visible: Vec<BatchChunk> =
        chunks_of(scenery).filter(|(_, chunk)| chunk.may_be_seen(viewpoint.eye, clip)).collect();
    visible.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let mut triangles = 0;
    let affordable = visible.iter().take_while(|entry| {
        triangles += entry.1.triangles.len();
        distance(entry) < if triangles <= budget { MAX_DRAW_DISTANCE } else { MIN_DRAW_DISTANCE }
    });
    let count = affordable.count();
    let reach = visible.get(count).map_or(MAX_DRAW_DISTANCE, distance).min(MAX_DRAW_DISTANCE);
    visible.truncate(count);
    (visible, reach)
}
