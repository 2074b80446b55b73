use super::rig::*;
use crate::net::Techniques;
use crate::sim::Mode;

fn alone(level: &Level, conditions: Conditions, seconds: f64, keys: fn(u64) -> Input) -> Game {
    let mut game = Game::new(level, 1);
    game.join("ann", conditions, keys);
    game.run(seconds);
    game
}

#[test]
fn a_player_alone_is_never_corrected_on_the_ground_or_on_a_platform() {
    for &controller in ControllerKind::ALL {
        for ground in [FLOOR, FERRY] {
            let game = alone(&level_on(controller, &[ground]), line(150, 20, 0.0), 5.0, zigzag);
            assert_eq!(exact_share(&game.misses(0, "ann")), 1.0, "{controller} {ground}");
            assert_eq!(game.players[0].client.statistics().corrections, 0, "{controller} {ground}");
        }
    }
}

#[test]
fn a_script_starts_on_the_tick_on_which_its_player_appears_however_late_that_is() {
    let mut game = Game::new(&level(&[FLOOR, &places([("ann", Vec3::ZERO)])]), 0);
    game.run(2.0);
    game.join("ann", line(300, 0, 0.0), |tick| Input::walking(Vec3::X * if tick < 60 { 4.0 } else { 0.0 }));
    game.run(4.0);
    let first = game.played.iter().find_map(|tick| tick.frame.body("ann")).unwrap();
    assert_eq!(first.velocity.x, 4.0);
    assert!((game.last().body("ann").unwrap().position.x - 4.0).abs() < 1e-4);
    let ticks: Vec<u64> = game.players[0].frames.iter().map(|frame| frame.tick).collect();
    assert!(ticks.windows(2).all(|pair| pair[1] == pair[0] + 1) && ticks.len() > 100, "{ticks:?}");
}

#[test]
fn prediction_holds_on_the_worst_line_with_any_clock_and_tick_rate() {
    for (hz, clock_rate) in [(60, 1.0), (60, 0.98), (60, 1.02), (10, 1.0), (240, 1.0)] {
        let options = HostOptions { rate: TickRate::new(hz).unwrap(), wait_for: 1, ..HostOptions::default() };
        let mut game = Game::with(&level(&[FLOOR]), options);
        game.join("ann", line(400, 60, 0.2), zigzag);
        game.players[0].clock_rate = clock_rate;
        game.run(20.0);
        let (share, statistics) = (exact_share(&game.misses(0, "ann")), game.players[0].client.statistics());
        assert!(share > 0.95, "{hz} Hz, clock {clock_rate}: {share}");
        // It is ahead of the newest state by a round trip and a margin, and no further.
        let lead = statistics.ticks_ahead as f32 / hz as f32;
        assert!((0.4..0.9).contains(&lead), "{hz} Hz, clock {clock_rate}: {lead} s ahead");
    }
}

#[test]
fn the_lead_follows_the_lag_up_and_down() {
    let mut game = alone(&level(&[FLOOR]), line(0, 0, 0.0), 2.0, zigzag);
    for (lag, lead) in [(400, 26..=34), (0, 2..=8)] {
        game.players[0].client.conditions = line(lag, 0, 0.0);
        game.run(6.0);
        let ticks_ahead = game.players[0].client.statistics().ticks_ahead;
        assert!(lead.contains(&ticks_ahead), "{lag} ms: {ticks_ahead}");
        let misses = game.misses(0, "ann");
        assert_eq!(exact_share(&misses[misses.len() - 120..]), 1.0, "{lag} ms");
    }
}

#[test]
fn a_player_who_is_cut_off_walks_on_and_is_put_right_without_a_jump_in_the_picture() {
    let mut game = alone(&level(&[FLOOR]), line(150, 0, 0.0), 2.0, zigzag);
    let drawn = |game: &Game| {
        let picture = game.players[0].client.picture().unwrap();
        picture.previous.feet.lerp(picture.latest.feet, picture.fraction) + picture.easing
    };
    let (mut last, mut longest_step) = (drawn(&game), 0.0_f32);
    for step in 0..1000 {
        game.players[0].client.conditions.loss = if step < 175 { 1.0 } else { 0.0 };
        game.step();
        longest_step = longest_step.max(std::mem::replace(&mut last, drawn(&game)).distance(last));
    }
    let misses = game.misses(0, "ann");
    assert!(misses.iter().any(|&miss| miss > 0.5));
    assert_eq!(exact_share(&misses[misses.len() - 120..]), 1.0);
    assert!(longest_step < 0.15, "{longest_step}");
}

#[test]
fn a_press_that_comes_a_little_late_still_counts() {
    let mut game = alone(&level(&[FLOOR]), line(0, 0, 0.0), 1.0, |tick| Input { fire: tick == 60, ..idle(tick) });
    game.players[0].client.conditions = line(300, 0, 0.0);
    game.run(2.0);
    let fired = game.played.iter().find(|tick| tick.inputs.iter().any(|(_, input)| input.fire)).unwrap();
    assert!(fired.frame.tick > 61 && game.count(EventKind::Fired, "ann") == 1, "{}", fired.frame.tick);
}

