//! What a platform pushes passes the push on, and what has no room stays on its own side of the level.

use super::run::*;
use crate::sim::{Mode, Simulation, TickRate};

const RATES: [u32; 3] = [60, 10, 240];

/// A wall whose face starts at x = -1 and goes along +X as far as `end`, where it rests for a second.
fn ram(end: f32, speed: f32) -> String {
    let path = format!("path = [[-1.5, 1.5, 0], [{}, 1.5, 0]]", end - 0.5);
    format!("platform = [{{ name = 'ram', size = [1, 3, 9], {path}, speed = {speed}, pause = 1 }}]")
}

/// The floor, and a thin wall from x = 5 on.
fn yard() -> String {
    format!("box = [{FLOOR}, {}]", block([5.0, 5.05], [0.0, 9.0], [-9.0, 9.0]))
}

fn crushes(run: &Run, name: &str) -> usize {
    run.times(Crushed, name).len()
}

#[test]
fn a_wall_pushes_a_row_of_walkers_and_a_crate_whatever_their_order_in_the_scene() {
    let others = "npc = [{ name = 'last', spawn = [3, 0, 0] }, { name = 'first', spawn = [0, 0, 0] }]
        item = [{ name = 'crate', position = [1, 0.6, 0], size = [0.6, 1.2, 1] }]";
    for (case, speed) in every_way().flat_map(|way| [2.0, 10.0].map(|speed| (way, speed))) {
        let tables = format!("box = [{FLOOR}]\n{others}\n{}\n{}", ram(9.0, speed), wait(10.0 / speed));
        let run = run_at(case.0, case.1, [2.0, 0.0, 0.0], &tables);
        for (name, x) in [("first", 9.3), ("crate", 9.9), ("player", 10.5), ("last", 11.1)] {
            let within = if case.1 == Rapier { 3.0 * SKIN } else { 0.003 };
            near(place(run.end(), name).x, x, within, (case, speed, name));
            assert_eq!(crushes(&run, name), 0, "{case:?} {speed} {name}");
        }
    }
}

#[test]
fn a_row_that_reaches_a_fixed_wall_is_crushed_once_and_freed_together() {
    let other = "npc = [{ name = 'other', spawn = [1, 0, 0] }]";
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &format!("{}\n{other}\n{}\n{}", yard(), ram(4.0, 2.0), wait(4.5)));
        for (name, x) in [("player", 4.1), ("other", 4.7)] {
            near(place(run.at(3.0), name).x, x, 0.003, (case, name));
            assert_eq!(crushes(&run, name), 1, "{case:?} {name}");
        }
        let modes = |frame: &crate::sim::Frame| (frame.mode, frame.body("other").unwrap().mode);
        assert_eq!(modes(run.at(3.0)), (Mode::Crushed, Some(Mode::Crushed)), "{case:?}");
        assert_eq!(modes(run.end()), (Mode::Ground, Some(Mode::Ground)), "{case:?}");
    }
}

#[test]
fn a_press_leaves_a_ball_where_it_lay() {
    let floor = block([-10.0, 10.0], [-0.2, 0.0], [-10.0, 10.0]);
    let press = "platform = [{ name = 'press', size = [3, 1, 3], path = [[0, 3, 0], [0, 0.5, 0]], pause = 1 }]";
    let ball = "critter = [{ name = 'ball', position = [1.3, 0.25, 0.2], radius = 0.25, bounce = 0.3 }]";
    for hz in RATES {
        let run = run_at(hz, Sweep, [5.0, 0.0, 0.0], &format!("box = [{floor}]\n{press}\n{ball}\n{}", wait(5.0)));
        near(run.wander(0.0, |frame| place(frame, "ball")), 0.0, 0.003, hz);
        assert_eq!(crushes(&run, "ball"), 1, "{hz}");
    }
}

#[test]
fn a_ram_crushes_a_car_against_a_wall_and_it_drives_on_afterwards() {
    let car = "character.riding = 'car'\nvehicle = [{ name = 'car', position = [1, 0, 0], seat = [{}] }]";
    let script = "script = [{ seconds = 6 }, { seconds = 1, drive = [1, 0] }]";
    for hz in RATES {
        let run = run_at(hz, Sweep, [0.0; 3], &format!("{car}\n{}\n{}\n{script}", yard(), ram(4.5, 2.0)));
        near(run.most(|frame| place(frame, "car").x), 4.0, 0.03, hz);
        assert_eq!(crushes(&run, "car"), 1, "{hz}");
        assert!(place(run.end(), "car").z < -2.0, "{hz}: {}", place(run.end(), "car"));
    }
}

