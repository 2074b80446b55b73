//! Wavefront OBJ.
//!
//! Not read with `tobj`, whose errors have no line, and which refuses decimal commas and skips statements in capitals.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::model::{Model, Object, Reading, Sorter};
use super::mtl;
use super::names::{Names, Usage};
use super::polygon::Triangulator;
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;
use crate::level::{Material, Mesh, Part, limits, mesh, text};

/// Stands for no index.
const NONE: u32 = u32::MAX;

/// A channel above this is on a scale to 255. One just above 1 is only too bright.
const BRIGHTEST_FRACTION: f32 = 2.0;

pub fn read(text: &str, path: &Path, files: &mut Files, reading: Reading) -> Result<Model, ReadError> {
    if text.bytes().take(1024).any(|byte| byte == 0) {
        return Err(ReadError::new(
            "it is binary, and OBJ is text",
            "Give it its real extension, or export it as .glb.",
        ));
    }
    let mut obj = Obj::default();
    let mut continued = String::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.trim_ascii();
        match line.strip_suffix('\\').filter(|_| !continued.is_empty() || line.starts_with(['f', 'v', 'F', 'V'])) {
            Some(start) => continued.extend([start, " "]),
            None if continued.is_empty() => obj.read_line(line, index + 1)?,
            None => obj.read_line(&(std::mem::take(&mut continued) + line), index + 1)?,
        }
    }
    if text.contains("\0\0") {
        files.warn(path, "part of it is zeros, as after a failed copy, so faces may be missing. Copy it again.");
    }
    if obj.short_faces > 0 {
        files.warn(path, &format!("left out {} faces of fewer than three corners.", obj.short_faces));
    }
    let names: Vec<&str> = obj.groups.iter().map(|group| &*group.material).collect();
    let materials = mtl::materials(&obj.libraries, &names, path, files);
    obj.into_model(materials, reading)
}

/// The statements of a file. Faces are resolved afterwards, since they may come before their vertices.
#[derive(Default)]
struct Obj {
    positions: Vec<Vec3>,
    /// As far as the last vertex that has a colour. One that has none is infinite, which is white on any scale.
    colours: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    corners: Vec<Corner>,
    groups: Vec<Group>,
    group_of_material: HashMap<String, usize>,
    current_group: usize,
    libraries: Vec<String>,
    /// The `o` and `g` statements, in order.
    labels: Vec<Label>,
    triangles: u64,
    short_faces: usize,
}

/// The faces of one material.
#[derive(Default)]
struct Group {
    material: String,
    faces: Vec<Face>,
}

struct Label {
    line: u32,
    name: String,
    /// The index of the label of the object that it is, or is in.
    object: Option<usize>,
}

struct Face {
    corners: Range<u32>,
    line: u32,
}

#[derive(Clone, Copy)]
struct Corner {
    position: u32,
    uv: u32,
}

