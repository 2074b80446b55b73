//! Finds the legs, hands and wheels of a rig, by the names of its joints.

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::Rig;
use super::words::Words;

const FOOT: &str = "foot ankle hoof paw";
const LEG: &str = "leg upperleg upleg thigh";
const HAND: &str = "hand";
const ARM: &str = "arm upperarm lowerarm forearm hand";
const WHEEL: &str = "wheel tyre tire";
const NOT_ON_THE_ROAD: &str = "steer spare";

/// More than this many legs, hands or wheels are a sign that the names mean something else.
const MOST_LIMBS: usize = 16;

#[derive(Debug, Default)]
pub struct Limbs {
    pub legs: Vec<Leg>,
    pub hands: Vec<usize>,
    /// Each wheel's joint, and its centre in the model's space.
    pub wheels: Vec<(usize, Vec3)>,
    /// The joint that the legs hang from or, with no legs, the one with the most vertices.
    pub trunk: usize,
    /// The top of one leg, whether that has a knee or not.
    pub hip: Option<usize>,
}

/// A chain of two bones and a foot.
#[derive(Debug)]
pub struct Leg {
    pub hip: usize,
    pub knee: usize,
    pub ankle: usize,
    /// The box around the foot while standing, from the ankle, in the model's axes.
    pub foot: Aabb,
}

impl Limbs {
    /// `standing` has the joints in the model's space.
    pub(super) fn of(rig: &Rig, standing: &[Affine3A]) -> Self {
        let skin = rig.skin(standing);
        let mut vertices = vec![Vec::new(); rig.joints.len()];
        for (point, influence) in rig.vertices() {
            vertices[rig.bone_of(influence).joint].push(influence.apply(&skin, point));
        }
        let bounds = |joint| Aabb::from_points(vertices[rig.subtree(joint)].iter().flatten().copied());
        // A joint that moves no vertex, such as an IK target, is no limb.
        let limbs = |phrase| {
            let moves_vertices = |&joint: &usize| vertices[rig.subtree(joint)].iter().any(|own| !own.is_empty());
            topmost(rig, phrase).filter(moves_vertices).take(MOST_LIMBS).collect::<Vec<_>>()
        };
        let leg = |ankle: usize| {
            let knee = rig.joints[ankle].parent?;
            let hip = rig.joints[knee].parent.filter(|&hip| rig.joints[hip].parent.is_some())?;
            Some(Leg { hip, knee, ankle, foot: bounds(ankle).translated(-Vec3::from(standing[ankle].translation)) })
        };
        let feet = limbs(FOOT);
        // Feet that hang from one joint have no legs of their own to bend.
        let is_alone = |leg: &Leg| feet.iter().filter(|foot| rig.subtree(leg.hip).contains(foot)).count() == 1;
        let legs: Vec<Leg> = feet.iter().filter_map(|&ankle| leg(ankle)).filter(is_alone).collect();

        let hip = legs.first().map(|leg| leg.hip).or(limbs(LEG).first().copied());
        let largest = (0..vertices.len()).max_by_key(|&joint| vertices[joint].len());
        let trunk = hip.and_then(|hip| rig.joints[hip].parent).or(largest).unwrap_or_default();
        let wheels = (0..rig.joints.len()).filter(|&joint| is_wheel(&rig.joints[joint].name));
        // A node that only groups the wheels is none.
        let wheels = wheels.filter(|&joint| !vertices[joint].is_empty()).take(MOST_LIMBS).collect::<Vec<_>>();
        let is_outermost = |&joint: &usize| !rig.ancestry(joint).skip(1).any(|above| wheels.contains(&above));
        let wheels = wheels.iter().copied().filter(is_outermost).map(|joint| (joint, bounds(joint).center())).collect();
        Self { legs, hands: limbs(HAND), wheels, trunk, hip }
    }
}

pub fn is_wheel(name: &str) -> bool {
    let words = Words::of(name);
    words.have_any(WHEEL) && !words.have_any(NOT_ON_THE_ROAD)
}

/// For each joint, whether it is part of an arm.
pub(super) fn arms(rig: &Rig) -> Vec<bool> {
    let mut is_arm = vec![false; rig.joints.len()];
    topmost(rig, ARM).for_each(|joint| is_arm[rig.subtree(joint)].fill(true));
    is_arm
}

/// The joints that have one of these words in their names, and no ancestor that has.
fn topmost(rig: &Rig, phrase: &str) -> impl Iterator<Item = usize> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let joint = (next..rig.joints.len()).find(|&joint| Words::of(&rig.joints[joint].name).have_any(phrase))?;
        next = rig.subtree(joint).end;
        Some(joint)
    })
}
