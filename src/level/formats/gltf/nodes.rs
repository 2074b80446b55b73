//! Flattens a glTF file's tree of nodes.

use parry3d::glamx::{Affine3A, Mat4, Quat};
use parry3d::math::Vec3;

use super::accessor::Accessor;
use super::container::Container;
use super::schema::{Document, Node, item};
use crate::level::error::ReadError;
use crate::level::formats::names::{Names, Usage};

/// The node under which a vehicle's entry boxes are. They mark places, and are neither drawn nor solid.
const ENTRY_BOXES: &str = "entryboxes";

/// A node of the scene that is shown.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub node: &'a Node,
    /// From the node's space to the model's.
    pub transform: Affine3A,
    /// Whether it only marks a place.
    pub is_marker: bool,
    /// False if `KHR_node_visibility` hides it, or an ancestor.
    pub is_visible: bool,
    /// What its name says, or else its mesh's or an ancestor's; and that name.
    pub usage: Option<(&'a str, Usage)>,
    pub parent: Option<usize>,
    /// Its place in a depth-first walk of the tree.
    pub order: usize,
}

impl Placed<'_> {
    /// Its name and what becomes of it, where names are `followed` or not.
    pub fn usage_if(&self, followed: bool) -> (&str, Usage) {
        match self.usage.filter(|_| followed) {
            _ if self.is_marker => ("", Usage::LeftOut),
            usage => usage.unwrap_or_default(),
        }
    }
}

/// Where each of the document's nodes is, or `None` for one outside the scene. No depth can overflow the stack.
pub fn place(document: &Document) -> Result<Vec<Option<Placed<'_>>>, ReadError> {
    let placed = walk(document, &Names::default())?;
    // Only a collision mesh that is really there takes the place of another.
    let is_solid_only = |place: &&Placed| place.node.mesh.is_some() && place.usage_if(true).1 == Usage::SolidOnly;
    let collision_meshes: Vec<&str> =
        placed.iter().flatten().filter(is_solid_only).filter_map(|it| Some(it.usage?.0)).collect();
    if collision_meshes.is_empty() {
        return Ok(placed);
    }
    let others = placed.iter().flatten().filter(|place| place.usage.is_none()).filter_map(|it| it.node.name.as_deref());
    walk(document, &Names::new(collision_meshes.iter().copied().chain(others)))
}

fn walk<'a>(document: &'a Document, names: &Names) -> Result<Vec<Option<Placed<'a>>>, ReadError> {
    let mut placed: Vec<Option<Placed>> = vec![None; document.nodes.len()];
    let mut pending: Vec<(usize, Option<usize>)> = roots(document)?.into_iter().map(|root| (root, None)).collect();
    for order in 0.. {
        let Some((index, parent)) = pending.pop() else { break };
        let (node, above) = (item(&document.nodes, index, "node")?, parent.and_then(|parent| placed[parent]));
        let transform = above.map_or(Affine3A::IDENTITY, |above| above.transform) * local_transform(node);
        let is_marker = above.is_some_and(|above| above.is_marker) || node.name.as_deref() == Some(ENTRY_BOXES);
        let is_visible =
            above.is_none_or(|above| above.is_visible) && node.extensions.visibility.visible != Some(false);
        let usage = usage_of(node, above, document, names);
        if placed[index].replace(Placed { node, transform, is_marker, is_visible, usage, parent, order }).is_some() {
            return Err(ReadError::damaged(format!("node {index} is its own ancestor, or has two parents")));
        }
        pending.extend(node.children.iter().map(|&child| (child, Some(index))));
    }
    Ok(placed)
}

/// What is left out takes its descendants with it. Any other name is passed down only by a node that is a mere group.
fn usage_of<'a>(
    node: &'a Node,
    above: Option<Placed<'a>>,
    document: &'a Document,
    names: &Names,
) -> Option<(&'a str, Usage)> {
    let left_out = above.and_then(|above| above.usage).filter(|&(_, usage)| usage == Usage::LeftOut);
    let of_node = || node.name.as_deref().and_then(|name| Some((name, names.usage(name)?)));
    let mesh_name = node.mesh.and_then(|mesh| document.meshes.get(mesh)?.name.as_deref());
    let of_mesh = || mesh_name.and_then(|name| Some((name, Usage::of_suffix(name)?)));
    left_out.or_else(of_node).or_else(of_mesh).or_else(|| above.filter(|above| above.node.mesh.is_none())?.usage)
}

