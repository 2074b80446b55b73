//! The checks of lab 2 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod handout;
mod solution;

use engine::controller::sweep::Plane;
use engine::lab::Code;
use engine::lab::proof::FailureKind::{DirectQuestion, InScene};
use parry3d::math::Vec3;

use crate::{Mistake, assert_catches, assert_kind, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(2, slide: clip_to_plane, clip_to_crease, is_walkable, resting_height, can_step);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(slide; "by-hand": clip_to_plane, clip_to_crease, is_walkable, resting_height, can_step);
    let by_cross_products = solved_but(|code| {
        code.slide.is_walkable = |normal, cosine| normal.angle_between(Vec3::Y) < cosine.acos();
        code.slide.clip_to_crease = |wish, first, second| {
            let along = first.normal.cross(second.normal);
            let way = second.normal.cross(along) * first.offset + along.cross(first.normal) * second.offset;
            (along.length() > 0.01).then(|| (way + along * along.dot(wish)) / along.length_squared())
        };
    });
    assert_pass(lab(), &[solved(), by_hand, by_cross_products], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            slide;
            "full-speed": clip_to_plane,
            "offset-ignored": clip_to_plane,
            "overbounce": clip_to_plane,
            "one-sided": clip_to_plane,
            "one-after-the-other": clip_to_crease,
            "pushes-added": clip_to_crease,
            "crease-offsets-ignored": clip_to_crease,
            "parallel-has-crease": clip_to_crease,
            "cosine-past-one": clip_to_crease,
            "cosine-reversed": is_walkable,
            "angle-against-cosine": is_walkable,
            "ceiling-walkable": is_walkable,
            "sinks-into-slope": resting_height,
            "moved-along-normal": resting_height,
            "step-one-way": can_step,
            "ramp-ignored": can_step,
            "measured-along-normal": can_step,
            "gap-between": can_step,
        },
    );
}

