//! How each station is played. The runs that decide a mark are the same under every seed, and a few seeded ones follow.

use crate::check::course::Tweak::{
    self, Gravity, Hz, JumpAgain, JumpSpeed, Lane, MaxSlope, Pace, Size, Slant, StepHeight, Turn,
};
use crate::check::course::{Station, Variation};
use crate::lab::kit::rng::Rng;
use crate::level::ControllerKind;

/// How many seeded runs follow the fixed ones of a graded station.
const SEEDED_RUNS: usize = 3;

/// The fixed runs of a graded station, and what a seed may change in them without changing the station's question.
///
/// Wherever a seed changes the tick rate or a setting, a fixed run does too. So an answer that ignores it fails on every seed.
type Plan = (&'static [&'static [Tweak]], &'static [fn(&mut Rng) -> Tweak]);

fn hz(rng: &mut Rng) -> Tweak {
    Hz(30 + rng.below(91) as u32)
}

fn pace(rng: &mut Rng) -> Tweak {
    Pace(rng.vary(1.0, 0.8, 1.2))
}

fn size(rng: &mut Rng) -> Tweak {
    Size(rng.vary(0.3, 0.26, 0.34), rng.vary(1.8, 1.5, 1.9))
}

fn gravity(rng: &mut Rng) -> Tweak {
    Gravity(rng.vary(9.81, 9.0, 16.0))
}

fn jump_speed(rng: &mut Rng) -> Tweak {
    JumpSpeed(rng.vary(5.0, 4.0, 5.5))
}

/// `None` for a station beyond full marks, which is played exactly as `surefoot course` plays it.
fn plan(station: &str) -> Option<Plan> {
    Some(match station {
        "long-fall" => (&[&[], &[Hz(30), Gravity(16.0)]], &[gravity]),
        "flat-floor" | "floor-seams" | "wall-seams" => (&[&[], &[Hz(30)], &[Hz(120)]], &[hz, pace, size]),
        "thin-wall" => (&[&[], &[Lane(1)]], &[size]),
        "wall-slide" => (&[&[], &[Turn(40.0)], &[Turn(-40.0)], &[Hz(30)], &[Hz(120)]], &[hz, pace]),
        "corners" => {
            (&[&[], &[Lane(1)], &[Lane(2)], &[Lane(3)], &[Lane(1), Hz(30)], &[Lane(3), Hz(120)]], &[hz, pace, size])
        }
        "in-wall" => (&[&[], &[Hz(30)], &[Hz(120)]], &[hz, size]),
        "slope-limit" => (
            &[&[], &[Lane(1)], &[MaxSlope(40.0)], &[Lane(1), Hz(30), Pace(1.2)], &[Lane(1), MaxSlope(46.5)]],
            &[pace, size],
        ),
        "slope-rest" => (&[&[], &[Lane(1)], &[Lane(2)]], &[pace, size]),
        "slope-slide" => (&[&[], &[Hz(30)], &[Hz(120)]], &[hz]),
        "downhill" => (&[&[], &[Hz(40)], &[Hz(120), Pace(0.8)], &[MaxSlope(35.0)]], &[pace, size]),
        "stairs-down" => (&[&[], &[Hz(40)], &[Hz(120), Pace(0.8)]], &[pace, size]),
        "jump-height" => {
            (&[&[], &[Hz(30), JumpSpeed(5.5)], &[Hz(240), Gravity(16.0)], &[JumpAgain(4)]], &[hz, gravity, jump_speed])
        }
        "head-bump" => (&[&[], &[Hz(30)], &[Hz(120)]], &[hz]),
        "late-jump" | "early-jump" => (&[&[], &[Hz(120), JumpSpeed(4.0), Gravity(10.5)]], &[jump_speed]),
        "stairs-up" => (&[&[], &[Hz(30)], &[Hz(120), Pace(0.8)], &[Slant(45.0)]], &[hz, pace]),
        "step-limit" => (
            &[&[], &[Lane(1)], &[Pace(0.25)], &[Lane(1), Pace(2.5)], &[StepHeight(0.25)], &[Lane(1), StepHeight(0.45)]],
            &[pace],
        ),
        "lift" | "shuttle" | "turntable" => (&[&[], &[Hz(30)], &[Hz(120)]], &[hz, size]),
        _ => return None,
    })
}

pub fn is_graded(station: &str) -> bool {
    plan(station).is_some()
}

pub fn station(name: &str) -> &'static Station {
    Station::all().find(|station| station.name() == name).expect("each check is a station")
}

/// The run of this `index`, with the character on `controller`. `None` after the last.
pub fn run(station: &Station, index: usize, rng: &mut Rng, controller: ControllerKind) -> Option<Variation> {
    let tweaks = match plan(station.name()) {
        None => station.runs.get(index)?.to_vec(),
        Some((fixed, _)) if index < fixed.len() => fixed[index].to_vec(),
        Some((fixed, seeded)) if index < fixed.len() + SEEDED_RUNS => {
            let keeps_the_question = |tweak: &Tweak| !matches!(tweak, Hz(_) | Pace(_) | Gravity(_) | JumpSpeed(_));
            let kept = fixed[rng.below(fixed.len())].iter().copied().filter(keeps_the_question);
            kept.chain(seeded.iter().map(|draw| draw(rng))).collect()
        }
        Some(_) => return None,
    };
    let mut level = station.level().expect("a station's scene is valid");
    level.scene.character.controller = controller;
    Some(Variation::of(&level, &tweaks))
}

/// The sweep controller's feet on every tick of one of the runs that students see.
#[cfg(feature = "cli")]
pub fn path_of_sweep(name: &str, index: usize) -> Vec<parry3d::math::Vec3> {
    let mut rng = Rng::new(crate::lab::KIT_SEED, name, index);
    let Some(run) = run(station(name), index, &mut rng, ControllerKind::Sweep) else { return Vec::new() };
    let mut simulation = crate::sim::Simulation::new(&run.level, run.rate).expect("a station has a spawn");
    let mut path = vec![simulation.feet()];
    for command in &run.commands {
        simulation.step(command);
        path.push(simulation.feet());
    }
    path
}
