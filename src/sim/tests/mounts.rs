use super::run::*;
use crate::sim::{BodyId, Command, UseRefusal};

const GALLOP: &str = "{ seconds = 2, walk = [6, 0] }";

fn stable(boxes: &str, script: &str) -> String {
    format!("box = [{FLOOR}, {boxes}]\nmount = [{HORSE}]\nscript = [{script}]\n")
}

#[test]
fn the_first_rider_steers_and_the_whole_chain_moves_as_one() {
    let squire = "npc = [{ name = 'squire', spawn = [3, 0, 0], script = [{ seconds = 0.7 }, { seconds = 0.3, use = true }, { seconds = 2, walk = [-6, 0] }] }]";
    let sword = "item = [{ name = 'sword', size = [0.1, 0.1, 1.5], held_by = 'player', offset = [0, 0, -0.5] }]";
    for case in every_way() {
        let run = run_at(
            case.0,
            case.1,
            [0.0; 3],
            &format!("{}{squire}\n{sword}", stable("", &format!("{GET_ON}, {GALLOP}"))),
        );
        let end = run.end();
        assert_eq!((end.on.as_deref(), end.seat, end.body("squire").unwrap().seat), (Some("horse"), Some(0), Some(1)));
        near(place(end, "horse").x, 1.5 + 12.0, 0.01, case);
        near(end.velocity.x, 6.0, 0.01, case);
        near(place(end, "squire").x - end.feet.x, -0.5, 0.001, case);
        for name in ["player", "squire", "sword"] {
            near(run.wander(1.0, |frame| seen_from(frame, "horse", name)), 0.0, 0.001, (case, name));
        }
    }
}

#[test]
fn a_sword_a_rider_and_a_horse_cross_on_a_turning_ferry() {
    let ferry = deck("path = [[0, -0.1, 0], [9, 2, 3]], speed = 4, spin = 50");
    let chain =
        "character.riding = 'horse'\nitem = [{ name = 'sword', held_by = 'player' }]\nscript = [{ seconds = 4 }]";
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &format!("{chain}\nmount = [{HORSE}]\n{ferry}"));
        for name in ["horse", "player", "sword"] {
            near(run.wander(0.0, |frame| seen_from(frame, "deck", name)), 0.0, 0.003, (case, name));
        }
    }
    let simulation = start(Sweep, [0.0; 3], &format!("{chain}\nmount = [{HORSE}]\n{ferry}"));
    let carriers: Vec<_> = simulation.carriers(simulation.find("sword").unwrap()).map(Some).collect();
    assert_eq!(carriers, ["player", "horse", "deck"].map(|name| simulation.find(name)));
}

#[test]
fn control_passes_down_a_chain_of_mounts() {
    let mounts =
        "mount = [{ name = 'pony', riding = 'ox' }, { name = 'ox', spawn = [0, 0, 0], radius = 1, height = 2 }]";
    let run =
        run(Sweep, [0.0; 3], &format!("character.riding = 'pony'\nbox = [{FLOOR}]\n{mounts}\nscript = [{GALLOP}]"));
    assert!(run.end().feet.abs_diff_eq(Vec3::new(12.0, 2.4, 0.0), 0.001), "{}", run.end().feet);
}

#[test]
fn mounting_and_passing_control_are_two_calls() {
    let mut simulation = start(Sweep, [0.0; 3], &stable("", ""));
    let (horse, forward) = (simulation.find("horse").unwrap(), Command::walking(Vec3::X * 6.0));
    assert_eq!(simulation.mount(BodyId::PLAYER, horse), Ok(0));
    assert_eq!(simulation.mount(horse, BodyId::PLAYER), Err(UseRefusal::Cycle));
    for (passed, x) in [(false, 1.5), (true, 1.6), (false, 1.6)] {
        simulation.pass_control(BodyId::PLAYER, passed).unwrap();
        simulation.step(&forward);
        near(simulation.frame().feet.x, x, 0.001, passed);
    }
    assert_eq!([(); 2].map(|()| simulation.get_off(BodyId::PLAYER)), [Ok(()), Err(UseRefusal::WrongBody)]);
}

