//! The checks of lab 8 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod solution;

use engine::lab::proof::FailureKind::{DirectQuestion, InScene};
use engine::net::rules::*;
use parry3d::math::Pose;

use crate::{Mistake, assert_catches, assert_kind, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(8, netcode: inputs_to_send, inputs_to_replay, states_around, interpolate, settle_seat);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(netcode; "by-hand": inputs_to_send, inputs_to_replay, states_around, interpolate, settle_seat);
    assert_pass(lab(), &[solved(), by_hand], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            netcode;
            "newest-only": inputs_to_send,
            "sends-everything": inputs_to_send,
            "acknowledged-again": inputs_to_send,
            "no-replay": inputs_to_replay,
            "tick-played-twice": inputs_to_replay,
            "always-corrected": inputs_to_replay,
            "missing-trusted": inputs_to_replay,
            "fraction-rounded": states_around,
            "ticks-as-f32": states_around,
            "wrong-end": states_around,
            "fraction-outside": states_around,
            "reference-ignored": interpolate,
            "reference-misapplied": interpolate,
            "one-reference": interpolate,
            "turn-not-blended": interpolate,
            "distance-ignored": settle_seat,
            "nearest-first": settle_seat,
            "made-up-bound": settle_seat,
        },
    );
}

fn with_fraction(between: Between, change: impl Fn(f32) -> f32) -> Between {
    Between { fraction: change(between.fraction), ..between }
}

#[test]
fn rarer_mistakes_are_named_too() {
    let cases: [(&str, Mistake); _] = [
        ("sends-the-old", |it| {
            it.netcode.inputs_to_send = |all, tick| all.iter().copied().filter(|it| it.tick <= tick).collect()
        }),
        ("send-limited", |it| {
            it.netcode.inputs_to_send = |all, tick| inputs_to_send(&all[all.len().saturating_sub(1000)..], tick)
        }),
        ("send-wrong", |it| it.netcode.inputs_to_send = |all, tick| inputs_to_send(all, u64::from(tick as u32))),
        ("inputs-jumbled", |it| {
            it.netcode.inputs_to_send = |all, tick| inputs_to_send(all, tick).into_iter().rev().collect()
        }),
        ("never-corrected", |it| it.netcode.inputs_to_replay = |_, _, _, _| None),
        ("test-reversed", |it| {
            it.netcode.inputs_to_replay = |all, tick, own, host| (own == Some(host)).then(|| inputs_to_send(all, tick))
        }),
        ("replays-everything", |it| {
            it.netcode.inputs_to_replay = |all, _, own, host| inputs_to_replay(all, 0, own, host)
        }),
        ("empty-replay-dropped", |it| {
            it.netcode.inputs_to_replay =
                |all, tick, own, host| inputs_to_replay(all, tick, own, host).filter(|it| !it.is_empty())
        }),
        ("replay-limited", |it| {
            it.netcode.inputs_to_replay =
                |all, tick, own, host| inputs_to_replay(&all[..all.len().min(1000)], tick, own, host)
        }),
        ("replay-wrong", |it| {
            it.netcode.inputs_to_replay = |all, tick, own, host| inputs_to_replay(all, tick + 1, own, host)
        }),
        ("wrong-pair", |it| {
            it.netcode.states_around = |ticks, _| Between { from: 0, to: ticks.len() - 1, fraction: 1.0 }
        }),
        ("moment-on-a-tick", |it| {
            it.netcode.states_around = |ticks, at| {
                states_around(ticks, if ticks.contains(&(at as u64)) && at.fract() == 0.0 { 0.0 } else { at })
            }
        }),
        ("ticks-as-f32", |it| {
            it.netcode.states_around = |ticks, at| {
                let pair @ Between { from, to, .. } = states_around(ticks, at);
                let [start, end] = [from, to].map(|index| ticks[index] as f32);
                with_fraction(pair, |fraction| if from == to { fraction } else { (at as f32 - start) / (end - start) })
            }
        }),
        ("no-such-state", |it| {
            it.netcode.states_around = |ticks, _| Between { from: 0, to: ticks.len(), fraction: 1.0 }
        }),
        ("states-swapped", |it| {
            it.netcode.states_around = |ticks, _| Between { from: ticks.len() - 1, to: 0, fraction: 1.0 }
        }),
        ("no-gap", |it| {
            it.netcode.states_around = |ticks, at| with_fraction(states_around(ticks, at), |it| it * it / it)
        }),
        ("fraction-reversed", |it| {
            it.netcode.states_around = |ticks, at| with_fraction(states_around(ticks, at), |it| 1.0 - it)
        }),
        ("fraction-wrong", |it| {
            it.netcode.states_around = |ticks, at| with_fraction(states_around(ticks, at), |it| it * it)
        }),
        ("gap-assumed", |it| {
            it.netcode.states_around = |ticks, at| {
                let pair = states_around(ticks, at);
                with_fraction(pair, |_| ((at - ticks[pair.from] as f64) / 3.0).clamp(0.0, 1.0) as f32)
            }
        }),
        ("not-blended", |it| it.netcode.interpolate = |from, to, _| interpolate(from, to, 0.0)),
        ("blend-backward", |it| it.netcode.interpolate = |from, to, fraction| interpolate(to, from, fraction)),
        ("blend-wrong", |it| it.netcode.interpolate = |from, to, _| interpolate(from, to, 1.0)),
        ("long-way-round", |it| {
            it.netcode.interpolate = |from, to, fraction| {
                let [start, end] = [0.0, 1.0].map(|end| interpolate([from, to][end as usize], to, 0.0).rotation);
                Pose::from_parts(
                    interpolate(from, to, fraction).translation,
                    (start * (1.0 - fraction) + end * fraction).normalize(),
                )
            }
        }),
        ("not-a-rotation", |it| {
            it.netcode.interpolate =
                |from, to, _| Pose::from_parts(from.local.translation, from.local.rotation + to.local.rotation)
        }),
        ("nobody-wins", |it| it.netcode.settle_seat = |all| settle_seat(all).filter(|_| all.len() > 1)),
        ("no-such-request", |it| it.netcode.settle_seat = |all| settle_seat(all).or(Some(0))),
        ("tie-to-the-last", |it| {
            it.netcode.settle_seat =
                |all| Some(all.len().checked_sub(1)? - settle_seat(&Vec::from_iter(all.iter().rev().copied()))?)
        }),
        ("seat-wrong", |it| it.netcode.settle_seat = |all| settle_seat(&all[..all.len().min(2)])),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn a_wrong_answer_to_a_direct_question_is_not_offered_for_the_window() {
    let sending = |inputs_to_send| solved_but(|code| code.netcode.inputs_to_send = inputs_to_send);
    assert_kind(lab(), sending(|all, _| Vec::from_iter(all.last().copied())), "you never jumped", InScene);
    assert_kind(lab(), sending(|all, _| all.to_vec()), "you send the inputs of ticks 11 to 16", DirectQuestion);
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.netcode.interpolate = |from, to, _| interpolate(from, to, 0.0));
    let failure = first_failure(lab(), code);
    assert!(
        failure.text.starts_with("the other player goes 0.050 m in every tick, and in this one you drew"),
        "{failure}"
    );
}
