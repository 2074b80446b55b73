//! The base colours, textures and opacity of a glTF file. Nothing in them stops a load.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use parry3d::glamx::Affine2;

use super::container::{self, Container};
use super::schema::{Document, Image, TextureUse};
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;
use crate::level::{Alpha, Filter, Material, Sampler, Wrap};

/// A material, and how its texture is mapped.
#[derive(Default)]
pub struct MaterialInfo {
    pub material: Material,
    pub opacity: Option<f32>,
    /// The number in the name of the `TEXCOORD_n` attribute.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// Reads each of the document's materials.
pub fn read(container: &Container, path: &Path, files: &mut Files) -> Vec<MaterialInfo> {
    let mut images = Images { container, path, files, by_index: HashMap::new(), by_view: HashMap::new() };
    let materials = container.document.materials.iter();
    let infos = materials.map(|material| {
        let surface = material.extensions.glossy.as_ref().unwrap_or(&material.pbr_metallic_roughness);
        let colour = surface.base_color_factor.first_chunk().map(|rgb| rgb.map(|channel| channel.clamp(0.0, 1.0)));
        let alpha = match material.alpha_mode.as_str() {
            "MASK" => Alpha::Mask((material.alpha_cutoff.unwrap_or(0.5) * 255.0).round() as u8),
            "BLEND" => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        let opacity = surface.base_color_factor.get(3).copied();
        let mut info =
            MaterialInfo { material: Material { colour, alpha, ..Material::default() }, opacity, ..Default::default() };
        if let Some(used) = &surface.base_color_texture {
            let layout = &used.extensions.transform;
            let scale = layout.scale.unwrap_or([1.0; 2]);
            info.material.texture = images.texture(used);
            info.material.colour = colour.or(info.material.texture.as_ref().map(|_| [1.0; 3]));
            info.material.sampler = sampler_of(used, &container.document).unwrap_or_default();
            info.uv_set = layout.tex_coord.unwrap_or(used.tex_coord);
            info.uv_transform =
                Affine2::from_scale_angle_translation(scale.into(), -layout.rotation, layout.offset.into());
        }
        info
    });
    infos.collect()
}

/// The numbers are OpenGL's.
fn sampler_of(used: &TextureUse, document: &Document) -> Option<Sampler> {
    use Filter::{Linear, Nearest};
    let source = document.samplers.get(document.textures.get(used.index)?.sampler? as usize)?;
    let wrap = [source.wrap_s, source.wrap_t].map(|code| match code as u32 {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let magnify = if source.mag_filter as u32 == 9728 { Nearest } else { Linear };
    let (minify, mipmap) = match source.min_filter as u32 {
        9728 => (Nearest, None),
        9729 => (Linear, None),
        9984 => (Nearest, Some(Nearest)),
        9986 => (Nearest, Some(Linear)),
        9987 => (Linear, Some(Linear)),
        _ => (magnify, Some(Nearest)),
    };
    Some(Sampler { wrap, magnify, minify, mipmap })
}

/// Reads each image once, however many materials use it.
struct Images<'a> {
    container: &'a Container<'a>,
    path: &'a Path,
    files: &'a mut Files,
    by_index: HashMap<usize, Option<Arc<[u8]>>>,
    by_view: HashMap<usize, Result<Arc<[u8]>, ReadError>>,
}

impl Images<'_> {
    fn texture(&mut self, used: &TextureUse) -> Option<Arc<[u8]>> {
        let document = &self.container.document;
        let texture = document.textures.get(used.index);
        let source = texture.and_then(|texture| texture.source.or(texture.extensions.webp.source));
        let Some((index, image)) = source.and_then(|index| Some((index, document.images.get(index)?))) else {
            let error =
                ReadError::new("it has no PNG, JPEG or WebP image", "Export the images in one of those formats.");
            self.files.warn_without(self.path, &format!("texture {}", used.index), &error);
            return None;
        };
        if !self.by_index.contains_key(&index) {
            let bytes = self.image(index, image);
            self.by_index.insert(index, bytes);
        }
        self.by_index[&index].clone()
    }

    fn image(&mut self, index: usize, image: &Image) -> Option<Arc<[u8]>> {
        let embedded = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => match container::inline_data(uri) {
                Some(data) => data.and_then(|bytes| self.files.image(&bytes)),
                None => return self.files.texture(self.path, &container::file_name(uri, self.path, self.files)),
            },
            (None, Some(view)) => {
                let read = || self.container.view(view).and_then(|(bytes, _)| self.files.image(bytes));
                self.by_view.entry(view).or_insert_with(read).clone()
            }
            (None, None) => Err(ReadError::damaged("it has no data")),
        };
        let name = image.name.as_deref().map_or_else(|| index.to_string(), quoted);
        embedded.map_err(|error| self.files.warn_without(self.path, &format!("the texture {name}"), &error)).ok()
    }
}
