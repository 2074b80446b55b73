use super::run::*;

#[test]
fn a_rider_keeps_its_place_through_reversals_and_corners() {
    let paths = ["path = [[0, 0, 0], [0, -5, 0]], speed = 12", "path = [[0, 0, 0], [4, 0, 0], [4, 2, 4]], speed = 5"];
    for (case, path) in every_way().flat_map(|way| paths.map(|path| (way, path))) {
        let run = run_at(case.0, case.1, [0.0, 0.1, 0.0], &format!("{}\n{}", deck(path), wait(4.0)));
        near(run.wander(0.0, |frame| seen_from(frame, "deck", "player")), 0.0, 0.002, (case, path));
        assert!(run.iter().all(|frame| frame.grounded && frame.on.as_deref() == Some("deck")), "{case:?} {path}");
        assert_eq!((run.times(Attached, "player"), run.count(Detached)), (vec![0.0], 0), "{case:?} {path}");
    }
}

#[test]
fn a_platform_goes_back_and_forth_and_rests_at_its_ends() {
    let run =
        run(Ray, [0.0; 3], &format!("{}\n{}", deck("path = [[0, 0, 0], [4, 0, 0]], speed = 2, pause = 1"), wait(7.0)));
    let places = [1.0, 2.5, 4.0, 5.5, 7.0].map(|seconds| place(run.at(seconds), "deck").x);
    assert_eq!(places, [2.0, 4.0, 2.0, 0.0, 2.0]);
}

#[test]
fn a_turntable_carries_and_turns_its_rider() {
    for case in every_way() {
        let run = run_at(case.0, case.1, [2.0, 0.1, 0.0], &format!("{}\n{}", deck("spin = 90"), wait(5.0)));
        near(run.wander(0.0, |frame| seen_from(frame, "deck", "player")), 0.0, 0.003, case);
        near(run.end().feet.z, -2.0, 0.003, case);
        near(run.end().yaw, 90.0, 0.05, case);
    }
}

#[test]
fn a_mesh_carries_like_a_box() {
    let ferry = "platform = [{ name = 'deck', mesh = 'ferry.obj', path = [[0, 0.25, 0], [9, 3, 0]], spin = 20 }]";
    for &controller in ControllerKind::ALL {
        let run = run(controller, [1.0, 0.0, 1.0], &format!("{ferry}\n{}", wait(2.0)));
        near(run.wander(0.0, |frame| seen_from(frame, "deck", "player")), 0.0, 0.002, controller);
    }
}

#[test]
fn a_moving_wall_pushes_and_then_crushes_against_a_fixed_one() {
    let wall = "platform = [{ name = 'wall', size = [0.4, 3, 6], path = [[-2, 1.5, 0], [20, 1.5, 0]], speed = 4 }]";
    let tables = format!("box = [{FLOOR}, {}]\n{wall}\n{}", block([5.0, 5.1], [0.0, 3.0], [-9.0, 9.0]), wait(1.7));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &tables);
        near(seen_from(run.at(1.0), "wall", "player").x, 0.5, SKIN, case);
        assert!(run.most(|frame| frame.feet.x) <= 4.702, "{case:?} was pushed into the fixed wall");
        assert_eq!(run.count(Crushed), 1, "{case:?}");
    }
}

#[test]
fn a_crushed_walker_is_told_once_stays_and_walks_on_when_there_is_room() {
    let script =
        "script = [{ seconds = 2 }, { seconds = 1, walk = [1, 0] }, { seconds = 2 }, { seconds = 1, walk = [1, 0] }]";
    let tables = format!("box = [{FLOOR}]\n{}\n{script}", deck("path = [[0, 3, 0], [0, 0.2, 0]]"));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &tables);
        let [time] = run.times(Crushed, "player")[..] else { panic!("{case:?}: {:?}", run.times(Crushed, "player")) };
        near(time as f32, 3.0 - 0.1 - 1.8, 0.11, case);
        near(run.at(5.0).feet.length(), 0.0, SKIN, case);
        near(run.end().feet.x, 1.0, 0.01, case);
    }
}

