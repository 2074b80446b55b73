//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use glam::EulerRot;
use parry3d::math::Vec3;

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| {
            it.carry.reference_events =
                |held, wanted| if held.unwrap_or(99) == wanted.unwrap_or(99) { (None, None) } else { (held, wanted) }
        }),
        ("made-up-bound", |it| {
            it.carry.carried_by = |arm, shift, turn| carried_by(arm, shift, turn).clamp_length_max(100.0)
        }),
        ("made-up-tolerance", |it| {
            it.carry.carried_by = |arm, shift, turn| if turn.w > 0.99999 { shift } else { carried_by(arm, shift, turn) }
        }),
        ("made-up-tolerance", |it| {
            it.carry.turned_by = |turn| Some(turned_by(turn)).filter(|it| it.abs() > 0.5).unwrap_or(0.0)
        }),
        ("large-turn", |it| it.carry.turned_by = |turn| turned_by(turn).clamp(-175.0, 175.0)),
        ("made-up-bound", |it| it.carry.moving_order = by_depths_up_to::<10>),
        ("made-up-bound", |it| it.carry.moving_order = by_depths_up_to::<255>),
        ("made-up-bound", |it| it.carry.moving_order = by_depths_up_to::<1000>),
        ("made-up-bound", |it| {
            it.carry.moving_order = |carriers| {
                let mut array = [None; 1024];
                array[..carriers.len()].copy_from_slice(carriers);
                moving_order(&array[..carriers.len()])
            }
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(
        lab(),
        "turned_by",
        &[
            solved_but(|it| it.carry.turned_by = |turn| turn.to_euler(EulerRot::YXZ).0.to_degrees()),
            solved_but(|it| it.carry.turned_by = |turn| (-(turn * Vec3::X).z).atan2((turn * Vec3::X).x).to_degrees()),
        ],
    );
    assert_right(lab(), "moving_order", &[solved_but(|it| it.carry.moving_order = by_depths_up_to::<{ usize::MAX }>)]);
}

#[test]
fn orders_that_take_cubic_time_pass() {
    let check = lab().checks.iter().find(|check| check.id == "order").unwrap();
    for order in [depth_by_depth, in_as_many_rounds_as_bodies] {
        assert_eq!(lab().first_failure(check, solved_but(|it| it.carry.moving_order = order), 1), None);
    }
}

fn depth(carriers: &[Option<usize>], mut body: usize) -> usize {
    let mut depth = 0;
    while let Some(carrier) = carriers[body] {
        body = carrier;
        depth += 1;
    }
    depth
}

fn by_depths_up_to<const LINKS: usize>(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..carriers.len()).collect();
    order.sort_by_key(|&body| depth(carriers, body).min(LINKS));
    order
}

fn depth_by_depth(carriers: &[Option<usize>]) -> Vec<usize> {
    let bodies = 0..carriers.len();
    bodies.clone().flat_map(|wanted| bodies.clone().filter(move |&body| depth(carriers, body) == wanted)).collect()
}

fn in_as_many_rounds_as_bodies(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    for _ in carriers {
        for (body, carrier) in carriers.iter().enumerate() {
            if !order.contains(&body) && carrier.is_none_or(|it| order.contains(&it)) {
                order.push(body);
            }
        }
    }
    order
}
