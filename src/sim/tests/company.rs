//! Bodies that share a deck meet as they would on land.

use super::run::*;

/// A deck whose top starts at the origin, and goes on at `velocity`.
fn ferry(velocity: [f32; 3]) -> String {
    let (start, velocity) = (Vec3::NEG_Y * 0.1, Vec3::from(velocity));
    deck(&format!("path = [{start}, {}], speed = {}", start + velocity * 9.0, velocity.length()))
}

const WAYS: [[f32; 3]; 4] = [[15.0, 0.0, 0.0], [-15.0, 0.0, 0.0], [0.0, 8.0, 0.0], [3.0, -5.0, 0.0]];

#[test]
fn one_who_stands_on_anothers_head_rides_with_that_ones_deck() {
    for (case, way) in every_way().flat_map(|case| WAYS.map(|way| (case, way))) {
        // Rapier's controller stands each of the two on a skin.
        let head = if case.1 == Rapier { 1.81 } else { 1.8 };
        for [player, other] in [[0.0, head], [head, 0.0]] {
            let tables =
                format!("npc = [{{ name = 'other', spawn = [0, {other}, 0] }}]\n{}\n{}", ferry(way), wait(1.0));
            let run = run_at(case.0, case.1, [0.0, player, 0.0], &tables);
            for (name, height) in [("player", player), ("other", other)] {
                let slip = seen_from(run.end(), "deck", name).distance(Vec3::Y * (height + 0.1));
                near(slip, 0.0, if case.1 == Rapier { SKIN } else { 0.002 }, (case, way, name, height));
                assert_eq!(run.times(Crushed, name), [0.0; 0], "{case:?} {way:?}");
            }
        }
    }
}

#[test]
fn a_crate_on_a_crate_stays_on_top_whatever_their_deck_does() {
    let crates = "item = [{ name = 'lower', position = [2, 0.5, 0], size = [1, 1, 1] },
        { name = 'upper', position = [2, 1.5, 0], size = [1, 1, 1] }]";
    for (hz, way) in [10, 60, 240].into_iter().flat_map(|hz| WAYS.map(|way| (hz, way))) {
        let run = run_at(hz, Sweep, [0.0; 3], &format!("{crates}\n{}\n{}", ferry(way), wait(1.0)));
        near(run.wander(0.0, |frame| seen_from(frame, "deck", "upper")), 0.0, 0.002, (hz, way));
    }
}

#[test]
fn a_jump_beside_a_neighbour_moves_neither_on_the_deck() {
    let jump = "script = [{ seconds = 0.5 }, { seconds = 1.5, jump = true }]";
    for (case, way) in every_way().flat_map(|case| WAYS.map(|way| (case, way))) {
        for (own, others) in [(jump, ""), ("", jump), (jump, jump)] {
            let other = format!("[[npc]]\nname = 'other'\nspawn = [0.63, 0, 0]\n{others}");
            let run = run_at(case.0, case.1, [0.0; 3], &format!("{own}\n{}\n{other}", ferry(way)));
            for name in ["player", "other"] {
                let slip = run.wander(0.0, |frame| seen_from(frame, "deck", name).with_y(0.0));
                near(slip, 0.0, if case.1 == Rapier { SKIN } else { 0.003 }, (case, way, name, own, others));
            }
        }
    }
}

#[test]
fn a_fall_onto_a_head_on_a_rising_lift_is_a_landing() {
    let upper =
        "npc = [{ name = 'upper', spawn = [0, 1.8, 0], script = [{ seconds = 0.2 }, { seconds = 2, jump = true }] }]";
    for hz in [60, 10, 240] {
        let run = run_at(hz, Sweep, [0.0; 3], &format!("{upper}\n{}", ferry([0.0, 8.0, 0.0])));
        near(run.most(|frame| seen_from(frame, "deck", "upper").y), 1.9 + 5.0 * 5.0 / (2.0 * 9.81), 0.01, hz);
        let [landed] = run.times(Landed, "upper")[..] else { panic!("{hz}: {:?}", run.times(Landed, "upper")) };
        near(landed as f32, 0.2 + 2.0 * 5.0 / 9.81, 1.0 / hz as f32, hz);
    }
}

#[test]
fn a_rider_gets_off_on_a_fast_deck_as_on_land() {
    let horse = "character.riding = 'horse'\nmount = [{ name = 'horse', spawn = [0, 0, 0] }]";
    for (case, way) in every_way().flat_map(|case| WAYS.map(|way| (case, way))) {
        let run = run_at(case.0, case.1, [0.0; 3], &format!("{horse}\n{}\nscript = [{GET_ON}]", ferry(way)));
        for (name, x) in [("player", -1.0), ("horse", 0.0)] {
            near(seen_from(run.end(), "deck", name).distance(Vec3::new(x, 0.1, 0.0)), 0.0, SKIN, (case, way, name));
        }
    }
}

#[test]
fn a_wall_that_scrapes_one_along_the_deck_stops_the_one_behind_it_too() {
    let wall = block([2.0, 2.1], [0.1, 3.0], [-9.0, 9.0]);
    let others = "npc = [{ name = 'other', spawn = [1, 0, 0] }]";
    for case in every_way() {
        let tables = format!("box = [{wall}]\n{others}\n{}\n{}", ferry([2.0, 0.0, 0.0]), wait(1.5));
        let run = run_at(case.0, case.1, [0.0; 3], &tables);
        near(place(run.end(), "other").x, 1.7, SKIN, case);
        near(run.end().feet.x, 1.1, 2.0 * SKIN, case);
        assert_eq!(run.count(Crushed), 0, "{case:?}");
    }
}

#[test]
fn a_walker_does_not_hang_on_a_sill_that_its_lift_has_passed() {
    let sill = block([1.02, 9.0], [-9.0, 0.0], [-9.0, 9.0]);
    for (hz, speed) in [(60, 1.0), (30, 8.0), (240, 1.0)] {
        let lift = format!(
            "{{ name = 'deck', size = [2, 0.2, 2], path = [[0, 0.9, 0], [0, -3.1, 0]], speed = {speed}, pause = 9 }}"
        );
        let run = run_at(hz, Sweep, [0.75, 1.0, 0.0], &format!("box = [{sill}]\nplatform = [{lift}]\n{}", wait(4.5)));
        near(run.end().feet.y, -3.0, 0.002, (hz, speed));
    }
}
