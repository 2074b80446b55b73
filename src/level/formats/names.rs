//! What the name of a glTF node or an OBJ object says about it, by the conventions of Godot and Unreal.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::level::VolumeKind;

/// What becomes of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    #[default]
    DrawnAndSolid,
    LeftOut,
    DrawnOnly,
    SolidOnly,
    /// Its convex hull is solid.
    HullOnly,
    /// It is drawn, and its box is a volume.
    Volume(VolumeKind),
    /// It is drawn, and a collision mesh is solid in its place.
    Replaced,
}

const SUFFIXES: [(&str, Usage); 7] = [
    ("noimp", Usage::LeftOut),
    ("navmesh", Usage::LeftOut),
    ("colonly", Usage::SolidOnly),
    ("convcolonly", Usage::HullOnly),
    ("nocol", Usage::DrawnOnly),
    ("watervolume", Usage::Volume(VolumeKind::Water)),
    ("laddervolume", Usage::Volume(VolumeKind::Ladder)),
];

/// Unreal's collision meshes: convex, box, sphere and capsule.
const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

impl Usage {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::DrawnAndSolid | Self::DrawnOnly | Self::Volume(_) | Self::Replaced)
    }

    /// That of the suffix of `name`, if it has one.
    pub fn of_suffix(name: &str) -> Option<Self> {
        // Editors number copies, as in `.001`, `_001` or ` 2`.
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || ". _".contains(letter));
        let (_, suffix) = name.rsplit_once(['-', '_', '$'])?;
        SUFFIXES.iter().find(|(known, _)| suffix.eq_ignore_ascii_case(known)).map(|&(_, usage)| usage)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DrawnAndSolid => "drawn and solid",
            Self::LeftOut => "left out",
            Self::DrawnOnly => "drawn, not solid",
            Self::SolidOnly => "solid, not drawn",
            Self::HullOnly => "its convex hull is solid, not drawn",
            Self::Volume(VolumeKind::Ladder) => "drawn, not solid; its box is a ladder",
            Self::Volume(_) => "drawn, not solid; its box is water",
            Self::Replaced => "drawn; its collision mesh is solid in its place",
        })
    }
}

/// The names in one file.
#[derive(Default)]
pub struct Names<'a> {
    /// Those of the objects that have a collision mesh.
    replaced: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut replaced = HashSet::new();
        let collision_meshes = names.clone().filter(|name| Usage::of_suffix(name).is_none()).filter_map(after_prefix);
        let collision_meshes: Vec<&str> = collision_meshes.collect();
        if !collision_meshes.is_empty() {
            let all: HashSet<&str> = names.clone().collect();
            let mut originals: HashMap<&str, &str> = HashMap::new();
            names.for_each(|name| _ = originals.entry(split_number(name, '.').0).or_insert(name));
            for name in collision_meshes {
                // Beside `Wall` and `UCX_Wall_00`, Blender names their copies `Wall.001` and `UCX_Wall_00.001`.
                let (original, copy) = split_number(name, '.');
                let target = split_number(original, '_').0;
                let exact = [name, &format!("{target}{copy}"), original, target].into_iter().find_map(|it| all.get(it));
                replaced.extend(exact.or(originals.get(target)));
            }
        }
        Self { replaced }
    }

    /// `None` for a name that says nothing.
    pub fn usage(&self, name: &str) -> Option<Usage> {
        let of_prefix = || after_prefix(name).map(|_| Usage::SolidOnly);
        Usage::of_suffix(name).or_else(of_prefix).or_else(|| self.replaced.contains(name).then_some(Usage::Replaced))
    }
}

fn after_prefix(name: &str) -> Option<&str> {
    let (start, rest) = name.split_at_checked(4)?;
    PREFIXES.iter().any(|prefix| start.eq_ignore_ascii_case(prefix)).then_some(rest)
}

/// Splits `Wall.001` into `Wall` and `.001`.
fn split_number(name: &str, separator: char) -> (&str, &str) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    name.split_at(stem.strip_suffix(separator).filter(|_| stem.len() < name.len()).map_or(name.len(), str::len))
}
