//! What a surface looks like.

use std::sync::Arc;

/// What a surface looks like.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Material {
    /// Linear RGB, or `None` where the file gives no colour.
    pub colour: Option<[f32; 3]>,
    /// The bytes of a PNG, JPEG or WebP file. Only the window decodes them.
    pub texture: Option<Arc<[u8]>>,
    pub(crate) sampler: Sampler,
    pub(crate) alpha: Alpha,
    /// Whether its back is known never to be seen. Leaving that out saves a software renderer a third of its work.
    pub(crate) is_one_sided: bool,
}

/// What is done with a surface's opacity: that of its vertices times that of its texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alpha {
    #[default]
    Opaque,
    /// It is cut out where it is less opaque than this many 255ths.
    Mask(u8),
    Blend,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along U and V.
    pub wrap: [Wrap; 2],
    /// Where the texture is enlarged, and where it is shrunk.
    pub magnify: Filter,
    pub minify: Filter,
    /// Between mipmaps. With `None` there are none, so that the colours of a palette never mix.
    pub mipmap: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], magnify: Filter::Linear, minify: Filter::Linear, mipmap: Some(Filter::Nearest) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    Linear,
}