#[test]
fn another_player_is_drawn_on_its_own_path_a_little_in_the_past() {
    let mut game = Game::new(&level(&[FLOOR, &places([("ann", Vec3::Z * 9.0), ("bob", Vec3::ZERO)])]), 2);
    game.join("ann", usual_line(), idle);
    game.join("bob", line(0, 0, 0.0), |_| Input { crouch: true, ..Input::walking(Vec3::X * 3.0) });
    game.run(8.0);
    let frames = &game.players[0].frames[180..400];
    for pair in frames.windows(2) {
        let [before, bob] = [0, 1].map(|index| pair[index].body("bob").unwrap());
        let behind = (game.truth(pair[1].tick, "bob").unwrap().position.x - bob.position.x) / 3.0;
        assert!((0.2..0.45).contains(&behind), "{behind} s");
        assert!(bob.position.x >= before.position.x);
        assert!(
            bob.crouched && bob.grounded && (bob.yaw + 90.0).abs() < 0.1 && (bob.velocity.x - 3.0).abs() < 1e-5,
            "{bob:?}"
        );
    }
    let is_smooth = |pair: &&[Frame]| {
        (pair[1].body("bob").unwrap().position.x - pair[0].body("bob").unwrap().position.x - 0.05).abs() < 0.005
    };
    assert!(frames.windows(2).filter(is_smooth).count() > 210);
}

/// Ann walks along X from tick 60 on, beside bob. Returns her frames.
fn with_techniques(change: fn(&mut Techniques)) -> Vec<Frame> {
    let mut game = Game::new(&level(&[FLOOR, &places([("ann", Vec3::ZERO), ("bob", Vec3::Z * 5.0)])]), 2);
    game.join("ann", line(200, 0, 0.0), |tick| Input::walking(Vec3::X * if tick >= 60 { 3.0 } else { 0.0 }));
    game.join("bob", line(0, 0, 0.0), |_| Input::walking(Vec3::X * 3.0));
    change(&mut game.players[0].client.techniques);
    game.run(4.5);
    game.players.swap_remove(0).frames
}

#[test]
fn each_technique_has_the_effect_that_its_switch_promises() {
    let starts = |frames: &[Frame]| frames.iter().find(|frame| frame.feet.x > 0.01).unwrap().tick;
    let steps = |frames: &[Frame], x: fn(&Frame) -> f32| -> Vec<f32> {
        frames[100..].windows(2).map(|pair| x(&pair[1]) - x(&pair[0])).collect()
    };
    let (own, bob) = (|frame: &Frame| frame.feet.x, |frame: &Frame| frame.body("bob").unwrap().position.x);
    let is_even = |steps: Vec<f32>| steps.iter().all(|step| (step - 0.05).abs() < 0.01);

    let all = with_techniques(|_| {});
    assert!(starts(&all) == 61 && is_even(steps(&all, own)) && is_even(steps(&all, bob)));
    assert!(starts(&with_techniques(|it| it.prediction = false)) > 61 + 12);
    assert!(steps(&with_techniques(|it| it.interpolation = false), bob).contains(&0.0));
    let pulled_back = with_techniques(|it| it.reconciliation = false);
    assert!(pulled_back[150].feet.x < all[150].feet.x - 0.5);
}

#[test]
fn each_player_picks_a_controller_and_is_soon_predicted_on_it() {
    let mut game = Game::new(&level_on(ControllerKind::Ray, &[FLOOR, &places([("bob", Vec3::X * 50.0)])]), 2);
    game.join("ann", usual_line(), zigzag);
    game.join("bob", usual_line(), zigzag);
    game.run(2.0);
    game.players[0].client.controller = Some(ControllerKind::Sweep);
    game.run(4.0);
    let simulation = game.host.simulation();
    let controllers = ["ann", "bob"].map(|name| simulation.controller_of(simulation.find(name).unwrap()).unwrap());
    assert_eq!(controllers, [ControllerKind::Sweep, ControllerKind::Ray]);
    let misses = game.misses(0, "ann");
    assert_eq!(exact_share(&misses[misses.len() - 120..]), 1.0);
    assert!(count(&game.players[0].frames, EventKind::Jumped, "ann") > 0);
}

#[test]
fn a_player_who_dashes_climbs_and_dives_is_never_corrected() {
    let tables = [
        "player = [{ name = 'ann', dash_speed = 10 }]",
        FLOOR,
        "volume = [{ kind = 'ladder', center = [0, 2, 0], size = [40, 4, 40] },
            { kind = 'water', center = [0, 5, 0], size = [40, 4, 40] }]",
    ];
    let keys =
        |tick| Input { dash: tick == 5, rise: if (30..200).contains(&tick) { 0.9 } else { -0.3 }, ..zigzag(tick) };
    let game = alone(&level_on(ControllerKind::Sweep, &tables), line(150, 20, 0.0), 5.0, keys);
    for mode in [Mode::Dash, Mode::Ladder, Mode::Swim] {
        assert!(game.players[0].frames.iter().any(|frame| frame.mode == mode), "{mode:?}");
    }
    assert_eq!(exact_share(&game.misses(0, "ann")), 1.0);
    assert_eq!(game.players[0].client.statistics().corrections, 0);
}
