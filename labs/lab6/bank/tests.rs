//! The checks of lab 6 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod solution;

use std::collections::BTreeSet;

use engine::lab::Code;
use engine::lab::proof::FailureKind::{DirectQuestion, InScene};
use engine::lab::proof::{Dispatch, Student};
use engine::level::{Level, Overrides};
use engine::sim::critters::{Effect, Fate};
use engine::sim::{EventKind, Simulation, TickRate, scene_commands};
use parry3d::math::Vec3;

use crate::{Mistake, Wrong, assert_catches, assert_kind, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(6, rules: handles, bounce, swallows, strike, home);

const RARER: &[(&str, Mistake)] = &[
    ("rank-reversed", |it| it.rules.handles = |own, rank, other, other_rank| handles(own, other_rank, other, rank)),
    ("priority-reversed", |it| it.rules.handles = |own, rank, other, other_rank| handles(other, rank, own, other_rank)),
    ("priority-wrong", |it| it.rules.handles = |own, rank, other, other_rank| own >= other && rank < other_rank),
    ("no-bounce", |it| it.rules.bounce = |v, n, own, other, e| bounce(v, -n, own, other, e)),
    ("impulse-backward", |it| it.rules.bounce = |v, n, own, other, e| -bounce(v, n, own, other, e)),
    ("velocity-not-impulse", |it| it.rules.bounce = |v, n, own, other, e| v + bounce(v, n, own, other, e) * own),
    ("speed-not-closing", |it| it.rules.bounce = |v, n, own, other, e| bounce(-n * v.length(), n, own, other, e)),
    ("mass-inverted", |it| it.rules.bounce = |v, n, own, other, e| bounce(v, n, 1.0, 0.0, e) * (own + other)),
    ("other-mass-ignored", |it| it.rules.bounce = |v, n, own, _, e| bounce(v, n, own, 0.0, e)),
    ("bounciness-ignored", |it| it.rules.bounce = |v, n, own, other, _| bounce(v, n, own, other, 1.0)),
    ("bounce-wrong", |it| it.rules.bounce = |v, n, own, other, e| bounce(v, n, own, other / 2.0, e)),
    ("neither-can-move", |it| it.rules.bounce = |v, n, own, other, e| bounce(v, n, 1.0, 0.0, e) / (own + other)),
    ("not-a-number", |it| it.rules.home = |velocity, to, _| velocity.cross(to * 0.0).normalize()),
    ("never-swallows", |it| it.rules.swallows = |basket, offset, radius| !swallows(basket, offset, radius)),
    ("rim-refused", |it| it.rules.swallows = |basket, offset, radius| offset.length() + radius < basket),
    ("swallow-wrong", |it| it.rules.swallows = |basket, offset, radius| swallows(basket, offset.with_y(0.0), radius)),
    ("bullet-wasted", |it| it.rules.strike = |is_target| strike(is_target).to_own(Fate::Dies)),
    ("no-ricochet", |it| it.rules.strike = |is_target| with_bounce(strike(is_target), false)),
    ("target-unhurt", |it| it.rules.strike = |_| Effect::BOUNCE),
    ("target-killed", |it| it.rules.strike = |hit| if hit { strike(hit).to_other(Fate::Dies) } else { strike(hit) }),
    ("bullet-swallowed", |it| {
        it.rules.strike = |hit| if hit { strike(hit).to_own(Fate::Swallowed) } else { strike(hit) }
    }),
    ("target-knocked", |it| it.rules.strike = |is_target| with_bounce(strike(is_target), true)),
    ("turn-too-fast", |it| it.rules.home = |velocity, to, most| home(velocity, to, most * 2.0)),
    ("turn-too-slow", |it| it.rules.home = |velocity, to, most| home(velocity, to, most.to_radians())),
    ("turn-astray", |it| it.rules.home = |velocity, to, most| home(velocity, -to, most)),
    ("nowhere-to-turn", |it| {
        it.rules.home = |velocity, to, most| home(velocity, to, most) * to.normalize_or_zero().length()
    }),
];

fn with_bounce(mut effect: Effect, bounces: bool) -> Effect {
    effect.bounces = bounces;
    effect
}

fn bank() -> Vec<Wrong> {
    Vec::from(wrong! {
        rules;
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
        "cosine-past-one": home,
    })
}

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(rules; "by-hand": handles, bounce, swallows, strike, home);
    let by_library = solved_but(|code| {
        code.rules.home = |velocity, to, most| {
            if velocity == Vec3::ZERO || to == Vec3::ZERO { velocity } else { velocity.rotate_towards(to, most) }
        }
    });
    assert_pass(lab(), &[solved(), by_hand, by_library], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(lab(), &bank());
}

#[test]
fn rarer_mistakes_are_named_too() {
    for (mistake, change) in RARER {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn every_hint_is_for_a_mistake_that_is_named() {
    let named = bank().into_iter().map(|wrong| wrong.mistake).chain(RARER.iter().map(|rarer| rarer.0)).chain(["game"]);
    let stubs = lab().functions().into_iter().map(|function| format!("write-{function}"));
    let named: BTreeSet<_> = named.map(str::to_owned).chain(stubs).collect();
    assert_eq!(named, lab().hint_names().into_iter().collect());
}

#[test]
fn a_pair_that_is_handled_twice_is_kicked_twice() {
    let code = solved_but(|code| code.rules.handles = |own, _, other, _| own >= other);
    let failure = first_failure(lab(), code);
    assert!(
        failure.to_string().starts_with("tick 55: two balls met at 4.00 m/s and parted at 12.00 m/s"),
        "{failure:?}"
    );
}

#[test]
fn the_game_needs_every_function() {
    for unwritten in ONE_UNWRITTEN {
        let failure = lab().first_failure(lab().checks.last().unwrap(), solved_but(unwritten), 1);
        assert_eq!(failure.map(|failure| failure.mistake).as_deref(), Some("game"));
    }
}

const ONE_UNWRITTEN: [Mistake; 5] = [
    |it| it.rules.handles = Code::default().rules.handles,
    |it| it.rules.bounce = Code::default().rules.bounce,
    |it| it.rules.swallows = Code::default().rules.swallows,
    |it| it.rules.strike = Code::default().rules.strike,
    |it| it.rules.home = Code::default().rules.home,
];

/// Plays the tour of the lab's scene with its first functions `written`. Gives the score, and the hits on the buoy.
fn tour(written: usize) -> (u64, usize) {
    let student = Student::new(solved(), Vec::new());
    let student_functions = lab().functions()[..written].to_vec();
    let _installed = Dispatch { student, student_functions, placeholders: lab().window_placeholders() }.install();
    let level = Level::load("scenes/lab6.toml", &Overrides::default()).unwrap();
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

#[test]
fn a_wrong_answer_to_a_direct_question_is_not_offered_for_the_window() {
    let handling = |rule| solved_but(|code| code.rules.handles = rule);
    let higher_rank_wins = handling(|own, rank, other, other_rank| handles(own, other_rank, other, rank));
    assert_kind(lab(), higher_rank_wins, "the balls bounced once", DirectQuestion);
    let only_bullets_win = handling(|own, rank, other, other_rank| {
        let is_bullet = |priority| u32::from(priority == engine::sim::critters::Kind::BULLET);
        handles(is_bullet(own), rank, is_bullet(other), other_rank)
    });
    assert_kind(lab(), only_bullets_win, "the bullet hit its target", DirectQuestion);
    assert_kind(lab(), handling(|_, _, _, _| false), "passed through each other", InScene);
}

#[test]
fn a_flight_is_played_to_its_end_and_fails_at_the_tick_of_its_first_fault() {
    let failure = first_failure(lab(), solved_but(|code| code.rules.home = |velocity, _, _| velocity));
    assert!(failure.tick == Some(1) && failure.to_string().starts_with("tick 1: the bullet was"), "{failure:?}");
}