impl Obj {
    fn read_line(&mut self, line: &str, number: usize) -> Result<(), ReadError> {
        let (keyword, rest) = text::first_word(line);
        let mut words = rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'));
        match keyword {
            "v" | "V" => self.read_vertex(words).map_err(|error| error.on_line(number))?,
            "f" | "F" | "fo" => self.read_face(words, number).map_err(|error| error.on_line(number))?,
            "vt" | "VT" | "Vt" => {
                let mut next = || words.next().and_then(text::number).unwrap_or(0.0);
                self.uvs.push([next(), 1.0 - next()]);
            }
            "o" | "O" | "g" | "G" => {
                let is_object = keyword.eq_ignore_ascii_case("o");
                let object =
                    if is_object { Some(self.labels.len()) } else { self.labels.last().and_then(|it| it.object) };
                self.labels.push(Label {
                    line: number as u32,
                    name: rest.split(" #").next().unwrap_or(rest).trim_ascii().into(),
                    object,
                });
            }
            _ if keyword.eq_ignore_ascii_case("usemtl") => self.select(rest),
            _ if keyword.eq_ignore_ascii_case("mtllib") => self.libraries.push(rest.to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn read_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), ReadError> {
        self.positions.push(super::vertex(&mut words)?);
        let mut channels = words.map_while(text::number);
        if let (Some(red), Some(green), Some(blue)) = (channels.next(), channels.next(), channels.next()) {
            self.colours.resize(self.positions.len() - 1, [f32::INFINITY; 3]);
            self.colours.push([red, green, blue]);
        }
        Ok(())
    }

    fn read_face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<(), ReadError> {
        let start = self.corners.len() as u32;
        for word in words {
            let (position, rest) = read_index(word.as_bytes(), self.positions.len());
            let position = position.filter(|_| matches!(rest, [] | [b'/', ..]));
            let position = position.ok_or_else(|| ReadError::damaged(format!("{} is not a vertex", quoted(word))))?;
            let uv = rest.get(1..).and_then(|rest| read_index(rest, self.uvs.len()).0).unwrap_or(NONE);
            self.corners.push(Corner { position, uv });
            // Checked at every corner, since one line can hold a face past the limit.
            limits::check_triangles(self.triangles + (self.corners.len() - start as usize).saturating_sub(2) as u64)?;
        }
        let corners = start..self.corners.len() as u32;
        if corners.len() < 3 {
            self.corners.truncate(start as usize);
            self.short_faces += 1;
            return Ok(());
        }
        self.triangles += corners.len() as u64 - 2;
        if self.groups.is_empty() {
            self.select("");
        }
        self.groups[self.current_group].faces.push(Face { corners, line: line as u32 });
        Ok(())
    }

    fn select(&mut self, material: &str) {
        self.current_group = *self.group_of_material.entry(material.to_owned()).or_insert_with(|| {
            self.groups.push(Group { material: material.to_owned(), faces: Vec::new() });
            self.groups.len() - 1
        });
    }

    fn into_model(mut self, materials: Vec<Material>, reading: Reading) -> Result<Model, ReadError> {
        // Vertex colours are sRGB, from 0 to 1 or, from some scanners, to 255.
        let is_a_byte = |&channel: &f32| channel > BRIGHTEST_FRACTION && channel.is_finite();
        let full = if self.colours.as_flattened().iter().any(is_a_byte) { 255.0 } else { 1.0 };
        for channel in self.colours.as_flattened_mut() {
            *channel = mesh::linear((*channel / full).clamp(0.0, 1.0));
        }
        let meanings = self.meanings();
        let (mut slots, mut plain) = (vec![NONE; self.positions.len()], Mesh::default());
        let mut objects: BTreeMap<usize, (Usage, Mesh)> = BTreeMap::new();
        for (group, material) in self.groups.iter().zip(materials) {
            let mut by_label: BTreeMap<Option<usize>, Vec<&Face>> = BTreeMap::new();
            for face in &group.faces {
                let last_label = self.labels.partition_point(|label| label.line < face.line).checked_sub(1);
                let meaning = last_label.and_then(|label| meanings[label]);
                meaning.inspect(|&(label, usage)| _ = objects.entry(label).or_insert((usage, Mesh::default())));
                by_label.entry(meaning.filter(|_| reading.names).map(|(label, _)| label)).or_default().push(face);
            }
            for (label, faces) in by_label {
                let mesh = label.and_then(|label| objects.get_mut(&label)).map_or(&mut plain, |(_, mesh)| mesh);
                mesh.parts.push(self.part(&faces, material.clone(), &mut slots)?);
            }
        }
        let (mut model, mut sorter) = (Model::plain(plain), Sorter::default());
        for (label, (usage, mesh)) in objects {
            let name = &self.labels[label].name;
            model.named.push((name.clone(), usage));
            sorter.add(Object { name, usage, is_visible: true, mesh, transform: Affine3A::IDENTITY });
        }
        Ok(sorter.finish(model))
    }

    /// For each label whose name says something, or whose object's does: the label that says it, and what.
    fn meanings(&self) -> Vec<Option<(usize, Usage)>> {
        let names = Names::new(self.labels.iter().map(|label| &*label.name));
        let meaning = |label: usize| {
            let name = &self.labels[label].name;
            // A face can be in several groups at once.
            Some((label, names.usage(name).or_else(|| name.split(' ').find_map(Usage::of_suffix))?))
        };
        let inherited = |label: usize| {
            let of_object = self.labels[label].object.and_then(meaning);
            of_object.filter(|&(_, usage)| usage == Usage::LeftOut).or_else(|| meaning(label)).or(of_object)
        };
        (0..self.labels.len()).map(inherited).collect()
    }

    /// `slots` is all `NONE` before and after. In between, it says where each of the file's vertices is in the part.
    fn part(&self, faces: &[&Face], material: Material, slots: &mut [u32]) -> Result<Part, ReadError> {
        let mut part = Part { material, ..Part::default() };
        let mut triangulator = Triangulator::default();
        let (mut indices, mut points) = (Vec::new(), Vec::new());
        for face in faces {
            let on_line = |error: ReadError| error.on_line(face.line as usize);
            indices.clear();
            points.clear();
            for &corner in self.corners_of(face) {
                indices.push(self.add_vertex(&mut part, corner, slots).map_err(on_line)?);
                points.push(self.positions[corner.position as usize]);
            }
            for &[a, b, c] in triangulator.split(&points).map_err(on_line)? {
                part.triangles.push([indices[a as usize], indices[b as usize], indices[c as usize]]);
            }
        }
        for corner in faces.iter().flat_map(|face| self.corners_of(face)) {
            slots[corner.position as usize] = NONE;
        }
        Ok(part)
    }

    fn corners_of(&self, face: &Face) -> &[Corner] {
        &self.corners[face.corners.start as usize..face.corners.end as usize]
    }

    fn add_vertex(&self, part: &mut Part, corner: Corner, slots: &mut [u32]) -> Result<u32, ReadError> {
        let index = corner.position as usize;
        let slot = slots.get_mut(index).ok_or_else(|| {
            ReadError::damaged(format!("a face uses vertex {}, but there are only {}", index + 1, self.positions.len()))
        })?;
        let textured = part.material.texture.is_some();
        let uv = textured.then(|| self.uvs.get(corner.uv as usize).copied().unwrap_or_default());
        if *slot == NONE || uv.is_some_and(|uv| uv != part.uvs[*slot as usize]) {
            *slot = part.positions.len() as u32;
            part.positions.push(self.positions[index]);
            part.uvs.extend(uv);
            if !self.colours.is_empty() {
                part.colours.push(self.colours.get(index).copied().unwrap_or([1.0; 3]));
            }
        }
        Ok(*slot)
    }
}

/// Reads an index that counts from 1, or back from the last of `count`. Returns it from 0, with what follows it.
fn read_index(word: &[u8], count: usize) -> (Option<u32>, &[u8]) {
    let (backward, mut rest) = match word {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, word),
    };
    let mut number = 0_usize;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        number = number.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
        rest = after;
    }
    let index = if backward && number > 0 { count.checked_sub(number) } else { number.checked_sub(1) };
    (index.and_then(|index| u32::try_from(index).ok()), rest)
}
