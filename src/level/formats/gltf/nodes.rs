//! Flattens a glTF file's tree of nodes.

use parry3d::glamx::{Affine3A, Mat4, Quat};
use parry3d::math::Vec3;

use super::accessor::Accessor;
use super::container::Container;
use super::schema::{Document, Node, item};
use crate::level::error::ReadError;

/// The node under which a vehicle's entry boxes are. They mark places, and are neither drawn nor solid.
const ENTRY_BOXES: &str = "entryboxes";

/// A node of the scene that is shown.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub node: &'a Node,
    /// From the node's space to the model's.
    pub transform: Affine3A,
    pub hidden: bool,
}

/// Where each of the document's nodes is, or `None` for one outside the scene. No depth can overflow the stack.
pub fn place(document: &Document) -> Result<Vec<Option<Placed<'_>>>, ReadError> {
    let mut placed = vec![None; document.nodes.len()];
    let mut pending: Vec<_> = roots(document)?.into_iter().map(|root| (root, Affine3A::IDENTITY, false)).collect();
    while let Some((index, parent, parent_hidden)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        let transform = parent * local_transform(node);
        let hidden = parent_hidden || node.name.as_deref() == Some(ENTRY_BOXES);
        if placed[index].replace(Placed { node, transform, hidden }).is_some() {
            return Err(ReadError::damaged(format!("node {index} is its own ancestor, or has two parents")));
        }
        pending.extend(node.children.iter().map(|&child| (child, transform, hidden)));
    }
    Ok(placed)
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

fn from_matrix(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Affine3A {
    let rotation = rotation.map(Quat::from_array).filter(|rotation| rotation.length() > 0.0);
    Affine3A::from_scale_rotation_translation(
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

    pub fn transform(&self, index: usize) -> Affine3A {
        let translation = self.translations.as_ref().map(|accessor| accessor.get(index));
        let rotation = self.rotations.as_ref().map(|accessor| accessor.get(index));
        let scale = self.scales.as_ref().map(|accessor| accessor.get(index));
        self.base * compose(translation, rotation, scale)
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
