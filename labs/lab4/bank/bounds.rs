//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use engine::sim::Spot;
use parry3d::math::Vec3;

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| {
            it.saddle.place_in_slot = |feet, facing, slot| place_in_slot(feet, facing, slot.clamp_length_max(10.0))
        }),
        ("chain-too-long", |it| it.saddle.groups = groups_up_to::<100>),
        ("chain-too-long", |it| it.saddle.groups = groups_up_to::<1000>),
        ("chain-too-long", |it| {
            it.saddle.groups =
                |holders| groups(&holders.iter().map(|it| it.filter(|&it| it != 255)).collect::<Vec<_>>())
        }),
        ("made-up-bound", |it| {
            it.saddle.pass_control = |mut rider, mount| {
                rider.walk = rider.walk.clamp_length_max(20.0);
                pass_control(rider, mount)
            }
        }),
        ("made-up-tolerance", |it| {
            it.saddle.pass_control = |mut rider, mount| {
                rider.walk *= f32::from(rider.walk.length() > 0.01);
                pass_control(rider, mount)
            }
        }),
        ("shoots-further-down", |it| it.saddle.spared_by_shot = spared_up_to::<10>),
        ("made-up-bound", |it| it.saddle.spared_by_shot = spared_up_to::<100>),
        ("made-up-bound", |it| it.saddle.spared_by_shot = spared_up_to::<1000>),
        ("search-bounded", |it| it.saddle.spot_to_get_off = spot_within::<10>),
        ("search-bounded", |it| it.saddle.spot_to_get_off = spot_within::<100>),
        ("search-bounded", |it| it.saddle.spot_to_get_off = spot_within::<1000>),
        ("search-bounded", |it| it.saddle.spot_to_get_off = spot_within::<1_000_000>),
        ("search-bounded", |it| it.saddle.spot_to_get_off = spot_within::<4_000_000_000>),
        ("made-up-bound", |it| {
            it.saddle.spot_to_get_off = |seat, spots| spot_to_get_off(seat, &spots[..spots.len().min(1000)])
        }),
        ("made-up-tolerance", |it| it.saddle.spot_to_get_off = |seat, spots| nearer_by(0.01, seat, spots)),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(
        lab(),
        "groups",
        &[solved_but(|it| {
            it.saddle.groups =
                |holders| (0..holders.len()).map(|body| *spared_by_shot(body, holders).last().unwrap()).collect()
        })],
    );
    assert_right(
        lab(),
        "spot_to_get_off",
        &[solved_but(|it| it.saddle.spot_to_get_off = |seat, spots| nearer_by(0.001, seat, spots))],
    );
}

fn groups_up_to<const LINKS: usize>(holders: &[Option<usize>]) -> Vec<usize> {
    (0..holders.len()).map(|body| (0..LINKS).fold(body, |at, _| holders[at].unwrap_or(at))).collect()
}

fn spared_up_to<const LINKS: usize>(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    spared_by_shot(shooter, holders).into_iter().take(LINKS).collect()
}

fn spot_within<const METRES: u32>(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    spot_to_get_off(seat, spots).filter(|feet| feet.distance(seat) < METRES as f32)
}

/// Changes its mind only for a spot that is nearer by `margin`. Its search starts from the largest `f32`.
fn nearer_by(margin: f32, seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    let (mut best, mut shortest) = (None, f32::MAX);
    for spot in spots.iter().filter(|spot| spot.has_ground && spot.is_clear && spot.is_reachable) {
        if spot.feet.distance(seat) < shortest - margin {
            best = Some(spot.feet);
            shortest = spot.feet.distance(seat);
        }
    }
    best
}