/// A lift that goes up to 0.4 m under a ceiling, rests, and is down again after 7.3 s.
fn lift_and_ceiling() -> String {
    let lift = deck("path = [[0, 0.1, 0], [0, 3.5, 0]], pause = 0.5");
    format!("box = [{FLOOR}, {}]\n{lift}\n{}", block([-5.0, 5.0], [4.0, 4.2], [-5.0, 5.0]), wait(7.5))
}

const CRATE: &str = "item = [{ name = 'crate', position = [0, 0.7, 0], size = [1, 1, 1] }]";

#[test]
fn a_crate_stops_at_the_ceiling_and_comes_down_with_its_lift() {
    for hz in RATES {
        let run = run_at(hz, Sweep, [8.0, 0.0, 0.0], &format!("{}\n{CRATE}", lift_and_ceiling()));
        near(run.most(|frame| place(frame, "crate").y), 3.5, 0.002, hz);
        near(seen_from(run.end(), "deck", "crate").y, 0.6, 0.002, hz);
        assert_eq!((crushes(&run, "crate"), run.end().body("crate").unwrap().on.as_deref()), (1, Some("deck")));
    }
}

#[test]
fn a_ridden_horse_stops_at_the_ceiling_and_comes_down_with_its_lift() {
    let horse = "character.riding = 'horse'\nmount = [{ name = 'horse', spawn = [0, 0.2, 0] }]";
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &format!("{horse}\n{}", lift_and_ceiling()));
        near(run.most(|frame| frame.feet.y), 4.0 - 1.8, 0.003, case);
        near(seen_from(run.end(), "deck", "horse").y, 0.1, SKIN, case);
        assert_eq!((crushes(&run, "player"), crushes(&run, "horse")), (1, 0), "{case:?}");
    }
}

#[test]
fn a_crate_that_is_pushed_off_a_ledge_falls_to_the_floor() {
    let ledge = block([-3.0, 2.0], [0.0, 0.5], [-9.0, 9.0]);
    let item = "item = [{ name = 'crate', position = [0, 1, 0], size = [1, 1, 1] }]";
    for hz in RATES {
        let tables = format!("box = [{FLOOR}, {ledge}]\n{item}\n{}\n{}", ram(3.0, 2.0), wait(3.0));
        let run = run_at(hz, Sweep, [-8.0, 0.0, 0.0], &tables);
        near(place(run.end(), "crate").distance(Vec3::new(3.5, 0.5, 0.0)), 0.0, 0.002, hz);
        assert_eq!(crushes(&run, "crate"), 0, "{hz}");
    }
}

#[test]
fn a_platform_that_appears_in_a_walker_sinks_it_into_nothing() {
    let ghost =
        "{ name = 'ghost', size = [3, 0.2, 3], path = [[-4, 0.9, 0], [4, 0.9, 0]], speed = 2, blink = [0.3, 1.5] }";
    let boxes = [block([-20.0, 20.0], [-0.2, 0.0], [-20.0, 20.0]), block([1.4, 1.6], [0.0, 4.0], [-10.0, 10.0])];
    let horse = "mount = [{ name = 'horse', spawn = [0, 0, 0] }]";
    let tables = format!("box = [{}]\nplatform = [{ghost}]\n{horse}\n{}", boxes.join(", "), wait(8.0));
    for case in every_way() {
        let run = run_at(case.0, case.1, [-10.0, 0.0, 10.0], &tables);
        near(run.most(|frame| -place(frame, "horse").y), 0.0, SKIN, case);
        assert!(run.most(|frame| place(frame, "horse").x) < 1.4 - 0.6 + SKIN, "{case:?}");
    }
}

#[test]
fn a_snapshot_of_any_tick_of_a_squeeze_plays_on_to_the_same_bits() {
    let others = "npc = [{ name = 'other', spawn = [1, 0, 0] }]
        item = [{ name = 'crate', position = [2, 0.5, 0], size = [1, 1, 1] }, { name = 'lid', position = [2, 1.05, 0] }]
        vehicle = [{ name = 'car', position = [2, 0, -3], size = [2, 1, 2], seat = [{}] }]";
    for &controller in ControllerKind::ALL {
        let level = level(controller, [0.0; 3], &format!("{}\n{others}\n{}", yard(), ram(4.0, 4.0)));
        let [mut played, mut restored] = [(); 2].map(|()| Simulation::new(&level, TickRate::new(20).unwrap()).unwrap());
        let mut crushed = 0;
        for tick in 0..70 {
            let saved = postcard::to_allocvec(&played.snapshot()).unwrap();
            restored.restore(&postcard::from_bytes(&saved).unwrap()).unwrap();
            [&mut played, &mut restored].into_iter().for_each(|simulation| simulation.step(&Default::default()));
            assert_eq!(restored.frame(), played.frame(), "{controller} at tick {tick}");
            crushed += played.frame().events.iter().filter(|event| event.kind == Crushed).count();
        }
        assert!(crushed >= 4, "{controller}: {crushed}");
    }
}
