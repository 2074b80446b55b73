//! A model that can be posed: a skeleton, a mesh that is bound to it, and clips.

use parry3d::glamx::{Affine3A, Quat};
use parry3d::math::Vec3;

use super::Clip;
use crate::level::{Mesh, Part};

/// A skinned model and one of rigid nodes are the same thing here: a rigid node is a bone that has all the weight.
#[derive(Debug, Default)]
pub struct Rig {
    /// Depth first, so a joint comes after its parent, and its descendants follow it with no gap.
    pub joints: Vec<Joint>,
    pub bones: Vec<Bone>,
    /// Every part has `influences`.
    pub mesh: Mesh,
    pub clips: Vec<Clip>,
}

#[derive(Debug)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    /// Where it is while no clip moves it.
    pub rest: Transform,
}

/// What vertices are bound to.
#[derive(Debug)]
pub struct Bone {
    pub joint: usize,
    /// From the space of its vertices to that of the joint.
    pub inverse_bind: Affine3A,
    /// False for a rigid node. In a model with a skin, that is a prop, such as a weapon.
    pub is_skinned: bool,
}

/// The bones that move one vertex. The weights add up to 1, and the heaviest is first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub bones: [u16; 4],
    pub weights: [f32; 4],
}

impl Influence {
    pub fn rigid(bone: u16) -> Self {
        Self { bones: [bone; 4], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// Linear blend skinning, with the matrices of [`Rig::skin`].
    pub fn apply(&self, skin: &[Affine3A], point: Vec3) -> Vec3 {
        let moved = |(&bone, weight): (&u16, f32)| skin[usize::from(bone)].transform_point3(point) * weight;
        self.bones.iter().zip(self.weights).map(moved).sum()
    }
}

/// From a joint's space to its parent's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn lerp(self, to: Self, fraction: f32) -> Self {
        Self {
            translation: self.translation.lerp(to.translation, fraction),
            rotation: self.rotation.lerp(to.rotation, fraction),
            scale: self.scale.lerp(to.scale, fraction),
        }
    }
}

impl Rig {
    /// The transform of each joint while no clip plays.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// Forward kinematics: from each joint's space to the model's.
    pub fn to_model_space(&self, pose: &[Transform]) -> Vec<Affine3A> {
        let mut placed: Vec<Affine3A> = Vec::with_capacity(pose.len());
        for (joint, local) in self.joints.iter().zip(pose) {
            let local = Affine3A::from_scale_rotation_translation(local.scale, local.rotation, local.translation);
            placed.push(joint.parent.map_or(local, |parent| placed[parent] * local));
        }
        placed
    }

    /// The matrix of each bone, given the joints in the model's space.
    pub fn skin(&self, joints: &[Affine3A]) -> Vec<Affine3A> {
        self.bones.iter().map(|bone| joints[bone.joint] * bone.inverse_bind).collect()
    }

    /// The indices of `joint` and of its descendants.
    pub fn subtree(&self, joint: usize) -> std::ops::Range<usize> {
        let descendants = self.joints[joint + 1..].iter().take_while(|other| other.parent >= Some(joint));
        joint..joint + 1 + descendants.count()
    }

    /// `joint`, its parent, and so on.
    pub fn ancestry(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent)
    }

    pub fn vertices(&self) -> impl Iterator<Item = (Vec3, &Influence)> {
        self.mesh.parts.iter().flat_map(|Part { positions, influences, .. }| positions.iter().copied().zip(influences))
    }

    /// The bone that moves a vertex most.
    pub fn bone_of(&self, influence: &Influence) -> &Bone {
        &self.bones[usize::from(influence.bones[0])]
    }
}
