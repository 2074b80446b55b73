//! What the figure does. Lengths are in metres, and angles in degrees.

use parry3d::glamx::DVec3;

use super::hiker::{ANKLE, STANCE, Skeleton};
use super::pose::{Pose, turn};
use super::step::Step;
use super::{Rigged, ease, wave};
use crate::sketch::v;

const SOLE: [f64; 2] = [0.17, 0.08];

/// How far it climbs in one cycle: half of its height, as the window expects of any model.
const CLIMB_CYCLE: f64 = 0.9;

/// A way of going on foot.
struct Gait {
    step: Step,
    /// How far the hips are lowered, and how far they rise in mid-stance. A run has them lowest there.
    sink: f64,
    bounce: f64,
    lean: f64,
    arm_swing: f64,
    elbow: f64,
}

const WALK: Gait = Gait {
    step: Step { stride: 1.05, duty: 0.56, lift: 0.05, roll: [18.0, 38.0], sole: SOLE },
    sink: 0.03,
    bounce: 0.02,
    lean: 3.0,
    arm_swing: 26.0,
    elbow: 18.0,
};
const RUN: Gait = Gait {
    step: Step { stride: 2.3, duty: 0.28, lift: 0.17, roll: [8.0, 50.0], sole: SOLE },
    sink: 0.04,
    bounce: -0.035,
    lean: 11.0,
    arm_swing: 45.0,
    elbow: 80.0,
};
const SPRINT: Gait = Gait {
    step: Step { stride: 3.6, duty: 0.19, lift: 0.26, roll: [4.0, 58.0], sole: SOLE },
    sink: 0.055,
    bounce: -0.035,
    lean: 22.0,
    arm_swing: 68.0,
    elbow: 90.0,
};
const SNEAK: Gait = Gait {
    step: Step { stride: 1.3, duty: 0.5, lift: 0.06, roll: [8.0, 22.0], sole: SOLE },
    sink: 0.29,
    bounce: 0.01,
    lean: 32.0,
    arm_swing: 18.0,
    elbow: 70.0,
};

type Poser = fn(&mut Body, f64);

pub fn add(model: &mut Rigged, skeleton: &Skeleton) {
    let clips: [(&str, f64, usize, Poser); 17] = [
        ("Idle", 4.0, 16, idle),
        ("Walk", 0.8, 32, |body, phase| go(body, phase, &WALK)),
        ("Run", 0.6, 40, |body, phase| go(body, phase, &RUN)),
        ("Sprint", 0.5, 48, |body, phase| go(body, phase, &SPRINT)),
        ("Jump", 0.4, 8, jump),
        ("Fall", 0.9, 12, fall),
        ("Land", 0.4, 12, land),
        ("Crouch", 3.0, 8, crouch),
        ("Crouch_Walk", 0.8, 32, |body, phase| go(body, phase, &SNEAK)),
        ("Climb", 0.9, 24, climb),
        ("Swim", 1.4, 24, swim),
        ("Swim_Idle", 1.8, 16, tread_water),
        ("Mantle", 0.5, 16, mantle),
        ("Dash", 0.2, 1, dash),
        ("Wall_Slide", 0.5, 8, wall_slide),
        ("Ride", 3.0, 8, ride),
        ("Sit", 6.0, 12, sit),
    ];
    for (name, seconds, steps, poser) in clips {
        model.clip(name, seconds, steps, |pose, phase| poser(&mut Body { pose, skeleton }, phase));
    }
}

/// A limb's side is -1 on the left, and 1 on the right.
struct Body<'a> {
    pose: &'a mut Pose,
    skeleton: &'a Skeleton,
}

const SIDES: [f64; 2] = [-1.0, 1.0];

impl Body<'_> {
    /// Moves the hips, leans forward, and twists the shoulders. The head stays nearly level.
    fn trunk(&mut self, shift: DVec3, lean: f64, twist: f64) {
        self.pose.move_trunk(shift);
        self.pose.turns[self.skeleton.hips] = turn(-lean * 0.6, -twist * 0.6, 0.0);
        self.pose.hold(self.skeleton.chest, turn(-lean, twist, 0.0));
        self.look(-lean * 0.3, 0.0);
    }

    fn look(&mut self, pitch: f64, yaw: f64) {
        self.pose.hold(self.skeleton.head, turn(pitch, yaw, 0.0));
    }

    fn arm(&mut self, side: f64, forward: f64, outward: f64, elbow: f64) {
        let [upper, lower, _] = self.skeleton.arms[usize::from(side > 0.0)];
        self.pose.turns[upper] = turn(forward, 0.0, outward * side);
        self.pose.turns[lower] = turn(elbow, 0.0, 0.0);
    }

    /// The X of `target` is measured outward.
    fn hand(&mut self, side: f64, target: DVec3) {
        let mirror = v(side, 1.0, 1.0);
        self.pose.reach(self.skeleton.arms[usize::from(side > 0.0)], target * mirror, v(0.8, -0.6, 0.7) * mirror);
    }

    fn foot(&mut self, side: f64, ankle: DVec3, toe_up: f64, knee_out: f64) {
        let (leg, mirror) = (self.skeleton.legs[usize::from(side > 0.0)], v(side, 1.0, 1.0));
        self.pose.reach(leg, ankle * mirror, v(knee_out, 0.3, -1.0) * mirror);
        self.pose.hold(leg[2], turn(toe_up, 0.0, 0.0));
    }

    fn leg(&mut self, side: f64, forward: f64, knee: f64, toe_up: f64) {
        let joints = self.skeleton.legs[usize::from(side > 0.0)];
        for (joint, pitch) in joints.into_iter().zip([forward, -knee, toe_up]) {
            self.pose.turns[joint] = turn(pitch, 0.0, 0.0);
        }
    }

    fn stand(&mut self, knee_out: f64) {
        SIDES.into_iter().for_each(|side| self.foot(side, v(STANCE + 0.01, ANKLE, 0.0), 0.0, knee_out));
    }
}