fn roots(document: &Document) -> Result<Vec<usize>, ReadError> {
    if !document.scenes.is_empty() {
        let first_with_nodes = || document.scenes.iter().position(|scene| !scene.nodes.is_empty());
        let index = document.scene.or_else(first_with_nodes).unwrap_or(0);
        return Ok(item(&document.scenes, index, "scene")?.nodes.clone());
    }
    let children: std::collections::HashSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    Ok((0..document.nodes.len()).filter(|index| !children.contains(index)).collect())
}

fn local_transform(node: &Node) -> Affine3A {
    match &node.matrix {
        Some(matrix) => from_matrix(matrix),
        None => compose(Some(node.translation), node.rotation, node.scale),
    }
}

/// The scale, rotation and translation of a node within its parent.
pub fn local_parts(node: &Node) -> (Vec3, Quat, Vec3) {
    match &node.matrix {
        Some(matrix) => from_matrix(matrix).to_scale_rotation_translation(),
        None => with_defaults(Some(node.translation), node.rotation, node.scale),
    }
}

pub fn from_matrix(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Affine3A {
    let (scale, rotation, translation) = with_defaults(translation, rotation, scale);
    Affine3A::from_scale_rotation_translation(scale, rotation, translation)
}

fn with_defaults(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> (Vec3, Quat, Vec3) {
    let rotation = rotation.map(Quat::from_array).filter(|rotation| rotation.length() > 0.0);
    (
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::normalize),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

/// The places at which one node shows its mesh: one, unless it uses `EXT_mesh_gpu_instancing`.
pub struct Instances<'a> {
    base: Affine3A,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    pub fn of(placed: &Placed, all: &[Option<Placed>], container: &'a Container) -> Result<Self, ReadError> {
        let attributes = placed.node.extensions.instancing.as_ref().map(|instancing| &instancing.attributes);
        let open = |index: Option<usize>, width| index.map(|index| Accessor::open(container, index, width)).transpose();
        Ok(Self {
            base: skin_transform(placed.node, all, container)?.unwrap_or(placed.transform),
            translations: open(attributes.and_then(|attributes| attributes.translation), 3)?,
            rotations: open(attributes.and_then(|attributes| attributes.rotation), 4)?,
            scales: open(attributes.and_then(|attributes| attributes.scale), 3)?,
        })
    }

    pub fn count(&self) -> usize {
        let accessors = [&self.translations, &self.rotations, &self.scales];
        accessors.into_iter().flatten().map(|accessor| accessor.count).min().unwrap_or(1)
    }

    /// From an instance's space to the model's.
    pub fn transform(&self, index: usize) -> Affine3A {
        self.base * self.local_transform(index)
    }

    /// From an instance's space to its node's.
    pub fn local_transform(&self, index: usize) -> Affine3A {
        let translation = self.translations.as_ref().map(|accessor| accessor.get(index));
        let rotation = self.rotations.as_ref().map(|accessor| accessor.get(index));
        let scale = self.scales.as_ref().map(|accessor| accessor.get(index));
        compose(translation, rotation, scale)
    }
}

/// A skinned mesh is placed by its joints, not by its node. In the pose that it was bound in, they all agree.
fn skin_transform(node: &Node, all: &[Option<Placed>], container: &Container) -> Result<Option<Affine3A>, ReadError> {
    let Some(index) = node.skin else { return Ok(None) };
    let skin = item(&container.document.skins, index, "skin")?;
    let Some(Some(joint)) = skin.joints.first().and_then(|&joint| all.get(joint)) else { return Ok(None) };
    let inverse_bind = match skin.inverse_bind_matrices {
        Some(index) => from_matrix(&Accessor::open(container, index, 16)?.get(0)),
        None => Affine3A::IDENTITY,
    };
    Ok(Some(joint.transform * inverse_bind))
}
