//! The base colours and textures of a glTF file. Nothing in them stops a load.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use parry3d::glamx::Affine2;

use super::container::{self, Container};
use super::schema::{Image, TextureUse};
use crate::level::Material;
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;

/// A material, and how its texture is mapped.
#[derive(Default)]
pub struct MaterialInfo {
    pub material: Material,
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
        let Some(used) = &surface.base_color_texture else {
            return MaterialInfo { material: Material { colour, texture: None }, ..MaterialInfo::default() };
        };
        let texture = images.texture(used);
        let layout = &used.extensions.transform;
        let scale = layout.scale.unwrap_or([1.0; 2]);
        MaterialInfo {
            material: Material { colour: colour.or(texture.as_ref().map(|_| [1.0; 3])), texture },
            uv_set: layout.tex_coord.unwrap_or(used.tex_coord),
            uv_transform: Affine2::from_scale_angle_translation(scale.into(), -layout.rotation, layout.offset.into()),
        }
    });
    infos.collect()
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
