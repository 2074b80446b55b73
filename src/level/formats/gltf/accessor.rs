//! Typed arrays in a glTF buffer. Their bounds are checked once, and elements are read only when asked for.

use std::borrow::Cow;

use super::container::Container;
use super::schema::{Sparse, item};
use crate::level::error::ReadError;
use crate::level::limits;

pub struct Accessor<'a> {
    pub count: usize,
    /// Without it, the elements are zero.
    dense: Option<Array<'a>>,
    /// The rising indices of the elements that are replaced, and their values.
    sparse: Option<(Array<'a>, Array<'a>)>,
    /// The stored value that stands for 1, if the accessor is normalized.
    full_scale: Option<f64>,
}

impl<'a> Accessor<'a> {
    /// Opens an accessor whose elements have at least `min_width` components.
    pub fn open(container: &'a Container, index: usize, min_width: usize) -> Result<Self, ReadError> {
        let accessor = item(&container.document.accessors, index, "accessor")?;
        let damaged = |what: &str| ReadError::damaged(format!("accessor {index} {what}"));
        let width = match accessor.r#type.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        };
        if width < min_width {
            return Err(damaged("has the wrong type"));
        }
        let component = |code| Component::from_code(code).ok_or_else(|| damaged("has an unknown component type"));
        let array = |view, offset, code, width, count| {
            Array::new(container.view(view)?, offset, component(code)?, width, count)
                .ok_or_else(|| damaged(&format!("promises {count} elements, more than its buffer holds")))
        };
        let code = accessor.component_type;
        let dense = accessor.buffer_view.map(|view| array(view, accessor.byte_offset, code, width, accessor.count));
        let sparse = accessor.sparse.as_ref().map(|Sparse { count, indices, values }| {
            let indices = array(indices.buffer_view, indices.byte_offset, indices.component_type, 1, *count)?;
            Ok((indices, array(values.buffer_view, values.byte_offset, code, width, *count)?))
        });
        let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
        // No buffer has to be large for an accessor of zeros, so its count needs a limit of its own.
        limits::check_triangles(accessor.count as u64 / 3)?;
        let full_scale = component(code)?.full_scale().filter(|_| accessor.normalized);
        Ok(Self { count: accessor.count, dense, sparse, full_scale })
    }

    /// An accessor of indices that came out of a decoder.
    pub fn of_indices(indices: impl Iterator<Item = u32>) -> Self {
        let dense = Array::of_words(indices, Component::U32, 1);
        Self { count: dense.count, dense: Some(dense), sparse: None, full_scale: None }
    }

    /// This accessor, with numbers that came out of a decoder in place of its own.
    pub fn filled_with(self, numbers: &[f32], width: usize) -> Self {
        let dense = Array::of_words(numbers.iter().map(|number| number.to_bits()), Component::F32, width);
        Self { count: dense.count, dense: Some(dense), ..self }
    }

    /// The first `N` components of an element, or zeros past the end. `N` is at most the width asked for in `open`.
    pub fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let Some((array, index)) = self.locate(index) else { return [0.0; N] };
        let scaled = |number: f64| self.full_scale.map_or(number, |full| (number / full).max(-1.0));
        std::array::from_fn(|component| scaled(array.number(index, component)) as f32)
    }

    /// An element that is itself an index.
    pub fn index(&self, index: usize) -> usize {
        self.locate(index).map_or(0, |(array, index)| array.number(index, 0) as usize)
    }

    fn locate(&self, index: usize) -> Option<(&Array<'a>, usize)> {
        let replaced = self.sparse.as_ref().and_then(|(indices, values)| Some((values, indices.find(index)?)));
        replaced.or_else(|| self.dense.as_ref().filter(|_| index < self.count).map(|dense| (dense, index)))
    }
}

struct Array<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: Component,
    count: usize,
}

impl<'a> Array<'a> {
    /// `None` if the elements do not all lie inside the view.
    fn new(view: (&'a [u8], usize), offset: usize, component: Component, width: usize, count: usize) -> Option<Self> {
        let size = width * component.size();
        let stride = view.1.max(size);
        let length = if count == 0 { 0 } else { stride.checked_mul(count - 1)?.checked_add(size)? };
        Some(Self { bytes: view.0.get(offset..)?.get(..length)?.into(), stride, component, count })
    }

    fn of_words(words: impl Iterator<Item = u32>, component: Component, width: usize) -> Self {
        let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        let stride = width * component.size();
        Self { count: bytes.len() / stride, bytes: bytes.into(), stride, component }
    }

    fn number(&self, index: usize, component: usize) -> f64 {
        let bytes = &self.bytes[index * self.stride + component * self.component.size()..];
        match self.component {
            Component::I8 => bytes[0].cast_signed().into(),
            Component::U8 => bytes[0].into(),
            Component::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Component::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Component::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Component::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }

    /// Where `wanted` is, in an array of rising indices.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.number(middle, 0) as usize).cmp(&wanted) {
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The stored value that stands for 1 in a normalized accessor.
    fn full_scale(self) -> Option<f64> {
        match self {
            Self::I8 => Some(i8::MAX.into()),
            Self::U8 => Some(u8::MAX.into()),
            Self::I16 => Some(i16::MAX.into()),
            Self::U16 => Some(u16::MAX.into()),
            Self::U32 | Self::F32 => None,
        }
    }
}
