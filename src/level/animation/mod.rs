//! A rigged model, made ready to play: a clip for each role, its size while it stands, and its limbs.

mod clip;
mod limbs;
mod motion;
mod rig;
mod roles;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

pub use clip::{Channel, Clip, Interpolation, Property};
pub use limbs::{Leg, Limbs, is_wheel};
pub use motion::Motion;
pub use rig::{Bone, Influence, Joint, Rig, Transform};
pub use roles::{Playback, Role};

use super::error::{ReadError, did_you_mean, quoted};
use motion::Markers;

/// The vertices below this fraction of the height are the feet. At most so many of them are followed through a clip.
const SOLE_HEIGHT: f32 = 0.08;
const MOST_SOLES: usize = 128;

/// Props and arms are left out of a model's size only if the rest has this fraction of its height. A robot may have a
/// skin for its hands alone.
const BODY_SPAN: f32 = 0.6;

/// An error lists at most this many of a model's clips.
const CLIPS_LISTED: usize = 100;

/// The name of the clip for some of the roles.
pub type ClipNames = BTreeMap<Role, String>;

pub struct Animation {
    pub rig: Arc<Rig>,
    /// The joints while it stands, in the model's space.
    pub standing: Vec<Affine3A>,
    /// The box around its body then. Props are left out, and so are arms if no clip lowers them.
    pub bounds: Aabb,
    /// The height of its top while it crouches, in the model's space.
    pub crouched_top: f32,
    pub limbs: Limbs,
    /// By role. Either each has one, or none has.
    motions: Vec<Motion>,
}

impl Animation {
    /// The clips in `named` win over those that are found by their names.
    pub(super) fn new(rig: Arc<Rig>, named: &ClipNames) -> Result<Self, ReadError> {
        let mut own = clips_by_name(&rig);
        for (&role, name) in named {
            own.insert(role, clip_named(&rig, name)?);
        }
        let posed = |role| {
            let mut pose = rig.rest_pose();
            if let Some(&clip) = own.get(&role).or(own.get(&Role::Idle)) {
                rig.clips[clip].apply(0.0, &mut pose);
            }
            rig.to_model_space(&pose)
        };
        let standing = posed(Role::Idle);
        let body = body_vertices(&rig, &standing, own.contains_key(&Role::Idle));
        if body.is_empty() {
            return Err(ReadError::new("none of it is drawn", "Check what its nodes are named, and which are hidden."));
        }
        let points = |joints: &[Affine3A]| {
            let skin = rig.skin(joints);
            body.iter().map(move |(point, influence)| influence.apply(&skin, *point))
        };
        let bounds = Aabb::from_points(points(&standing));
        if !(points(&standing).all(Vec3::is_finite) && bounds.extents().is_finite() && bounds.extents().y > 0.0) {
            return Err(ReadError::damaged("its standing pose has no size, or no finite one"));
        }
        let crouched_top = Aabb::from_points(points(&posed(Role::Crouch))).maxs.y;

        let (limbs, height) = (Limbs::of(&rig, &standing), bounds.extents().y);
        let is_low = |(_, point): &(_, Vec3)| point.y < bounds.mins.y + SOLE_HEIGHT * height;
        let soles: Vec<_> = body.iter().copied().zip(points(&standing)).filter(is_low).map(|(sole, _)| sole).collect();
        let soles = soles.iter().copied().step_by(soles.len().div_ceil(MOST_SOLES).max(1)).collect();
        let motions = choose(&own, &Markers { rig: &rig, trunk: limbs.trunk, height, soles });
        Ok(Self { rig, standing, bounds, crouched_top, limbs, motions })
    }

    /// What is played for `role`. `None` if the model has no clip that is of use.
    pub fn motion(&self, role: Role) -> Option<&Motion> {
        self.motions.get(role as usize)
    }

    pub fn clip_name(&self, role: Role) -> Option<&str> {
        self.motion(role).map(|motion| &*self.rig.clips[motion.clip].name)
    }

