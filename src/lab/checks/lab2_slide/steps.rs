//! The checks of `can_step`. Each variation puts one tread a little inside or outside one end of the range.

use parry3d::math::{Rotation, Vec3};

use super::scene::{SceneBuilder, rising};
use super::scripted::ScriptedCharacter;
use crate::lab::checks::common::{BARRIER, FLOOR, PASSABLE};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::trig;

/// How far ahead of the footing the tread is, in metres.
const RUN: f32 = 0.7;

struct Step {
    /// How far the ground would rise on the way to the tread.
    gain: f32,
    /// The tread's height above the footing.
    height: f32,
    is_allowed: bool,
}

pub fn on_flat_ground(trial: &mut Trial) -> Result<(), Failure> {
    let scene = SceneBuilder::new(&mut trial.rng, 75.0);
    let (rise, is_allowed) = rise(trial, &scene);
    walk(trial, scene, Step { gain: 0.0, height: rise, is_allowed })?;
    fixed::ask(trial, |student| {
        fixed::at_large_scales("step-limit-wrong", |scale| ask_directly(student, &[0.0], scale))
    })
}

pub fn on_ramp(trial: &mut Trial) -> Result<(), Failure> {
    let scene = SceneBuilder::new(&mut trial.rng, 75.0);
    let gain = trial.rng.vary(0.4, 0.35, 0.5) * [1.0, -1.0][trial.variation / 4 % 2];
    let (rise, is_allowed) = rise(trial, &scene);
    // The step either goes on the way that the ramp goes, from its end, or turns back from the footing.
    let height = if (rise > 0.0) == (gain > 0.0) { gain + rise } else { rise };
    let limit = scene.step_height;
    walk(trial, scene, Step { gain, height, is_allowed })?;

    // Far along a ramp, the two heights are more than two steps apart.
    let (tread, slope) = (Vec3::new(0.0, 3.0 * gain, -6.0 * RUN), rising(slope_of(gain)) * Vec3::Y);
    if trial.variation < 8 || trial.student.can_step(Vec3::ZERO, slope, tread, limit)? {
        return fixed::ask(trial, |student| {
            fixed::at_large_scales("step-wrong", |scale| ask_directly(student, &[0.35, 0.5, -0.35, -0.5], scale))?;
            fixed::judge(fixed::BOUND, ask_directly(student, &[6.0, -6.0], 1.0))
        });
    }
    let text = format!(
        "the step went well. But where the ramp would have gone on to a height of {:.2} m over your footing, you refuse \
         a tread at {:.2} m, which is between the two",
        6.0 * gain,
        tread.y
    );
    Err(Failure::direct_question(diagnose(&trial.student), text))
}

/// Asks about treads 5 mm inside and outside both ends of the range, for each of `gains` and at every heading.
fn ask_directly(student: &Student, gains: &[f32], scale: f32) -> Complaint {
    let cases = gains.iter().flat_map(|&gain| [fixed::TINY, 0.25, 0.8].map(|limit| (gain, limit)));
    fixed::first_complaint(cases.flat_map(|case| (0..8).map(move |way| (case, way))), |((gain, limit), way)| {
        let turn = Rotation::from_rotation_y((45.0 * way as f32).to_radians());
        let slope = turn * rising(slope_of(gain)) * Vec3::Y;
        let [low, high] = if gain < 0.0 { [gain - limit, limit] } else { [-limit, gain + limit] };
        let heights = [(low - 0.005, false), (low + 0.005, true), (high - 0.005, true), (high + 0.005, false)];
        fixed::first_complaint(heights, |(height, is_allowed)| {
            let step = turn * Vec3::new(0.6, height, -RUN);
            // The footing, or else the tread, may be just beside the origin.
            let footing = [Vec3::new(3.0, -2.0, 5.0), Vec3::Y * fixed::TINY, Vec3::Y * fixed::TINY - step][way % 3];
            let [footing, tread] = [footing, footing + step].map(|point| point * scale);
            let steps = student.can_step(footing, slope, tread, limit * scale)?;
            Ok((steps != is_allowed).then(|| {
                let [footing, slope, tread] = [footing, slope, tread].map(fixed::point);
                let (verb, limit) = (if steps { "allow" } else { "refuse" }, fixed::number(limit * scale));
                format!("from {footing}, with the normal {slope}, you {verb} a tread at {tread}; the limit is {limit}")
            }))
        })
    })
}