#[test]
fn walkers_are_solid_to_each_other_and_push_nobody() {
    for &controller in ControllerKind::ALL {
        let run = run(controller, [0.0; 3], &stable("", "{ seconds = 1, walk = [4, 0] }"));
        near(run.most(|frame| frame.feet.x), 1.5 - 0.6 - 0.3, 0.07, controller);
        near(run.wander(0.0, |frame| place(frame, "horse").with_y(0.0)), 0.0, 0.001, controller);
    }
}

#[test]
fn a_beam_stops_the_rider_and_so_the_mount_which_slides_along_it() {
    let beam = block([6.0, 6.05], [2.0, 5.0], [-50.0, 50.0]);
    for (case, speed) in every_way().flat_map(|way| [6.0, 90.0].map(|speed| (way, speed))) {
        let run = run_at(
            case.0,
            case.1,
            [0.0; 3],
            &stable(&beam, &format!("{GET_ON}, {{ seconds = 2, walk = [{speed}, 1] }}")),
        );
        near(run.most(|frame| frame.feet.x), 5.7, 0.01, (case, speed));
        near(run.end().feet.z, 2.0, 0.1, (case, speed));
    }
}

#[test]
fn a_jump_ends_where_the_rider_meets_the_ceiling() {
    let ceiling = block([-9.0, 9.0], [3.5, 4.0], [-9.0, 9.0]);
    for controller in [Sweep, Rapier] {
        let run = run(controller, [0.0; 3], &stable(&ceiling, &format!("{GET_ON}, {{ seconds = 1.5, jump = true }}")));
        near(run.most(|frame| frame.feet.y), 3.5 - 1.8 - 0.04, 0.043, controller);
        near(run.end().feet.y, 1.2, SKIN, controller);
    }
}

#[test]
fn a_lift_crushes_a_rider_once_and_takes_nobody_through_the_ceiling() {
    let ceiling = block([-9.0, 9.0], [4.0, 4.1], [-9.0, 9.0]);
    let lift = deck("path = [[0, -0.1, 0], [0, 1.2, 0]]");
    let tables = format!(
        "character.riding = 'horse'\nbox = [{ceiling}]\nmount = [{HORSE}]\n{lift}\nscript = [{{ seconds = 2.5 }}]"
    );
    for &controller in ControllerKind::ALL {
        let run = run(controller, [0.0; 3], &tables);
        assert!(run.most(|frame| frame.feet.y) <= 4.0 - 1.8 + 0.003, "{controller}");
        assert_eq!(run.count(Crushed), 1, "{controller}");
        near(seen_from(run.end(), "deck", "horse").y, 0.1, SKIN, controller);
    }
}

#[test]
fn getting_off_takes_the_open_side_and_gives_control_back() {
    let walls = [
        block([0.8, 0.85], [0.0, 4.0], [-9.0, 9.0]),
        block([0.8, 9.0], [0.0, 4.0], [0.7, 0.75]),
        block([0.8, 9.0], [0.0, 4.0], [-0.75, -0.7]),
    ];
    let tables = format!(
        "character.riding = 'horse'\n{}",
        stable(&walls.join(", "), &format!("{USE}, {{ seconds = 1, walk = [1, 0] }}"))
    );
    for &controller in ControllerKind::ALL {
        let run = run(controller, [0.0; 3], &tables);
        assert!(run.end().grounded && run.end().on.is_none(), "{controller}");
        near(run.at(0.5).feet.distance(Vec3::X * 2.5), 0.0, 0.4, controller);
        near(run.end().feet.x - run.at(0.5).feet.x, 1.0, 0.01, controller);
        near(place(run.end(), "horse").x, 1.5, 0.001, controller);
    }
}

#[test]
fn with_walls_or_a_drop_all_round_the_rider_stays_on() {
    let around = [[0.8, 0.85], [2.15, 2.2]].map(|x| block(x, [0.0, 4.0], [-9.0, 9.0])).join(", ");
    let ends = [[-0.75, -0.7], [0.7, 0.75]].map(|z| block([-9.0, 9.0], [0.0, 4.0], z)).join(", ");
    let pillar =
        format!("box = [{}]\nmount = [{HORSE}]\nscript = [{USE}]", block([1.0, 2.0], [-5.0, 0.0], [-0.5, 0.5]));
    for tables in [stable(&format!("{around}, {ends}"), USE), pillar] {
        let run = run(Sweep, [0.0; 3], &format!("character.riding = 'horse'\n{tables}"));
        assert_eq!((run.end().seat, run.count(ExitRefused), run.count(Detached)), (Some(0), 1, 0));
    }
}