fn idle(body: &mut Body, phase: f64) {
    let breath = wave(2.0 * phase);
    body.trunk(v(0.012 * wave(phase), -0.008 + 0.004 * breath, 0.0), -breath, 3.0 * wave(phase));
    body.look(1.5 * breath, 14.0 * wave(phase).powi(3));
    body.stand(0.1);
    SIDES.into_iter().for_each(|side| body.arm(side, 2.0 * breath, 2.0 + breath, 10.0));
}

fn go(body: &mut Body, phase: f64, gait: &Gait) {
    let height = gait.bounce * wave(2.0 * phase - gait.step.duty + 0.25) - gait.sink;
    // The left foot is foremost a little before it lands, and the right arm with it.
    let swing = wave(phase + 0.5 - gait.step.duty / 2.0);
    body.trunk(v(0.0, height, 0.004 * gait.lean), gait.lean, 0.16 * gait.arm_swing * swing);
    for side in SIDES {
        let leg = body.skeleton.legs[usize::from(side > 0.0)];
        let rest = v(STANCE * side, ANKLE, 0.03 + 0.0015 * gait.lean);
        let (ankle, turn) = gait.step.ankle(rest, phase + (1.0 + side) / 4.0);
        body.pose.reach(leg, ankle, v(0.0, 0.3, -1.0));
        body.pose.hold(leg[2], turn);
        let forward = gait.arm_swing * swing * side;
        body.arm(side, forward + 0.4 * gait.lean - 0.15 * gait.elbow, 6.0, gait.elbow + 0.25 * forward);
    }
}

fn jump(body: &mut Body, phase: f64) {
    let tuck = ease(0.0, 0.8, phase);
    body.trunk(DVec3::ZERO, 6.0 - 8.0 * tuck, -8.0 * tuck);
    body.leg(-1.0, 15.0 + 60.0 * tuck, 20.0 + 75.0 * tuck, -25.0 + 15.0 * tuck);
    body.leg(1.0, -10.0 - 8.0 * tuck, 8.0 + 40.0 * tuck, -40.0);
    body.arm(1.0, 50.0 + 75.0 * tuck, 22.0, 50.0 - 20.0 * tuck);
    body.arm(-1.0, -15.0 - 25.0 * tuck, 25.0, 35.0);
}

fn fall(body: &mut Body, phase: f64) {
    body.trunk(DVec3::ZERO, 4.0, 3.0 * wave(phase));
    body.look(-12.0, 0.0);
    for side in SIDES {
        body.leg(side, 20.0 - 12.0 * side + 10.0 * side * wave(phase), 35.0 + 10.0 * side * wave(phase + 0.2), -15.0);
        body.arm(side, 10.0 + 14.0 * side * wave(phase), 85.0 + 12.0 * wave(phase + 0.25), 25.0);
    }
}

fn land(body: &mut Body, phase: f64) {
    let squat = ease(-0.15, 0.2, phase) * (1.0 - ease(0.25, 1.0, phase));
    body.trunk(v(0.0, -0.008 - 0.22 * squat, 0.08 * squat), 30.0 * squat, 0.0);
    body.stand(0.3);
    SIDES.into_iter().for_each(|side| body.arm(side, 40.0 * squat, 2.0 + 30.0 * squat, 10.0 + 30.0 * squat));
}

fn crouch(body: &mut Body, phase: f64) {
    body.trunk(v(0.0, -0.39 + 0.005 * wave(phase), 0.18), 30.0 + wave(phase), 0.0);
    body.stand(0.45);
    SIDES.into_iter().for_each(|side| body.arm(side, 30.0, 12.0, 60.0));
}

