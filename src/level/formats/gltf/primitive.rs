//! One primitive of a glTF mesh, as triangles.

use parry3d::math::Vec3;

use super::accessor::Accessor;
use super::container::Container;
use super::draco::Unpacked;
use super::materials::MaterialInfo;
use super::schema;
use crate::level::animation::Influence;
use crate::level::error::ReadError;
use crate::level::{Alpha, Part};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
/// Marks a vertex that no triangle has used yet.
const UNUSED: u32 = u32::MAX;

pub struct Primitive<'a> {
    source: &'a schema::Primitive,
    draco: Option<Unpacked<'a>>,
    mode: u32,
    positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
}

impl<'a> Primitive<'a> {
    /// Checks a primitive without reading its data, unless that is compressed. `None` for points and lines.
    pub fn open(source: &'a schema::Primitive, container: &'a Container) -> Result<Option<Self>, ReadError> {
        let mode = source.mode.unwrap_or(TRIANGLES);
        let (Some(&positions), TRIANGLES | STRIP | FAN) = (source.attributes.get("POSITION"), mode) else {
            return Ok(None);
        };
        let positions = Accessor::open(container, positions, 3)?;
        if let Some(draco) = &source.extensions.draco {
            let draco = Unpacked::decode(draco, container)?;
            let (positions, indices) = (draco.attribute("POSITION", positions, 3)?, Some(draco.indices()));
            return Ok(Some(Self { source, draco: Some(draco), mode: TRIANGLES, positions, indices }));
        }
        let indices = source.indices.map(|index| Accessor::open(container, index, 1)).transpose()?;
        Ok(Some(Self { source, draco: None, mode, positions, indices }))
    }

    pub fn triangle_count(&self) -> usize {
        let corners = self.indices.as_ref().unwrap_or(&self.positions).count;
        if self.mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) }
    }

    /// Reads only the vertices that are used, since many primitives may share one large array.
    /// `slots` is scratch space that is kept between calls.
    pub fn read(
        &self,
        infos: &[MaterialInfo],
        container: &Container,
        slots: &mut Vec<u32>,
        with_skin: bool,
    ) -> Result<Part, ReadError> {
        let (triangles, used) = self.triangles(slots)?;
        let plain = MaterialInfo::default();
        let info = self.source.material.and_then(|index| infos.get(index)).unwrap_or(&plain);

        let mut part = Part { triangles, material: info.material.clone(), ..Part::default() };
        part.positions = used.iter().map(|&vertex| self.positions.get::<3>(vertex).into()).collect();
        if let Some(colours) = self.attribute("COLOR_0", 3, container)? {
            part.colours = used.iter().map(|&vertex| colours.get(vertex)).collect();
        }
        // Neither changes the triangles, so a damaged one is only left out.
        if let Ok(Some(normals)) = self.attribute("NORMAL", 3, container) {
            part.normals = used.iter().map(|&vertex| Vec3::from(normals.get(vertex)).normalize_or_zero()).collect();
        }
        if part.material.alpha != Alpha::Opaque {
            let (base, colours) = (info.opacity.unwrap_or(1.0), self.attribute("COLOR_0", 4, container).ok().flatten());
            let opacity = |&vertex: &usize| base * colours.as_ref().map_or(1.0, |it| it.get::<4>(vertex)[3]);
            part.opacities = used.iter().map(opacity).collect();
        }
        match self.attribute(&format!("TEXCOORD_{}", info.uv_set), 2, container)? {
            Some(uvs) if part.material.texture.is_some() => {
                let uv = |&vertex: &usize| info.uv_transform.transform_point2(uvs.get::<2>(vertex).into()).to_array();
                part.uvs = used.iter().map(uv).collect();
            }
            _ => part.material.texture = None,
        }
        if with_skin && let Some(joints) = self.attribute("JOINTS_0", 4, container)? {
            let weights = self.attribute("WEIGHTS_0", 4, container)?;
            let weights = weights.filter(|weights| weights.count.min(joints.count) >= self.positions.count);
            let weights = weights.ok_or_else(|| ReadError::damaged("a skin lacks the weights of some vertices"))?;
            let bones = |vertex| joints.get(vertex).map(|joint| joint as u16);
            part.influences = used.iter().map(|&at| Influence { bones: bones(at), weights: weights.get(at) }).collect();
        }
        Ok(part)
    }

    fn attribute<'b>(
        &self,
        name: &str,
        width: usize,
        container: &'b Container,
    ) -> Result<Option<Accessor<'b>>, ReadError> {
        let Some(&index) = self.source.attributes.get(name) else { return Ok(None) };
        let declared = Accessor::open(container, index, width)?;
        match &self.draco {
            Some(draco) => draco.attribute(name, declared, width).map(Some),
            None => Ok(Some(declared)),
        }
    }

    /// The triangles, with vertices numbered in order of first use, and the file's number for each of those.
    fn triangles(&self, slots: &mut Vec<u32>) -> Result<(Vec<[u32; 3]>, Vec<usize>), ReadError> {
        let available = self.positions.count;
        slots.resize(slots.len().max(available), UNUSED);
        let mut used = Vec::new();
        let mut renumber = |corner: usize| {
            let vertex = self.indices.as_ref().map_or(corner, |indices| indices.index(corner));
            if vertex >= available {
                return Err(ReadError::damaged(format!(
                    "a triangle uses vertex {vertex}, but there are only {available}"
                )));
            }
            if slots[vertex] == UNUSED {
                slots[vertex] = used.len() as u32;
                used.push(vertex);
            }
            Ok(slots[vertex])
        };
        let mut triangles = Vec::with_capacity(self.triangle_count());
        for i in 0..self.triangle_count() {
            let [a, b, c] = match self.mode {
                STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
                FAN => [0, i + 1, i + 2],
                _ => [3 * i, 3 * i + 1, 3 * i + 2],
            };
            triangles.push([renumber(a)?, renumber(b)?, renumber(c)?]);
        }
        used.iter().for_each(|&vertex| slots[vertex] = UNUSED);
        Ok((triangles, used))
    }
}
