//! The checks against the bank of solutions, on many seeds. The tests of a real kit repeat this on one.

use std::collections::BTreeSet;
use std::path::Path;

use parry3d::math::Vec3;

use super::{Functions, LAB};
use crate::lab::bank::{right, solved_but, wrong};
use crate::lab::cast::Cast;
use crate::lab::guard::Student;
use crate::lab::{Code, hints};
use crate::level::{Level, Overrides};
use crate::sim::critters::rules::solution::*;
use crate::sim::critters::{Effect, Fate};
use crate::sim::{EventKind, Simulation, TickRate, scene_commands};

type Mistake = fn(&mut Functions);

const RARER: &[(&str, Mistake)] = &[
    ("rank-reversed", |it| it.handles = |own, rank, other, other_rank| handles(own, other_rank, other, rank)),
    ("priority-reversed", |it| it.handles = |own, rank, other, other_rank| handles(other, rank, own, other_rank)),
    ("priority-wrong", |it| it.handles = |own, rank, other, other_rank| own >= other && rank < other_rank),
    ("no-bounce", |it| it.bounce = |v, n, own, other, e| bounce(v, -n, own, other, e)),
    ("impulse-backward", |it| it.bounce = |v, n, own, other, e| -bounce(v, n, own, other, e)),
    ("velocity-not-impulse", |it| it.bounce = |v, n, own, other, e| v + bounce(v, n, own, other, e) * own),
    ("speed-not-closing", |it| it.bounce = |v, n, own, other, e| bounce(-n * v.length(), n, own, other, e)),
    ("mass-inverted", |it| it.bounce = |v, n, own, other, e| bounce(v, n, 1.0, 0.0, e) * (own + other)),
    ("other-mass-ignored", |it| it.bounce = |v, n, own, _, e| bounce(v, n, own, 0.0, e)),
    ("bounciness-ignored", |it| it.bounce = |v, n, own, other, _| bounce(v, n, own, other, 1.0)),
    ("bounce-wrong", |it| it.bounce = |v, n, own, other, e| bounce(v, n, own, other / 2.0, e)),
    ("neither-can-move", |it| it.bounce = |v, n, own, other, e| bounce(v, n, 1.0, 0.0, e) / (own + other)),
    ("not-a-number", |it| it.home = |velocity, to, _| velocity.cross(to * 0.0).normalize()),
    ("never-swallows", |it| it.swallows = |basket, offset, radius| !swallows(basket, offset, radius)),
    ("rim-refused", |it| it.swallows = |basket, offset, radius| offset.length() + radius < basket),
    ("swallow-wrong", |it| it.swallows = |basket, offset, radius| swallows(basket, offset.with_y(0.0), radius)),
    ("bullet-wasted", |it| it.strike = |is_target| strike(is_target).to_own(Fate::Dies)),
    ("no-ricochet", |it| it.strike = |is_target| Effect { bounces: false, ..strike(is_target) }),
    ("target-unhurt", |it| it.strike = |_| Effect::BOUNCE),
    ("target-killed", |it| it.strike = |hit| if hit { strike(hit).to_other(Fate::Dies) } else { strike(hit) }),
    ("bullet-swallowed", |it| it.strike = |hit| if hit { strike(hit).to_own(Fate::Swallowed) } else { strike(hit) }),
    ("target-knocked", |it| it.strike = |is_target| Effect { bounces: true, ..strike(is_target) }),
    ("turn-too-fast", |it| it.home = |velocity, to, most| home(velocity, to, most * 2.0)),
    ("turn-too-slow", |it| it.home = |velocity, to, most| home(velocity, to, most.to_radians())),
    ("turn-astray", |it| it.home = |velocity, to, most| home(velocity, -to, most)),
    ("nowhere-to-turn", |it| it.home = |velocity, to, most| home(velocity, to, most) * to.normalize_or_zero().length()),
];