fn assert_named(cases: &[(&str, Mistake)]) {
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn rarer_mistakes_of_clipping_are_named_too() {
    assert_named(&[
        ("stops-dead", |it| it.slide.clip_to_plane = |_, _| Vec3::ZERO),
        ("pushed-inward", |it| it.slide.clip_to_plane = |wish, plane| 2.0 * wish - clip_to_plane(wish, plane)),
        ("push-not-point", |it| it.slide.clip_to_plane = |wish, plane| clip_to_plane(wish, plane) - wish),
        ("walls-only", |it| it.slide.clip_to_plane = |wish, plane| clip_to_plane(wish, plane).with_y(wish.y)),
        ("plane-wrong", |it| it.slide.clip_to_plane = |wish, _| wish),
        ("crease-refused", |it| it.slide.clip_to_crease = |_, _, _| None),
        ("stuck-in-crease", |it| it.slide.clip_to_crease = |_, a, b| clip_to_crease(Vec3::ZERO, a, b)),
        ("off-the-crease", |it| it.slide.clip_to_crease = |wish, a, _| Some(clip_to_plane(wish, a))),
        ("wrong-speed-in-crease", |it| it.slide.clip_to_crease = |wish, a, b| clip_to_crease(wish * 0.9, a, b)),
        ("crease-wrong", |it| it.slide.clip_to_crease = |wish, a, b| Some(clip_to_crease(wish, a, b)?.with_y(wish.y))),
        ("crease-one-sided", |it| {
            it.slide.clip_to_crease = |wish, a, b| {
                if a.depth(wish).max(b.depth(wish)) < 0.0 { Some(wish) } else { clip_to_crease(wish, a, b) }
            }
        }),
        ("narrow-crease", |it| {
            it.slide.clip_to_crease =
                |wish, a, b| clip_to_crease(wish, a, b).filter(|_| a.normal.dot(b.normal).abs() < 0.999)
        }),
        ("not-a-number", |it| it.slide.clip_to_crease = |wish, a, b| clip_to_crease(wish, a, b).or(Some(Vec3::NAN))),
    ]);
}

#[test]
fn rarer_mistakes_on_the_ground_are_named_too() {
    assert_named(&[
        ("slope-unseen", |it| it.slide.is_walkable = |normal, _| normal.y > 0.0),
        ("slope-limit-fixed", |it| it.slide.is_walkable = |normal, _| normal.y > 0.707),
        ("slope-limit-wrong", |it| it.slide.is_walkable = |normal, cosine| normal.y > cosine - 0.01),
        ("ground-taken-as-level", |it| it.slide.resting_height = |_, radius, ground, _| ground.y + radius),
        ("feet-not-centre", |it| it.slide.resting_height = |c, radius, g, n| resting_height(c, radius, g, n) - radius),
        ("change-not-height", |it| it.slide.resting_height = |c, r, g, n| resting_height(c, r, g, n) - c.y),
        ("rest-one-way", |it| it.slide.resting_height = |c, r, g, n| resting_height(c, r, g, n).max(c.y)),
        ("rest-wrong", |it| it.slide.resting_height = |c, _, g, n| resting_height(c, 0.5, g, n)),
        ("narrow-crease", |it| {
            it.slide.clip_to_crease =
                |wish, a, b| clip_to_crease(wish, a, b).filter(|_| a.normal.cross(b.normal).length_squared() >= 0.001)
        }),
        ("step-limit-wrong", |it| {
            it.slide.can_step = |f, slope, t, limit| can_step(f + Vec3::Y * 0.2, slope, t, limit)
        }),
        ("step-limit-wrong", |it| it.slide.can_step = |footing, slope, tread, _| can_step(footing, slope, tread, 0.35)),
        ("height-not-change", |it| {
            it.slide.can_step = |_, slope, tread, limit| can_step(Vec3::ZERO, slope, tread, limit)
        }),
        ("ramp-backward", |it| {
            it.slide.can_step = |f, slope, t, limit| can_step(f, (-slope).with_y(slope.y), t, limit)
        }),
        ("footing-ignored", |it| {
            it.slide.can_step = |f, slope, t, limit| ((t - f).dot(slope) / slope.y).abs() <= limit
        }),
        ("step-wrong", |it| it.slide.can_step = |f, slope, t, limit| can_step(f, slope.with_z(0.0), t, limit)),
    ]);
}

#[test]
fn the_course_needs_every_function() {
    let unwritten: [Mistake; _] = [
        |it| it.slide.clip_to_plane = Code::default().slide.clip_to_plane,
        |it| it.slide.clip_to_crease = Code::default().slide.clip_to_crease,
        |it| it.slide.is_walkable = Code::default().slide.is_walkable,
        |it| it.slide.resting_height = Code::default().slide.resting_height,
        |it| it.slide.can_step = Code::default().slide.can_step,
        |it| it.slide.is_walkable = |normal, _| normal.y > 0.1,
        |it| it.slide.can_step = |_, _, _, _| true,
    ];
    for (index, change) in unwritten.into_iter().enumerate() {
        let failure = lab().first_failure(lab().checks.last().unwrap(), solved_but(change), 1);
        assert_eq!(failure.map(|failure| failure.mistake).as_deref(), Some("course"), "{index}");
    }
    assert_eq!(lab().hints_for("course").len(), 3);
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.slide.can_step = |footing, _, tread, limit| (tread - footing).y.abs() <= limit);
    let failure = first_failure(lab(), code);
    let tread = "a tread 0.65 m above your footing and 0.25 m above the ramp's line";
    assert_eq!(failure.to_string(), format!("tick 35: you refused {tread}; the limit is 0.35"));
}

#[test]
fn a_wrong_answer_to_a_direct_question_is_not_offered_for_the_window() {
    let no_narrow_crease = solved_but(|it| {
        it.slide.clip_to_crease =
            |wish, a, b| clip_to_crease(wish, a, b).filter(|_| a.normal.dot(b.normal).abs() < 0.999)
    });
    assert_kind(lab(), no_narrow_crease, "do have a crease", DirectQuestion);
    assert_kind(lab(), solved_but(|it| it.slide.clip_to_crease = |_, _, _| None), "no crease in the corner", InScene);
}
