//! The checks against the bank of solutions, on many seeds, and the lab's scene as its functions are written.

use parry3d::math::Vec3;

use super::{Functions, LAB};
use crate::controller::slide::solution::*;
use crate::controller::sweep::Plane;
use crate::lab::bank::{right, solved_but, wrong};

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand =
        right!("lab2", slide; "by-hand": clip_to_plane, clip_to_crease, is_walkable, resting_height, can_step);
    let by_cross_products = solved_but(|code| {
        code.slide.is_walkable = |normal, cosine| normal.angle_between(Vec3::Y) < cosine.acos();
        code.slide.clip_to_crease = |wish, first, second| {
            let along = first.normal.cross(second.normal);
            let way = second.normal.cross(along) * first.offset + along.cross(first.normal) * second.offset;
            (along.length() > 0.01).then(|| (way + along * along.dot(wish)) / along.length_squared())
        };
    });
    LAB.assert_passed_by(&[by_hand, by_cross_products], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    LAB.assert_catches(&wrong! {
        "lab2", slide;
        "full-speed": clip_to_plane,
        "offset-ignored": clip_to_plane,
        "overbounce": clip_to_plane,
        "one-sided": clip_to_plane,
        "one-after-the-other": clip_to_crease,
        "pushes-added": clip_to_crease,
        "crease-offsets-ignored": clip_to_crease,
        "parallel-has-crease": clip_to_crease,
        "cosine-reversed": is_walkable,
        "angle-against-cosine": is_walkable,
        "ceiling-walkable": is_walkable,
        "sinks-into-slope": resting_height,
        "moved-along-normal": resting_height,
        "step-one-way": can_step,
        "ramp-ignored": can_step,
        "measured-along-normal": can_step,
        "gap-between": can_step,
    });
}

type Mistake = fn(&mut Functions);

fn assert_named(cases: &[(&str, Mistake)]) {
    for (mistake, change) in cases {
        LAB.assert_names(mistake, solved_but(|code| change(&mut code.slide)));
    }
}

#[test]
fn rarer_mistakes_of_clipping_are_named_too() {
    assert_named(&[
        ("stops-dead", |it| it.clip_to_plane = |_, _| Vec3::ZERO),
        ("pushed-inward", |it| it.clip_to_plane = |wish, plane| 2.0 * wish - clip_to_plane(wish, plane)),
        ("push-not-point", |it| it.clip_to_plane = |wish, plane| clip_to_plane(wish, plane) - wish),
        ("walls-only", |it| it.clip_to_plane = |wish, plane| clip_to_plane(wish, plane).with_y(wish.y)),
        ("plane-wrong", |it| it.clip_to_plane = |wish, _| wish),
        ("crease-refused", |it| it.clip_to_crease = |_, _, _| None),
        ("stuck-in-crease", |it| it.clip_to_crease = |_, a, b| clip_to_crease(Vec3::ZERO, a, b)),
        ("off-the-crease", |it| it.clip_to_crease = |wish, a, _| Some(clip_to_plane(wish, a))),
        ("wrong-speed-in-crease", |it| it.clip_to_crease = |wish, a, b| clip_to_crease(wish * 0.9, a, b)),
        ("crease-wrong", |it| it.clip_to_crease = |wish, a, b| Some(clip_to_crease(wish, a, b)?.with_y(wish.y))),
        ("crease-one-sided", |it| {
            it.clip_to_crease = |wish, a, b| {
                if a.depth(wish).max(b.depth(wish)) < 0.0 { Some(wish) } else { clip_to_crease(wish, a, b) }
            }
        }),
        ("narrow-crease", |it| {
            it.clip_to_crease = |wish, a, b| clip_to_crease(wish, a, b).filter(|_| a.normal.dot(b.normal).abs() < 0.999)
        }),
        ("not-a-number", |it| it.clip_to_crease = |wish, a, b| clip_to_crease(wish, a, b).or(Some(Vec3::NAN))),
    ]);
}

#[test]
fn rarer_mistakes_on_the_ground_are_named_too() {
    assert_named(&[
        ("slope-unseen", |it| it.is_walkable = |normal, _| normal.y > 0.0),
        ("slope-limit-fixed", |it| it.is_walkable = |normal, _| normal.y > 0.707),
        ("slope-limit-wrong", |it| it.is_walkable = |normal, cosine| normal.y > cosine - 0.01),
        ("ground-taken-as-level", |it| it.resting_height = |_, radius, ground, _| ground.y + radius),
        ("feet-not-centre", |it| it.resting_height = |c, radius, g, n| resting_height(c, radius, g, n) - radius),
        ("change-not-height", |it| it.resting_height = |c, r, g, n| resting_height(c, r, g, n) - c.y),
        ("rest-one-way", |it| it.resting_height = |c, r, g, n| resting_height(c, r, g, n).max(c.y)),
        ("rest-wrong", |it| it.resting_height = |c, _, g, n| resting_height(c, 0.5, g, n)),
        ("narrow-crease", |it| {
            it.clip_to_crease =
                |wish, a, b| clip_to_crease(wish, a, b).filter(|_| a.normal.cross(b.normal).length_squared() >= 0.001)
        }),
        ("step-limit-wrong", |it| it.can_step = |f, slope, t, limit| can_step(f + Vec3::Y * 0.2, slope, t, limit)),
        ("step-limit-wrong", |it| it.can_step = |footing, slope, tread, _| can_step(footing, slope, tread, 0.35)),
        ("height-not-change", |it| it.can_step = |_, slope, tread, limit| can_step(Vec3::ZERO, slope, tread, limit)),
        ("ramp-backward", |it| it.can_step = |f, slope, t, limit| can_step(f, (-slope).with_y(slope.y), t, limit)),
        ("footing-ignored", |it| it.can_step = |f, slope, t, limit| ((t - f).dot(slope) / slope.y).abs() <= limit),
        ("step-wrong", |it| it.can_step = |f, slope, t, limit| can_step(f, slope.with_z(0.0), t, limit)),
    ]);
}

#[test]
fn the_course_needs_every_function() {
    let unwritten: [Mistake; _] = [
        |it| it.clip_to_plane = Functions::MAKESHIFT.clip_to_plane,
        |it| it.clip_to_crease = Functions::MAKESHIFT.clip_to_crease,
        |it| it.is_walkable = Functions::MAKESHIFT.is_walkable,
        |it| it.resting_height = Functions::MAKESHIFT.resting_height,
        |it| it.can_step = Functions::MAKESHIFT.can_step,
        |it| it.is_walkable = |normal, _| normal.y > 0.1,
        |it| it.can_step = |_, _, _, _| true,
    ];
    for (index, change) in unwritten.into_iter().enumerate() {
        let failure = LAB.first_failure(LAB.checks.last().unwrap(), solved_but(|code| change(&mut code.slide)), 1);
        assert_eq!(failure.map(|failure| failure.mistake).as_deref(), Some("course"), "{index}");
    }
    assert_eq!(LAB.hints_for("course").len(), 3);
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.slide.can_step = |footing, _, tread, limit| (tread - footing).y.abs() <= limit);
    let (_, failure) = LAB.failures(code, 1).next().unwrap();
    let tread = "a tread 0.65 m above your footing and 0.25 m above the ramp's line";
    assert_eq!(failure.text, format!("tick 35: you refused {tread}; the limit is 0.35"));
}
