//! The horse, with a skeleton and its gaits. Lengths are in metres, and angles in degrees.

use parry3d::glamx::DVec3;

use super::pose::{Pose, turn};
use super::step::Step;
use super::{Rigged, ease, wave};
use crate::horse::{self, LEGS};
use crate::sketch::v;

const FETLOCK: f64 = 0.09;
const SOLE: [f64; 2] = [0.09, 0.06];

struct Skeleton {
    body: usize,
    neck: usize,
    tail: usize,
    /// In the order of `LEGS`: the left foreleg, the left hind leg, and then those on the right.
    legs: [[usize; 3]; 4],
}

struct Gait {
    step: Step,
    /// The phase at which each hoof lands.
    footfalls: [f64; 4],
    /// How many times in a cycle the body rises, the phase at which it is highest, and by how much.
    bounce: (f64, f64, f64),
    rock: f64,
    /// How far the neck is stretched forward, and the tail raised.
    effort: f64,
}

const WALK: Gait = Gait {
    step: Step { stride: 1.25, duty: 0.6, lift: 0.1, roll: [0.0, 35.0], sole: SOLE },
    footfalls: [0.0, 0.75, 0.5, 0.25],
    bounce: (2.0, 0.17, 0.006),
    rock: 0.0,
    effort: 6.0,
};
const TROT: Gait = Gait {
    step: Step { stride: 2.3, duty: 0.34, lift: 0.22, roll: [0.0, 55.0], sole: SOLE },
    footfalls: [0.0, 0.5, 0.5, 0.0],
    bounce: (2.0, 0.42, 0.022),
    rock: 0.0,
    effort: 10.0,
};
const GALLOP: Gait = Gait {
    step: Step { stride: 3.9, duty: 0.2, lift: 0.34, roll: [0.0, 65.0], sole: SOLE },
    footfalls: [0.0, 0.66, 0.87, 0.54],
    bounce: (1.0, 0.37, 0.05),
    rock: 5.0,
    effort: 26.0,
};

pub fn model() -> Rigged {
    let mut model = Rigged::default();
    let root = model.joint("root", None, DVec3::ZERO);
    let body = model.joint("body", Some(root), v(0.0, 1.1, 0.15));
    let neck = model.joint("neck", Some(body), v(0.0, 1.15, -0.45));
    let tail = model.joint("tail", Some(body), v(0.0, 1.26, 0.97));
    let mut suffixes = ["front.L", "hind.L", "front.R", "hind.R"].into_iter();
    let legs = LEGS.map(|(x, z, thigh)| {
        let names = [("thigh", v(x, 1.05, z[0])), ("shin", v(x, 0.5, z[1])), ("hoof", v(x, FETLOCK, z[2]))];
        let [upper, lower, hoof] = model.limb(body, suffixes.next().unwrap_or_default(), names);
        let bind = |place: DVec3| match place.y {
            ..0.15 => [hoof; 2],
            ..0.4 => [lower; 2],
            ..0.7 => [upper, lower],
            _ => [upper; 2],
        };
        model.piece(|sketch| horse::leg(sketch, x, z, thigh), bind);
        [upper, lower, hoof]
    });
    model.piece(horse::barrel, |_| [body; 2]);
    model.piece(horse::tack, |_| [body; 2]);
    model.piece(horse::tail, |_| [tail; 2]);
    // The base of the neck, and the reins, stretch between the two.
    let along_the_neck = |place: DVec3| match place.y - place.z {
        ..1.75 => [body; 2],
        ..2.1 => [body, neck],
        _ => [neck; 2],
    };
    model.piece(horse::neck, along_the_neck);
    model.piece(horse::head, along_the_neck);

    let horse = Skeleton { body, neck, tail, legs };
    model.clip("Idle", 6.0, 24, |pose, phase| horse.idle(pose, phase));
    model.clip("Walk", 1.0, 32, |pose, phase| horse.go(pose, phase, &WALK));
    model.clip("Trot", 0.6, 36, |pose, phase| horse.go(pose, phase, &TROT));
    model.clip("Gallop", 0.5, 48, |pose, phase| horse.go(pose, phase, &GALLOP));
    model.clip("Jump", 0.4, 6, |pose, phase| horse.leap(pose, 0.4 * ease(0.0, 1.0, phase)));
    model.clip("Fall", 1.0, 1, |pose, _| horse.leap(pose, 1.0));
    model
}

impl Skeleton {
    /// A foreleg bends forward at the knee, and a hind leg backward at the hock.
    fn place_hoof(&self, pose: &mut Pose, leg: usize, place: DVec3) {
        pose.reach(self.legs[leg], place, DVec3::Z * place_at_rest(leg).z);
    }

    fn idle(&self, pose: &mut Pose, phase: f64) {
        pose.move_trunk(v(0.0, -0.008 + 0.004 * wave(2.0 * phase), 0.0));
        pose.turns[self.neck] = turn(-5.0 + 5.0 * wave(phase + 0.25), 9.0 * wave(phase), 0.0);
        pose.turns[self.tail] = turn(0.0, 0.0, 22.0 * wave(3.0 * phase) * wave(phase / 2.0).powi(2));
        for leg in 0..4 {
            self.place_hoof(pose, leg, place_at_rest(leg));
            pose.hold(self.legs[leg][2], turn(0.0, 0.0, 0.0));
        }
    }

    fn go(&self, pose: &mut Pose, phase: f64, gait: &Gait) {
        let (times, highest, height) = gait.bounce;
        let rise = |delay: f64| wave(times * (phase - highest - delay) + 0.25);
        pose.move_trunk(v(0.0, height * rise(0.0) - 0.07, 0.0));
        pose.turns[self.body] = turn(gait.rock * rise(0.25), 0.0, 0.0);
        pose.turns[self.neck] = turn(-gait.effort + (3.0 + gait.rock) * rise(0.12), 0.0, 0.0);
        pose.turns[self.tail] = turn(-2.0 * gait.effort + (3.0 + gait.rock) * rise(0.2), 0.0, 6.0 * wave(phase));
        for (leg, footfall) in gait.footfalls.into_iter().enumerate() {
            let under_the_hip = place_at_rest(leg).with_z(LEGS[leg].1[0] + 0.03);
            let (place, turn) = gait.step.ankle(under_the_hip, phase - footfall);
            self.place_hoof(pose, leg, place);
            pose.hold(self.legs[leg][2], turn);
        }
    }

    /// From the take-off at 0, with its forelegs tucked, to the landing at 1, with them reaching down.
    fn leap(&self, pose: &mut Pose, t: f64) {
        pose.turns[self.body] = turn(15.0 - 23.0 * t, 0.0, 0.0);
        pose.turns[self.neck] = turn(-25.0 + 25.0 * t, 0.0, 0.0);
        pose.turns[self.tail] = turn(-30.0 - 40.0 * t, 0.0, 0.0);
        for (leg, (x, z, _)) in LEGS.into_iter().enumerate() {
            let is_front = z[0] < 0.0;
            let [from, to] = if is_front { [[0.7, -0.1], [0.05, -0.25]] } else { [[0.0, 0.4], [0.45, 0.0]] };
            let shift = v(0.0, from[0], from[1]).lerp(v(0.0, to[0], to[1]), t) + DVec3::Z * x * 0.25;
            self.place_hoof(pose, leg, place_at_rest(leg) + shift);
        }
    }
}

fn place_at_rest(leg: usize) -> DVec3 {
    let (x, z, _) = LEGS[leg];
    v(x, FETLOCK, z[2])
}
