//! The parts of a glTF 2.0 document that a level needs. Whatever else is there cannot fail a load.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::level::error::ReadError;

/// Declares structs whose keys are all optional, and in camel case.
macro_rules! objects {
    ($(struct $name:ident { $($(#[$attribute:meta])* $field:ident: $kind:ty),* $(,)? })*) => {
        $(
            #[derive(Default, Deserialize)]
            #[serde(default, rename_all = "camelCase")]
            pub struct $name { $($(#[$attribute])* pub $field: $kind),* }
        )*
    };
}

objects! {
    struct Document {
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        skins: Vec<Skin>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        #[serde(deserialize_with = "or_default")] samplers: Vec<Sampler>,
        #[serde(deserialize_with = "or_default")] extensions_required: Vec<String>,
        #[serde(deserialize_with = "or_default")] animations: Vec<Value>,
    }
    struct Scene { nodes: Vec<usize> }
    struct Node {
        name: Option<String>,
        children: Vec<usize>,
        mesh: Option<usize>,
        skin: Option<usize>,
        matrix: Option<[f32; 16]>,
        translation: [f32; 3],
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Option<Instancing>,
        #[serde(rename = "KHR_node_visibility", deserialize_with = "or_default")] visibility: Visibility,
    }
    struct Visibility { visible: Option<bool> }
    struct Instancing { attributes: InstanceAttributes }
    struct InstanceAttributes {
        #[serde(rename = "TRANSLATION")] translation: Option<usize>,
        #[serde(rename = "ROTATION")] rotation: Option<usize>,
        #[serde(rename = "SCALE")] scale: Option<usize>,
    }
    struct Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize> }
    struct Animation { channels: Vec<Channel>, samplers: Vec<Keys> }
    struct Channel { sampler: usize, target: Target }
    struct Target { node: Option<usize>, path: String }
    struct Keys { input: usize, output: usize, interpolation: Option<String> }
    struct Mesh { #[serde(deserialize_with = "or_default")] name: Option<String>, primitives: Vec<Primitive> }
    struct Primitive {
        attributes: HashMap<String, usize>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco> }
    struct Draco { buffer_view: usize, attributes: HashMap<String, u32> }
    struct Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        r#type: String,
        sparse: Option<Sparse>,
    }
    struct Sparse { count: usize, indices: SparseData, values: SparseData }
    struct SparseData { buffer_view: usize, byte_offset: usize, component_type: u32 }
    struct View { buffer: usize, byte_offset: usize, byte_length: usize, byte_stride: usize, extensions: ViewExtensions }
    struct ViewExtensions {
        #[serde(rename = "KHR_meshopt_compression", alias = "EXT_meshopt_compression")] meshopt: Option<Meshopt>,
    }
    struct Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    struct Buffer { uri: Option<String>, extensions: BufferExtensions }
    struct BufferExtensions { #[serde(rename = "KHR_meshopt_compression", alias = "EXT_meshopt_compression")] meshopt: MeshoptFallback }
    struct MeshoptFallback { fallback: bool }
    struct Material {
        pbr_metallic_roughness: Surface,
        #[serde(deserialize_with = "or_default")] alpha_mode: String,
        #[serde(deserialize_with = "or_default")] alpha_cutoff: Option<f32>,
        extensions: MaterialExtensions,
    }
    struct MaterialExtensions { #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<Surface> }
    struct Surface {
        #[serde(alias = "diffuseFactor")] base_color_factor: Vec<f32>,
        #[serde(alias = "diffuseTexture")] base_color_texture: Option<TextureUse>,
    }
    struct TextureUse { index: usize, tex_coord: u32, extensions: TextureUseExtensions }
    struct TextureUseExtensions { #[serde(rename = "KHR_texture_transform")] transform: TextureTransform }
    struct TextureTransform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<u32> }
    struct Texture {
        source: Option<usize>,
        #[serde(deserialize_with = "or_default")] sampler: Option<f32>,
        extensions: TextureExtensions,
    }
    struct Sampler { mag_filter: f32, min_filter: f32, wrap_s: f32, wrap_t: f32 }
    struct TextureExtensions { #[serde(rename = "EXT_texture_webp")] webp: Alternative }
    struct Alternative { source: Option<usize> }
    struct Image { name: Option<String>, uri: Option<String>, buffer_view: Option<usize> }
}

/// For a key that does not change the triangles. A wrong value there is no reason to refuse a file.
fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(deserializer)?).unwrap_or_default())
}

/// Follows an index into one of the document's lists. `kind` names what the list holds.
pub fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, ReadError> {
    list.get(index)
        .ok_or_else(|| ReadError::damaged(format!("it refers to {kind} {index}, but has only {}", list.len())))
}