fn bank() -> Vec<crate::lab::bank::Wrong> {
    Vec::from(wrong! {
        "lab6", rules;
        "handled-twice": handles,
        "handled-by-nobody": handles,
        "priority-ignored": handles,
        "rank-overrules": handles,
        "energy-gained": bounce,
        "energy-lost": bounce,
        "masses-ignored": bounce,
        "whole-velocity-reversed": bounce,
        "parting-pulled-back": bounce,
        "swallows-on-touch": swallows,
        "swallows-by-centre": swallows,
        "swallows-the-larger": swallows,
        "hurts-everything": strike,
        "bullet-survives": strike,
        "homing-snaps": home,
        "homing-overshoots": home,
        "speed-changed": home,
        "target-behind": home,
    })
}

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!("lab6", rules; "by-hand": handles, bounce, swallows, strike, home);
    let by_library = solved_but(|code| {
        code.rules.home = |velocity, to, most| {
            if velocity == Vec3::ZERO || to == Vec3::ZERO { velocity } else { velocity.rotate_towards(to, most) }
        }
    });
    LAB.assert_passed_by(&[by_hand, by_library], 4);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    LAB.assert_catches(&bank());
}

#[test]
fn rarer_mistakes_are_named_too() {
    for (mistake, change) in RARER {
        LAB.assert_names(mistake, solved_but(|code| change(&mut code.rules)));
    }
}

#[test]
fn every_hint_is_for_a_mistake_that_is_named() {
    let named = bank().into_iter().map(|wrong| wrong.mistake).chain(RARER.iter().map(|rarer| rarer.0)).chain(["game"]);
    let stubs = LAB.functions().into_iter().map(|function| format!("write-{function}"));
    let named: BTreeSet<_> = named.map(str::to_owned).chain(stubs).collect();
    assert_eq!(named, hints::parse(LAB.hints).into_keys().collect());
}

#[test]
fn a_pair_that_is_handled_twice_is_kicked_twice() {
    let code = solved_but(|code| code.rules.handles = |own, _, other, _| own >= other);
    let (_, failure) = LAB.failures(code, 1).next().unwrap();
    assert!(failure.text.starts_with("tick 55: two balls met at 4.00 m/s and parted at 12.00 m/s"), "{failure:?}");
}

#[test]
fn the_game_needs_every_function() {
    for unwritten in ONE_UNWRITTEN {
        let failure = LAB.first_failure(LAB.checks.last().unwrap(), solved_but(|code| unwritten(&mut code.rules)), 1);
        assert_eq!(failure.map(|failure| failure.mistake).as_deref(), Some("game"));
    }
}

const ONE_UNWRITTEN: [Mistake; 5] = [
    |it| it.handles = Functions::MAKESHIFT.handles,
    |it| it.bounce = Functions::MAKESHIFT.bounce,
    |it| it.swallows = Functions::MAKESHIFT.swallows,
    |it| it.strike = Functions::MAKESHIFT.strike,
    |it| it.home = Functions::MAKESHIFT.home,
];

/// Plays the tour of the lab's scene with its first functions `written`. Gives the score, and the hits on the buoy.
fn tour(written: usize) -> (u64, usize) {
    let mut makeshifts = Code::MAKESHIFT;
    (LAB.unwritten)(&mut makeshifts);
    let (student, own) = (Student::new(Code::SOLVED, Vec::new()), LAB.functions()[..written].to_vec());
    let _on_stage = Cast { student, own, makeshifts }.take_stage();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("labs/lab6/scene.toml");
    let level = Level::load(&path, &Overrides::default()).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    let mut events = Vec::new();
    for command in scene_commands(&level, TickRate::default()) {
        simulation.step(&command);
        let frame = simulation.frame();
        let [left, right] = ["left", "right"].map(|name| frame.body(name).map_or(0.0, |ball| ball.velocity.x));
        assert_eq!(left, -right, "the balls of Head on keep in step");
        events.extend(frame.events);
    }
    assert!(events.len() < 100, "{written} written: {events:?}");
    (simulation.score(), events.iter().filter(|event| event.kind == EventKind::Hit && *event.who == *"buoy").count())
}

#[test]
fn the_tour_scores_as_the_handout_says() {
    let tours: Vec<_> = (0..=5).map(tour).map(|(score, hits)| (score, hits > 0)).collect();
    assert_eq!(tours, [(0, false), (0, false), (0, false), (3, false), (5, false), (5, true)]);
}
