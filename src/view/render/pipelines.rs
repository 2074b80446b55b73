//! The shaders of `shaders/`, compiled for the graphics device when they are first needed.

use std::cell::RefCell;
use std::collections::HashMap;

use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, CompareFunction, RenderPipeline};

use super::Gpu;
use super::model::{Coverage, Shading};
use super::vertex::{Instance, Skin, Vertex};
use crate::level::{Filter, Sampler, Wrap};

/// Depth is reversed, so nearer is greater. That spreads the precision of a float evenly over any distance.
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What a pipeline draws.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PipelineKey {
    Surface { shading: Shading, sun_shadows: bool, tint_by_slope: bool, samples: u32 },
    Sky { samples: u32 },
    Water { samples: u32 },
    SunDepth { is_cut_out: bool },
    Stretch,
}

pub struct Pipelines {
    pub gpu: Gpu,
    level_shader: wgpu::ShaderModule,
    view_layout: BindGroupLayout,
    sun_layout: BindGroupLayout,
    image_layout: BindGroupLayout,
    bones_layout: BindGroupLayout,
    compiled: RefCell<HashMap<PipelineKey, RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: Gpu) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            level_shader: gpu.shader(include_str!("../../../shaders/level.wgsl")),
            view_layout: layout(&gpu, &[uniform]),
            sun_layout: layout(
                &gpu,
                &[texture(wgpu::TextureSampleType::Depth), BindingType::Sampler(wgpu::SamplerBindingType::Comparison)],
            ),
            image_layout: layout(
                &gpu,
                &[
                    texture(wgpu::TextureSampleType::Float { filterable: true }),
                    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                ],
            ),
            bones_layout: layout(&gpu, &[texture(wgpu::TextureSampleType::Float { filterable: false })]),
            compiled: RefCell::default(),
            gpu,
        }
    }

    pub fn get(&self, key: PipelineKey) -> RenderPipeline {
        self.compiled.borrow_mut().entry(key).or_insert_with(|| self.compile(key)).clone()
    }

    pub fn bind_view(&self, uniforms: &wgpu::Buffer) -> BindGroup {
        bind(&self.gpu, &self.view_layout, [uniforms.as_entire_binding()])
    }

    pub fn bind_sun(&self, depth: &wgpu::TextureView) -> BindGroup {
        let compare = Some(CompareFunction::GreaterEqual);
        let sampler = self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            compare,
            ..describe(Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() })
        });
        bind(&self.gpu, &self.sun_layout, [BindingResource::TextureView(depth), BindingResource::Sampler(&sampler)])
    }

    pub fn bind_image(&self, image: &wgpu::TextureView, sampler: Sampler) -> BindGroup {
        let sampler = self.gpu.device.create_sampler(&describe(sampler));
        bind(&self.gpu, &self.image_layout, [BindingResource::TextureView(image), BindingResource::Sampler(&sampler)])
    }

    pub fn bind_bones(&self, bones: &wgpu::TextureView) -> BindGroup {
        bind(&self.gpu, &self.bones_layout, [BindingResource::TextureView(bones)])
    }

    fn compile(&self, key: PipelineKey) -> RenderPipeline {
        let gpu = &self.gpu;
        let [view, sun, image, bones] =
            [&self.view_layout, &self.sun_layout, &self.image_layout, &self.bones_layout].map(Some);
        let rigs: &[_] = &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT), Some(Skin::LAYOUT)];
        let meshes = &rigs[..2];
        let (groups, buffers, place, shade, samples): (&[_], &[_], _, _, _) = match key {
            PipelineKey::Surface { shading, samples, .. } => {
                let shade = Some(if shading.coverage == Coverage::CutOut { "shade_cut_out" } else { "shade" });
                let (buffers, place) = if shading.skinned { (rigs, "place_skinned") } else { (meshes, "place") };
                (&[view, sun, image, bones], buffers, place, shade, samples)
            }
            PipelineKey::Sky { samples } => (&[view], &[], "place_sky", Some("shade_sky"), samples),
            PipelineKey::Water { samples } => (&[view], meshes, "place", Some("shade_water"), samples),
            PipelineKey::SunDepth { is_cut_out: false } => (&[view], meshes, "place", None, 1),
            PipelineKey::SunDepth { is_cut_out: true } => (&[view, None, image], meshes, "place", Some("cut_out"), 1),
            PipelineKey::Stretch => (&[image], &[], "place", Some("shade"), 1),
        };
        let (Shading { textured, smooth, one_sided, coverage, .. }, sun_shadows, tint_by_slope) = match key {
            PipelineKey::Surface { shading, sun_shadows, tint_by_slope, .. } => (shading, sun_shadows, tint_by_slope),
            PipelineKey::Water { .. } => (Shading { coverage: Coverage::Blended, ..Shading::default() }, false, false),
            _ => Default::default(),
        };
        let constants = [
            ("TEXTURED", textured),
            ("SMOOTH", smooth),
            ("BLENDED", coverage == Coverage::Blended),
            ("GHOSTLY", coverage == Coverage::Ghostly),
            ("SUN_SHADOWS", sun_shadows),
            ("TINT_BY_SLOPE", tint_by_slope),
        ];
        let constants = constants.into_iter().map(|(name, is_on)| (name, f64::from(is_on)));
        let (module, constants) = match key {
            PipelineKey::Stretch => (gpu.shader(include_str!("../../../shaders/stretch.wgsl")), vec![]),
            _ => (self.level_shader.clone(), constants.collect()),
        };
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };

        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        let blend =
            matches!(coverage, Coverage::Blended | Coverage::Ghostly).then_some(wgpu::BlendState::ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { blend, ..gpu.surface_format.into() })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(place),
                buffers,
                compilation_options: compilation_options.clone(),
            },
            fragment: shade.map(|shade| wgpu::FragmentState {
                module: &module,
                entry_point: Some(shade),
                targets: if matches!(key, PipelineKey::SunDepth { .. }) { &[] } else { &targets },
                compilation_options,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: one_sided.then_some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: (key != PipelineKey::Stretch).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!matches!(key, PipelineKey::Sky { .. }) && coverage != Coverage::Blended),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn describe(sampler: Sampler) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = [sampler.magnify, sampler.minify].map(|filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    });
    let mut descriptor =
        wgpu::SamplerDescriptor { address_mode_u, address_mode_v, mag_filter, min_filter, ..Default::default() };
    match sampler.mipmap {
        // Less than half a level keeps to the first, and still tells shrinking from enlarging.
        None => descriptor.lod_max_clamp = 0.25,
        Some(Filter::Nearest) => {}
        Some(Filter::Linear) => descriptor.mipmap_filter = wgpu::MipmapFilterMode::Linear,
    }
    descriptor
}

fn layout(gpu: &Gpu, types: &[BindingType]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn bind<const N: usize>(gpu: &Gpu, layout: &BindGroupLayout, resources: [BindingResource; N]) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// Begins a pass that clears what it draws into: `colour` is the target, and what it is resolved into.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<(&wgpu::TextureView, Option<&wgpu::TextureView>)>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let colour = colour.map(|(view, resolve_target)| {
        Some(wgpu::RenderPassColorAttachment { view, resolve_target, depth_slice: None, ops: Default::default() })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