#[test]
fn getting_on_is_refused_with_its_reason() {
    let full = "npc = [{ name = 'a', riding = 'horse' }, { name = 'b', riding = 'horse' }]";
    let roof = block([-9.0, 9.0], [2.0, 2.1], [-9.0, 9.0]);
    let cases = [
        (stable("", USE).replace("slots", "locked = true, slots"), UseRefusal::Locked),
        (stable("", USE) + full, UseRefusal::NoFreeSlot),
        (stable(&roof, USE), UseRefusal::NoRoom),
    ];
    for (tables, reason) in cases {
        let run = run(Ray, [0.0; 3], &tables);
        assert_eq!((run.end().seat, run.reason(EntryRefused)), (None, Some(&*reason.to_string())));
    }
}

#[test]
fn use_reaches_a_side_within_one_and_a_half_metres_but_not_through_a_wall() {
    let wall = block([0.5, 0.6], [0.0, 4.0], [-9.0, 9.0]);
    for (x, boxes, seat) in [(-0.55, "", Some(0)), (-0.65, "", None), (0.0, &*wall, None)] {
        assert_eq!(run(Sweep, [x, 0.0, 0.0], &stable(boxes, USE)).end().seat, seat, "from {x}");
    }
}

#[test]
fn a_horse_and_its_rider_that_fall_out_of_the_scene_each_go_home() {
    let run =
        run(Sweep, [0.0; 3], &stable("", &format!("{GET_ON}, {{ seconds = 1, walk = [110, 0] }}, {{ seconds = 4 }}")));
    assert_eq!((run.count(Respawned), run.times(Respawned, "horse").len()), (1, 1));
    assert_eq!((run.end().feet, run.end().seat, place(run.end(), "horse")), (Vec3::ZERO, None, Vec3::X * 1.5));
}

#[test]
fn a_rider_who_bumps_a_ceiling_costs_the_mount_none_of_its_stride() {
    let ceiling = block([-9.0, 90.0], [3.5, 4.0], [-9.0, 9.0]);
    let script = "{ seconds = 1, walk = [8, 0] }, { seconds = 1.5, walk = [8, 0], jump = true }";
    let tables = format!("character.riding = 'horse'\n{}", stable(&ceiling, script));
    let tables = tables.replace("slots", "acceleration = 10, air_control = 0.2, slots");
    for case in every_way().filter(|&(_, controller)| controller != Ray) {
        let run = run_at(case.0, case.1, [0.0; 3], &tables);
        near(run.most(|frame| frame.feet.y), 3.5 - 1.8, 0.003, case);
        near(run.end().feet.x - run.at(1.0).feet.x, 1.5 * 8.0, 0.02, case);
    }
}

#[test]
fn a_rider_gets_off_anywhere_on_a_stair() {
    let tread = |n: u8| block([-3.0 + 0.28 * f32::from(n), 9.0], [-1.0, 0.18 * f32::from(n + 1)], [-9.0, 9.0]);
    let flight = (0..22).map(tread).collect::<Vec<_>>().join(", ");
    for (yaw, x) in [0, 40, 90].into_iter().flat_map(|yaw| [0.0, 0.1, 0.2].map(|x| (yaw, x))) {
        let horse = format!("mount = [{{ name = 'horse', spawn = [{x}, 2.4, 0], yaw = {yaw} }}]");
        let tables = format!("character.riding = 'horse'\nbox = [{flight}]\n{horse}\nscript = [{GET_ON}]");
        let run = run(Sweep, [0.0; 3], &tables);
        assert!(run.end().seat.is_none() && run.end().grounded, "{yaw} {x}");
        // The edges of the treads lie on one line, and the feet are less than a step from it.
        near(run.end().feet.y, 0.18 + (run.end().feet.x + 3.0) * 0.18 / 0.28, 0.18, (yaw, x));
        near(run.wander(0.52, |frame| frame.feet), 0.0, 0.002, (yaw, x));
    }
}