#[test]
fn a_lift_never_takes_its_rider_through_the_ceiling() {
    let ceiling = block([-9.0, 9.0], [3.0, 3.1], [-9.0, 9.0]);
    let tables = format!("box = [{ceiling}]\n{}\n{}", deck("path = [[0, 0, 0], [0, 2, 0]]"), wait(3.9));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0, 0.1, 0.0], &tables);
        assert!(run.most(|frame| frame.feet.y) <= 3.0 - 1.8 + 0.003, "{case:?}: {}", run.most(|frame| frame.feet.y));
        assert_eq!(run.count(Crushed), 1, "{case:?}");
        near(seen_from(run.end(), "deck", "player").y, 0.1, SKIN, case);
    }
}

#[test]
fn a_wall_scrapes_a_rider_along_the_deck() {
    let wall = block([1.0, 1.1], [0.2, 3.0], [-9.0, 9.0]);
    let tables = format!("box = [{wall}]\n{}\n{}", deck("path = [[0, 0, 0], [9, 0, 0]]"), wait(2.0));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0, 0.1, 0.0], &tables);
        near(run.end().feet.x, 0.7, SKIN, case);
        assert_eq!(run.count(Crushed), 0, "{case:?}");
    }
}

#[test]
fn crossing_a_deck_tells_only_of_the_start_and_the_end() {
    let banks = [[-9.0, -3.0], [3.0, 9.0]].map(|x| block(x, [-1.0, 0.1], [-9.0, 9.0])).join(", ");
    let deck = deck("path = [[0, 0, -1], [0, 0, 1]], speed = 0.5");
    for &controller in ControllerKind::ALL {
        let run = run(
            controller,
            [-5.0, 0.1, 0.0],
            &format!("box = [{banks}]\n{deck}\nscript = [{{ seconds = 2.5, walk = [4, 0] }}]"),
        );
        assert_eq!((run.count(Attached), run.count(Detached)), (1, 1), "{controller}");
        assert_eq!((run.at(1.25).on.as_deref(), run.end().on.as_deref()), (Some("deck"), None), "{controller}");
    }
}

#[test]
fn both_sides_must_agree() {
    for &controller in ControllerKind::ALL {
        for (offers, accepts, x) in [(true, true, 2.0), (false, true, 0.0), (true, false, 0.0)] {
            let deck = deck(&format!("path = [[0, 0, 0], [9, 0, 0]], offers_reference = {offers}"));
            let run = run(
                controller,
                [0.0, 0.1, 0.0],
                &format!("character.accepts_reference = {accepts}\n{deck}\n{}", wait(2.0)),
            );
            near(run.end().feet.distance(Vec3::new(x, 0.1, 0.0)), 0.0, SKIN, (controller, offers, accepts));
            assert_eq!(run.end().on.is_some(), offers && accepts);
        }
    }
}

#[test]
fn leaving_a_platform_keeps_its_velocity() {
    let script = "script = [{ seconds = 0.5 }, { seconds = 1.5, jump = true }]";
    for controller in [Sweep, Rapier] {
        let run = run(
            controller,
            [0.0, 0.1, 0.0],
            &format!("{}\n{script}", deck("path = [[0, 0, 0], [40, 30, 0]], speed = 5")),
        );
        near(run.at(1.0).velocity.x, 4.0, 0.01, controller);
        near(run.most(|frame| seen_from(frame, "deck", "player").y), 0.1 + 5.0 * 5.0 / (2.0 * 9.81), 0.06, controller);
        near(seen_from(run.end(), "deck", "player").x, 0.0, 0.1, controller);
        assert_eq!((run.count(Detached), run.count(Attached)), (1, 2), "{controller}");
    }
}