/// A step's own height, and whether it is allowed: in turn up and allowed, up and not, and the same two down.
fn rise(trial: &mut Trial, scene: &SceneBuilder) -> (f32, bool) {
    let margin = if trial.variation < 4 { 0.1 } else { 0.01 };
    let is_allowed = trial.variation.is_multiple_of(2);
    let size = scene.step_height + if is_allowed { -margin } else { margin };
    (size * [1.0, -1.0][trial.variation / 2 % 2], is_allowed)
}

/// In degrees.
fn slope_of(gain: f32) -> f32 {
    trig::atan2(gain, RUN).to_degrees()
}

fn walk(trial: &mut Trial, mut scene: SceneBuilder, Step { gain, height, is_allowed }: Step) -> Result<(), Failure> {
    let ramp = rising(slope_of(gain));
    let (ahead, slope) = (ramp * Vec3::NEG_Z, ramp * Vec3::Y);
    let footing = ahead * 0.75;
    let tread = footing + Vec3::new(trial.rng.vary(0.0, -0.6, 0.6), height, -RUN);
    // The ground goes on to the tread, unless it would hide it.
    let end = if height > gain || gain <= 0.0 { footing + Vec3::new(0.0, gain, -RUN) } else { footing };
    let block = Vec3::new(0.0, tread.y, end.z - 1.0);
    scene.face(scene.touched(end - ahead * 1.5, slope), ramp, [2.4, 3.0], FLOOR);
    scene.block(block, Rotation::IDENTITY, Vec3::new(2.4, 1.0, 2.0), if is_allowed { PASSABLE } else { BARRIER });

    let mut character = ScriptedCharacter::start(trial, &scene);
    let (student, limit) = (character.student, scene.step_height);
    character.go_to(footing, 15)?;
    let steps = student.can_step(scene.in_world(footing), scene.turn() * slope, scene.in_world(tread), limit)?;
    character.go_to(if steps { tread } else { footing }, 12)?;
    character.go_to(if steps { tread + Vec3::NEG_Z * 0.4 } else { footing }, 8)?;
    if steps == is_allowed {
        return Ok(());
    }
    let verb = if steps { "stepped onto" } else { "refused" };
    let over_ramp =
        if gain == 0.0 { String::new() } else { format!(" and {} the ramp's line", describe(height - gain)) };
    let text = format!("you {verb} a tread {} your footing{over_ramp}; the limit is {limit:.2}", describe(height));
    Err(Failure::in_scene(diagnose(student), text))
}

fn describe(height: f32) -> String {
    format!("{:.2} m {}", height.abs(), if height < 0.0 { "below" } else { "above" })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let ask = |footing: Vec3, slope, height, limit| {
        student.can_step(footing, slope, footing + Vec3::new(1.0, height, 0.0), limit) == Ok(true)
    };
    let flat = |height| ask(Vec3::ZERO, Vec3::Y, height, 0.3);
    // At the tread, this ramp would have risen by 0.75 m.
    let ramp = |height| ask(Vec3::ZERO, Vec3::new(-0.6, 0.8, 0.0), height, 0.3);
    match () {
        () if flat(0.02) != flat(-0.02) || flat(50.0) != flat(-50.0) => "step-one-way",
        () if !flat(0.29) || flat(0.31) || !ask(Vec3::ZERO, Vec3::Y, 0.59, 0.6) => "step-limit-wrong",
        () if !ask(Vec3::Y * 2.0, Vec3::Y, 0.2, 0.3) => "height-not-change",
        () if ramp(-1.0) => "ramp-backward",
        () if !ramp(1.0) && ramp(-0.25) => "ramp-ignored",
        () if !ramp(-0.25) => "footing-ignored",
        () if ramp(1.1) => "measured-along-normal",
        () if !ramp(0.375) => "gap-between",
        () => "step-wrong",
    }
}
