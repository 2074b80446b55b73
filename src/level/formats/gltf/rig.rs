//! The skeleton of a glTF file, and its meshes as they are bound to that.

use std::collections::{BTreeMap, HashMap};

use parry3d::glamx::Affine3A;

use super::accessor::Accessor;
use super::container::Container;
use super::nodes::{self, Instances, Placed};
use super::schema::item;
use crate::level::Mesh;
use crate::level::animation::{Bone, Influence, Joint, Rig, Transform, is_wheel};
use crate::level::error::ReadError;
use crate::level::mesh::Batches;

/// The most nodes, and the most bones, of a model that animates. Each is worked out for every body in every picture.
const MOST_JOINTS: usize = 4096;

/// Whether anything in the file could move.
pub fn is_rigged(container: &Container) -> bool {
    let document = &container.document;
    let has_wheels = document.nodes.iter().filter_map(|node| node.name.as_deref()).any(is_wheel);
    has_wheels || !document.skins.is_empty() || !document.animations.is_empty()
}

/// The rig without its clips, and the joint that each node has become.
///
/// `meshes` are by their index in the file, and their influences still count the joints of a skin.
pub fn read(
    container: &Container,
    placed: &[Option<Placed>],
    meshes: &BTreeMap<usize, Mesh>,
    follows_names: bool,
) -> Result<(Rig, HashMap<usize, usize>), ReadError> {
    let mut shown: Vec<(usize, &Placed)> =
        placed.iter().enumerate().filter_map(|(node, place)| Some((node, place.as_ref()?))).collect();
    check_count(shown.len())?;
    shown.sort_by_key(|(_, place)| place.order);
    let joint_of: HashMap<usize, usize> = shown.iter().map(|&(node, place)| (node, place.order)).collect();

    let (mut rig, mut batches, mut skins) = (Rig::default(), Batches::default(), HashMap::new());
    for (joint, &(_, place)) in shown.iter().enumerate() {
        let (scale, rotation, translation) = nodes::local_parts(place.node);
        let (name, rest) = (place.node.name.clone().unwrap_or_default(), Transform { translation, rotation, scale });
        rig.joints.push(Joint { name, parent: place.parent.map(|node| joint_of[&node]), rest });

        let is_drawn = place.is_visible && place.usage_if(follows_names).1.is_drawn();
        let Some(mesh) = place.node.mesh.and_then(|index| meshes.get(&index)).filter(|_| is_drawn) else {
            continue;
        };
        let own_bone = rig.bones.len() as u16;
        rig.bones.push(Bone { joint, inverse_bind: Affine3A::IDENTITY, is_skinned: false });
        if let Some(skin) = place.node.skin.filter(|skin| !skins.contains_key(skin)) {
            let first = rig.bones.len();
            rig.bones.extend(bones_of(skin, container, &joint_of)?);
            skins.insert(skin, first..rig.bones.len());
        }
        check_count(rig.bones.len())?;

        let instances = Instances::of(place, placed, container)?;
        for index in 0..instances.count() {
            for mut part in mesh.clone().transformed(&instances.local_transform(index)).parts {
                match place.node.skin.filter(|_| !part.influences.is_empty()) {
                    Some(skin) => part.influences.iter_mut().try_for_each(|it| bind(it, &skins[&skin]))?,
                    None => part.influences = vec![Influence::rigid(own_bone); part.positions.len()],
                }
                batches.add(part);
            }
        }
    }
    rig.mesh = batches.finish();
    Ok((rig, joint_of))
}

fn bones_of(skin: usize, container: &Container, joint_of: &HashMap<usize, usize>) -> Result<Vec<Bone>, ReadError> {
    let damaged = |what: &str| ReadError::damaged(format!("skin {skin} {what}"));
    let source = item(&container.document.skins, skin, "skin")?;
    check_count(source.joints.len())?;
    let matrices = source.inverse_bind_matrices.map(|index| Accessor::open(container, index, 16)).transpose()?;
    if matrices.as_ref().is_some_and(|matrices| matrices.count < source.joints.len()) {
        return Err(damaged("has fewer inverse bind matrices than joints"));
    }
    let bone = |(index, node): (usize, &usize)| {
        let joint = *joint_of.get(node).ok_or_else(|| damaged("has a joint that is not in the scene"))?;
        let inverse_bind = matrices.as_ref().map_or(Affine3A::IDENTITY, |all| nodes::from_matrix(&all.get(index)));
        let bone = Bone { joint, inverse_bind, is_skinned: true };
        if inverse_bind.is_finite() { Ok(bone) } else { Err(damaged("has a matrix that is not finite")) }
    };
    source.joints.iter().enumerate().map(bone).collect()
}

/// Turns the joints of a skin into these `bones` of the rig, and puts the weights in order.
fn bind(influence: &mut Influence, bones: &std::ops::Range<usize>) -> Result<(), ReadError> {
    let mut pairs: [(u16, f32); 4] = std::array::from_fn(|index| (influence.bones[index], influence.weights[index]));
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    if pairs.iter().any(|(_, weight)| !(0.0..f32::MAX / 4.0).contains(weight)) {
        return Err(ReadError::damaged("a vertex has a weight that is negative or not finite"));
    }
    // A vertex that nobody painted follows its first joint.
    pairs[0].1 = pairs[0].1.max(f32::MIN_POSITIVE);
    let total: f32 = pairs.iter().map(|(_, weight)| weight).sum();
    for (index, (joint, weight)) in pairs.into_iter().enumerate() {
        let bone = bones.start + if weight > 0.0 { usize::from(joint) } else { 0 };
        if !bones.contains(&bone) {
            return Err(ReadError::damaged(format!("a vertex follows joint {joint} of a skin of {}", bones.len())));
        }
        influence.bones[index] = bone as u16;
        influence.weights[index] = weight / total;
    }
    Ok(())
}

fn check_count(joints: usize) -> Result<(), ReadError> {
    if joints <= MOST_JOINTS {
        return Ok(());
    }
    let cause = format!("it has {joints} nodes or bones, and the limit is {MOST_JOINTS}");
    Err(ReadError::new(cause, "Export the character alone, with only the bones that deform it."))
}