#[test]
fn a_platform_that_blinks_lets_go_of_its_riders() {
    let tables = format!("box = [{FLOOR}]\n{}\n{}", deck("path = [[0, 3, 0]], blink = [1, 1]"), wait(2.5));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0, 3.1, 0.0], &tables);
        assert_eq!(run.times(Detached, "player"), [1.0], "{case:?}");
        assert_eq!([0.5, 1.5, 2.0].map(|seconds| run.at(seconds).body("deck").unwrap().visible), [true, false, true]);
        // The ray controller has no gravity, so it waits for the deck to come back.
        near(run.end().feet.y, if case.1 == Ray { 3.1 } else { 0.0 }, SKIN, case);
    }
}

#[test]
fn a_crowd_that_stands_shoulder_to_shoulder_is_carried_as_it_stands() {
    let crowd =
        [-2, -1, 1, 2].map(|n| format!("{{ name = 'n{n}', spawn = [{}, 0.1, 0] }}", n as f32 * 0.63)).join(", ");
    let tables = format!("npc = [{crowd}]\n{}\n{}", deck("path = [[0, 0, 0], [6, 0, 0]], speed = 6"), wait(2.0));
    for &controller in ControllerKind::ALL {
        let run = run(controller, [0.0, 0.1, 0.0], &tables);
        for name in ["n-2", "n-1", "player", "n1", "n2"] {
            near(run.wander(0.0, |frame| seen_from(frame, "deck", name)), 0.0, 0.002, (controller, name));
        }
    }
}

#[test]
fn a_walker_is_not_lost_at_the_bottom_of_a_deep_shaft() {
    let run =
        run(Sweep, [0.0, 0.1, 0.0], &format!("{}\n{}", deck("path = [[0, 0, 0], [0, -80, 0]], speed = 40"), wait(2.0)));
    assert_eq!(run.count(Respawned), 0);
    near(run.end().feet.y, -79.9, 0.01, "the feet");
}

#[test]
fn a_lift_that_rises_out_of_the_floor_takes_a_walker_up_and_leaves_it_there_again() {
    let tables = format!("box = [{FLOOR}]\n{}\n{}", deck("path = [[0, -1, 0], [0, 2, 0]], speed = 2"), wait(3.0));
    for case in every_way() {
        let run = run_at(case.0, case.1, [0.0; 3], &tables);
        near(run.at(1.5).feet.y, 2.1, SKIN, case);
        near(run.end().feet.y, 0.0, SKIN, case);
        assert_eq!((run.count(Attached), run.count(Detached), run.count(Crushed)), (1, 1, 0), "{case:?}");
    }
}

#[test]
fn a_lift_that_passes_through_a_crushed_walker_starts_and_ends_no_reference() {
    let lift = deck("path = [[0, 0, 0], [0, 2.4, 0]], speed = 2");
    let tables = format!("box = [{}]\n{lift}\n{}", block([-5.0, 5.0], [3.0, 3.2], [-5.0, 5.0]), wait(2.3));
    let run = run(Ray, [0.0, 0.1, 0.0], &tables);
    assert_eq!((run.count(Crushed), run.count(Detached), run.end().on.as_deref()), (1, 0, Some("deck")));
}

#[test]
fn a_walker_with_a_controller_of_its_own_keeps_it_through_the_players_changes() {
    let tables = format!("box = [{FLOOR}]\nnpc = [{{ name = 'a', spawn = [3, 0, 0], controller = 'sweep' }}]");
    let mut simulation =
        crate::sim::Simulation::new(&crate::level::Level::from_toml("pair", &tables).unwrap(), Default::default())
            .unwrap();
    [ControllerKind::Sweep, ControllerKind::Rapier, Ray].into_iter().for_each(|kind| simulation.set_controller(kind));
    assert_eq!(simulation.walkers.of_scene()[1].motor.kind, ControllerKind::Sweep);
}