/// Each hand moves with the foot across from it. A limb that holds a rung goes down as fast as the body goes up.
fn climb(body: &mut Body, phase: f64) {
    let limb = |phase: f64| {
        let (phase, travel) = (phase.rem_euclid(1.0), CLIMB_CYCLE / 2.0);
        let height = if phase < 0.5 { 1.0 - 2.0 * phase } else { ease(0.5, 1.0, phase) };
        v(0.0, travel * height, 0.07 * (-wave(phase)).max(0.0))
    };
    body.trunk(v(0.02 * wave(phase), 0.0, 0.02), 8.0, 0.0);
    body.look(18.0, 0.0);
    for side in SIDES {
        body.foot(side, v(0.12, 0.13, -0.14) + limb(phase + (1.0 + side) / 4.0), 5.0, 0.7);
        body.hand(side, v(0.27, 1.0, -0.26) + limb(phase + (1.0 - side) / 4.0));
    }
}

/// Breaststroke with the arms, and a flutter kick.
fn swim(body: &mut Body, phase: f64) {
    body.pose.move_trunk(v(0.0, 0.32 + 0.02 * wave(phase), 0.35));
    body.pose.turns[body.skeleton.hips] = turn(-72.0, 0.0, 3.0 * wave(2.0 * phase));
    body.pose.turns[body.skeleton.chest] = turn(12.0 + 4.0 * wave(phase), 0.0, 0.0);
    body.look(-12.0, 0.0);
    for side in SIDES {
        let kick = side * wave(2.0 * phase);
        body.leg(side, 18.0 * kick, 22.0 + 18.0 * side * wave(2.0 * phase + 0.25), -45.0);
        body.hand(
            side,
            v(0.33 + 0.19 * wave(phase), 1.12 + 0.05 * wave(phase + 0.25), -0.22 - 0.2 * wave(phase + 0.25)),
        );
    }
}

fn tread_water(body: &mut Body, phase: f64) {
    body.trunk(v(0.0, 0.015 * wave(2.0 * phase), 0.03), 8.0, 0.0);
    for side in SIDES {
        let pedal = phase + (1.0 + side) / 4.0;
        body.leg(side, 28.0 + 20.0 * wave(pedal), 55.0 + 28.0 * wave(pedal + 0.2), -25.0);
        body.hand(
            side,
            v(0.42 + 0.09 * wave(phase), 1.07 + 0.03 * wave(2.0 * phase), -0.16 - 0.1 * wave(phase + 0.25)),
        );
    }
}

/// The hands press on the ledge, which sinks past the body; then a knee comes over, and it stands up.
fn mantle(body: &mut Body, phase: f64) {
    let (over, up) = (ease(0.0, 0.55, phase), ease(0.7, 1.0, phase));
    let bent = over * (1.0 - 0.6 * up);
    body.trunk(v(0.0, -0.24 * bent, 0.1 * bent), 12.0 + 43.0 * bent, 0.0);
    body.foot(-1.0, v(0.13, 0.12 + 0.22 * (1.0 - up) * over, -0.1 - 0.1 * over), -10.0, 0.5);
    body.foot(1.0, v(0.1, 0.1 - 0.12 * bent, 0.08 + 0.22 * bent), -45.0, 0.1);
    SIDES.into_iter().for_each(|side| body.hand(side, v(0.27, 1.25 - 0.85 * over + 0.3 * up, -0.36 + 0.1 * up)));
}

fn dash(body: &mut Body, _: f64) {
    body.trunk(v(0.0, -0.1, 0.08), 42.0, 0.0);
    body.leg(-1.0, 95.0, 95.0, -10.0);
    body.leg(1.0, -25.0, 25.0, -40.0);
    SIDES.into_iter().for_each(|side| body.arm(side, -45.0, 22.0, 10.0));
}

fn wall_slide(body: &mut Body, phase: f64) {
    body.trunk(v(0.0, 0.006 * wave(2.0 * phase), 0.05), 2.0, 0.0);
    body.look(-8.0, 35.0);
    body.foot(-1.0, v(0.13, 0.42, -0.2), 55.0, 0.7);
    body.foot(1.0, v(0.11, 0.17, -0.16), 30.0, 0.3);
    body.hand(-1.0, v(0.3, 1.12, -0.25));
    body.hand(1.0, v(0.28, 1.4 + 0.01 * wave(phase), -0.24));
}

fn ride(body: &mut Body, phase: f64) {
    body.trunk(v(0.0, 0.055, 0.0), 7.0 + wave(phase), 0.0);
    for side in SIDES {
        body.foot(side, v(0.42, 0.3, -0.06), 5.0, 1.5);
        body.hand(side, v(0.13, 0.93, -0.3));
    }
}

fn sit(body: &mut Body, phase: f64) {
    body.trunk(v(0.0, -0.18, 0.22), 2.0 + wave(2.0 * phase), 0.0);
    body.look(0.0, 22.0 * wave(phase).powi(3));
    for side in SIDES {
        body.foot(side, v(0.12, ANKLE + 0.1, -0.1), -30.0, 0.1);
        body.hand(side, v(0.17, 0.7, -0.02));
    }
}
