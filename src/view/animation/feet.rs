//! Sets the feet on the ground. Clips are made for a flat floor, so on stairs and slopes each leg is bent to fit.
//!
//! All places are in the body's space, where that floor is at y = 0.

use parry3d::glamx::{Affine3A, Quat};
use parry3d::math::Vec3;

use super::blend::ease;
use super::posture::Posture;
use crate::level::animation::Leg;

/// How far above and below the floor the ground is looked for, as a fraction of the figure's height.
const REACH: f32 = 0.21;

/// A foot that its clip lifts this high is in the air, and no longer follows the ground, as a fraction of the height.
const LIFTED: f32 = 0.04;

/// The least Y of the normal of ground that a foot is set on: that of a slope of 55°.
const STEEPEST: f32 = 0.57;

/// The most that a body on more than two legs is tilted, as a gradient, and the points that its slope is taken from.
const MOST_TILT: f32 = 0.7;
const TILT_SAMPLES: i32 = 9;

/// The height and the normal of the ground within some distance above or below y = 0, at the X and Z of a point.
pub type Ground<'a> = &'a dyn Fn(Vec3, f32) -> Option<(f32, Vec3)>;

/// `weight` is from 0, in the air, to 1.
pub fn plant(posture: &mut Posture, ground: Ground, weight: f32) {
    let (legs, height) = (&posture.figure.animation.limbs.legs, posture.figure.height());
    let on_flat: Vec<[Vec3; 2]> = legs.iter().map(|leg| sole_of(posture, leg)).collect();
    let mut reach = REACH * height;
    if legs.len() > 2 {
        reach += tilt(posture, ground, weight);
    }
    let ground = |point: Vec3| ground(point, reach).filter(|(_, normal)| normal.y >= STEEPEST);

    let mut targets = Vec::new();
    let (mut lowest, mut most_shift) = (f32::INFINITY, f32::INFINITY);
    for (leg, on_flat) in legs.iter().zip(on_flat) {
        let lift = on_flat[0].y.min(on_flat[1].y).max(0.0);
        let planted = weight * (1.0 - ease(lift / (LIFTED * height)));
        if let Some((_, normal)) = ground(posture.place_of(leg.ankle)).filter(|_| legs.len() <= 2) {
            posture.turn(leg.ankle, Quat::IDENTITY.slerp(Quat::from_rotation_arc(Vec3::Y, normal), planted));
        }
        // How far the foot must rise, or may sink, to touch the ground with its heel or its toe.
        let gaps = sole_of(posture, leg).into_iter().filter_map(|point| Some(ground(point)?.0 - point.y));
        let rise = gaps.reduce(f32::max).map_or(0.0, |gap| (planted * (gap + lift)).max(weight * gap));
        let target = posture.place_of(leg.ankle) + Vec3::Y * rise;

        let (hip, length) = (posture.place_of(leg.hip), posture.length_of(leg));
        let upright = (length * length - (target - hip).with_y(0.0).length_squared()).max(0.0).sqrt();
        most_shift = most_shift.min((target.y + upright - hip.y).max(rise));
        lowest = lowest.min(rise);
        targets.push(target);
    }
    // The body sinks until every leg reaches, and rises if every foot has.
    posture.transform_all(Affine3A::from_translation(Vec3::Y * most_shift.min(lowest.max(0.0))));
    for (leg, target) in legs.iter().zip(targets) {
        posture.reach(leg, target);
    }
}

/// The toe and the heel.
pub fn sole_of(posture: &Posture, leg: &Leg) -> [Vec3; 2] {
    let ankle = Vec3::from(posture.standing(leg.ankle).translation);
    let corners = leg.foot.vertices().map(|corner| ankle + posture.figure.fit.transform_vector3(corner));
    let (low, high) = corners.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    [low.z, high.z].map(|z| posture.motion_of(leg.ankle).transform_point3(Vec3::new(ankle.x, low.y, z)))
}

/// Tips the body to the slope between its fore and hind legs. Returns how far that may move a foot.
fn tilt(posture: &mut Posture, ground: Ground, weight: f32) -> f32 {
    let hips = posture.figure.animation.limbs.legs.iter().map(|leg| posture.standing(leg.hip).translation.z.abs());
    let half_length = hips.fold(0.0, f32::max);
    let reach = MOST_TILT * half_length + REACH * posture.figure.height();
    // A least-squares line, which changes little as one of its points crosses a step.
    let (mut moment, mut spread) = (0.0, f32::MIN_POSITIVE);
    for sample in -TILT_SAMPLES / 2..=TILT_SAMPLES / 2 {
        let z = half_length * sample as f32 / (TILT_SAMPLES / 2) as f32;
        moment += z * ground(Vec3::Z * z, reach).map_or(0.0, |(height, _)| height);
        spread += z * z;
    }
    let gradient = weight * (moment / spread).clamp(-MOST_TILT, MOST_TILT);
    posture.transform_all(Affine3A::from_rotation_x(-gradient.atan()));
    gradient.abs() * half_length
}