    /// The way that it walks, in the model's space, if its clips show that.
    pub(super) fn forward(&self) -> Option<Vec3> {
        [Role::Walk, Role::Run].into_iter().find_map(|role| self.motion(role)?.stride)
    }

    /// Whether this is a character, and not a level in which something moves: most of it is skinned, or is moved by a
    /// clip that is named for standing or walking.
    pub(super) fn is_character(&self) -> bool {
        let rig = &self.rig;
        let mut is_moved = vec![false; rig.joints.len()];
        for (_, &clip) in clips_by_name(rig).range(..=Role::Run) {
            for channel in &rig.clips[clip].channels {
                is_moved[rig.subtree(channel.joint)].fill(true);
            }
        }
        let bones = || rig.vertices().map(|(_, influence)| rig.bone_of(influence));
        2 * bones().filter(|bone| bone.is_skinned || is_moved[bone.joint]).count() > bones().count()
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Role::ALL.into_iter().filter_map(|role| self.clip_name(role))).finish()
    }
}

/// A motion for each role, from the clips that were made for some of them.
fn choose(own: &BTreeMap<Role, usize>, markers: &Markers) -> Vec<Motion> {
    let mut made: BTreeMap<Role, Motion> =
        own.iter().map(|(&role, &clip)| (role, markers.measure(clip, role))).collect();
    // A model's only clip often has the name of a program or a take.
    if made.is_empty() && markers.rig.clips.len() == 1 {
        let role = if markers.measure(0, Role::Walk).stride.is_some() { Role::Walk } else { Role::Idle };
        made.insert(role, markers.measure(0, role));
    }
    let motion_for = |role: Role| {
        let mut wanted = [role].into_iter().chain(role.fallbacks().iter().copied()).chain(Role::ALL);
        wanted.find_map(|role| made.get(&role)).copied()
    };
    Role::ALL.into_iter().filter_map(motion_for).collect()
}

/// The vertices that say how large a character is.
fn body_vertices(rig: &Rig, standing: &[Affine3A], has_idle: bool) -> Vec<(Vec3, Influence)> {
    let (skin, is_arm) = (rig.skin(standing), limbs::arms(rig));
    let height = |vertices: &[(Vec3, Influence)]| {
        let heights = vertices.iter().map(|(point, influence)| influence.apply(&skin, *point).y);
        heights.clone().fold(f32::MIN, f32::max) - heights.fold(f32::MAX, f32::min)
    };
    let mut body: Vec<_> = rig.vertices().map(|(point, &influence)| (point, influence)).collect();
    let filters: [&dyn Fn(&Bone) -> bool; 2] = [&|bone| bone.is_skinned, &|bone| has_idle || !is_arm[bone.joint]];
    for is_body in filters {
        let kept: Vec<_> = body.iter().copied().filter(|(_, influence)| is_body(rig.bone_of(influence))).collect();
        if !kept.is_empty() && height(&kept) >= BODY_SPAN * height(&body) {
            body = kept;
        }
    }
    body
}

fn clips_by_name(rig: &Rig) -> BTreeMap<Role, usize> {
    Role::find_all(rig.clips.iter().map(|clip| &*clip.name))
}

fn clip_named(rig: &Rig, name: &str) -> Result<usize, ReadError> {
    rig.clips.iter().position(|clip| clip.name == name).ok_or_else(|| {
        let names: Vec<&str> = rig.clips.iter().take(CLIPS_LISTED).map(|clip| &*clip.name).collect();
        let listed = names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let remedy = match names[..] {
            [] => "It has no clips that can be played. Without `clips`, `surefoot inspect` says why.".to_owned(),
            _ => format!("{}Its clips are: {listed}.", did_you_mean(name, &names)),
        };
        ReadError::new(format!("it has no clip named {}", quoted(name)), remedy)
    })
}
