use super::*;
use crate::controller::ray::Standard;
use crate::level::Setting;

/// With this clock, no frame runs out of time.
const STOPPED_CLOCK: Clock = &|| Duration::ZERO;

/// A floor with a step of 0.5 m at x = 2.
fn game(hz: u32, floor_top: f32) -> Game {
    let scene = format!(
        "character.spawn = [0, 1, 0]
        box = [{{ center = [0, {}, 0], size = [99, 2, 99] }}, {{ center = [22, 0, 0], size = [40, 1, 4] }}]",
        floor_top - 1.0
    );
    let method: Arc<dyn Method> = Arc::new(Standard);
    Game::new(Level::from_toml("step", &scene).unwrap(), TickRate::new(hz).unwrap(), &method).unwrap()
}

/// Runs frames of one tick each, at 64 Hz.
fn hold(game: &mut Game, ticks: u32, walk: Vec3) {
    (0..ticks).for_each(|_| game.advance(1.0 / 64.0, Command::walking(walk), STOPPED_CLOCK));
}

/// Lets go of the keys, and waits until the cursor has arrived and playing has stopped.
fn settle(game: &mut Game) {
    hold(game, 1, Vec3::ZERO);
    while !game.paused || game.target.is_some() {
        hold(game, 1, Vec3::ZERO);
    }
}

fn stopped_at_the_step() -> Game {
    let mut game = game(64, 0.0);
    hold(&mut game, 64, Vec3::X * 4.0);
    game.toggle_pause();
    settle(&mut game);
    game
}

#[test]
fn the_figure_moves_evenly_between_slow_ticks() {
    let mut game = game(10, 0.0);
    let mut drawn = || {
        hold(&mut game, 1, Vec3::NEG_X * 4.0);
        game.render_state().feet.x
    };
    let places: Vec<f32> = (0..64).map(|_| drawn()).skip(10).collect();
    assert!(places.windows(2).all(|pair| (pair[0] - pair[1] - 4.0 / 64.0).abs() < 1e-4), "{places:?}");
}

#[test]
fn a_stall_is_not_caught_up_on() {
    let mut game = game(100, 0.0);
    game.advance(60.0, Command::default(), STOPPED_CLOCK);
    assert!(game.latest.time <= f64::from(LONGEST_FRAME));
}

#[test]
fn ticks_that_overrun_the_frames_budget_are_dropped() {
    let (mut game, now) = (game(64, 0.0), std::cell::Cell::new(Duration::ZERO));
    game.advance(0.25, Command::default(), &|| now.replace(now.get() + TICK_BUDGET / 4));
    assert_eq!(game.timeline.end(), 4);
    hold(&mut game, 1, Vec3::ZERO);
    assert_eq!(game.timeline.end(), 5);
}

#[test]
fn a_press_between_ticks_counts_once() {
    let mut game = game(10, 0.0);
    game.advance(0.01, Command { respawn: true, ..Command::default() }, STOPPED_CLOCK);
    (0..2).for_each(|_| game.advance(0.1, Command::default(), STOPPED_CLOCK));
    assert_eq!(game.take_frames().iter().map(|frame| frame.events.len()).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn a_reload_keeps_the_place_and_the_settings_and_finds_the_new_ground() {
    let mut earlier = game(64, 0.0);
    earlier.change(Change::Set(Setting::StepHeight, 0.1));
    hold(&mut earlier, 16, Vec3::NEG_X * 4.0);
    let mut later = game(64, 0.5);
    later.continue_from(&earlier);
    assert_eq!((later.latest.feet, later.latest.yaw), (Vec3::new(-1.0, 0.5, 0.0), 90.0));
    assert_eq!(later.setting(Setting::StepHeight), 0.1);
}

#[test]
fn a_key_that_is_held_into_a_pause_does_not_end_it() {
    let mut game = game(64, 0.0);
    hold(&mut game, 8, Vec3::X);
    game.toggle_pause();
    hold(&mut game, 8, Vec3::X);
    assert_eq!((game.paused, game.timeline.end()), (true, 8));
}

#[test]
fn stepping_goes_one_tick_either_way_and_past_the_end() {
    let mut game = stopped_at_the_step();
    game.seek(63);
    for wanted in [64, 65, 66] {
        settle(&mut game);
        game.step_forward();
        settle(&mut game);
        assert_eq!(game.latest.tick, wanted);
    }
}

#[test]
fn walking_from_an_earlier_tick_replaces_what_came_after() {
    let mut game = stopped_at_the_step();
    game.seek(16);
    settle(&mut game);
    hold(&mut game, 16, Vec3::Z * 4.0);
    assert_eq!((game.latest.feet, game.timeline.end(), game.take_unchanged()), (Vec3::new(1.0, 0.0, 1.0), 32, 16));
}

#[test]
fn a_what_if_replays_the_same_keys_and_can_be_undone() {
    let mut game = stopped_at_the_step();
    let stopped = game.latest.clone();
    game.change(Change::Set(Setting::StepHeight, 0.6));
    settle(&mut game);
    assert_eq!(game.latest.feet, Vec3::new(4.0, 0.5, 0.0));
    assert_eq!(game.what_if.as_ref().unwrap().old.at(64.0), Some(stopped.feet));

    game.undo_what_if();
    settle(&mut game);
    assert_eq!((&game.latest, game.setting(Setting::StepHeight)), (&stopped, 0.35));
}

#[test]
fn a_what_if_at_another_rate_holds_the_keys_for_the_same_time() {
    for hz in [16, 256] {
        let mut game = game(64, 0.0);
        hold(&mut game, 64, Vec3::NEG_X * 4.0);
        game.toggle_pause();
        game.change(Change::Rate(hz));
        settle(&mut game);
        assert_eq!((game.latest.tick, game.latest.feet), (hz.into(), Vec3::NEG_X * 4.0));
        assert_eq!(game.what_if.unwrap().old.at(hz.into()), Some(Vec3::NEG_X * 4.0));
    }
}

#[test]
fn a_key_that_does_not_move_leaves_the_past_alone() {
    let mut game = stopped_at_the_step();
    game.seek(16);
    game.advance(0.1, Command { r#use: true, jump: true, ..Command::default() }, STOPPED_CLOCK);
    assert_eq!((game.paused, game.timeline.end()), (true, 64));
}

#[test]
fn in_a_race_the_ray_controller_sticks_where_the_others_slide() {
    let mut game = game(64, 0.0);
    game.toggle_race(ControllerKind::ALL);
    hold(&mut game, 128, Vec3::new(4.0, 0.0, 0.5));
    let racers = &game.race.as_ref().unwrap().racers;
    let slid: Vec<bool> = racers.iter().map(|racer| racer.trail.at(128.0).unwrap().z > 0.9).collect();
    assert_eq!(slid, [false, true, true]);
}

#[test]
fn a_recording_that_this_build_plays_differently_is_shown_as_it_was_made() {
    let mut game = game(64, 0.0);
    let recorded = Trail { is_recording: true, ..Trail::new("recorded", 0, vec![Vec3::ZERO, Vec3::ONE]) };
    game.load(vec![Command::default()], recorded, 1);
    settle(&mut game);
    assert_eq!((game.render_state().feet, game.latest.feet), (Vec3::ONE, Vec3::ZERO));

    game.change(Change::Controller(crate::level::ControllerKind::Sweep));
    settle(&mut game);
    assert_ne!(game.render_state().feet, Vec3::ONE);
    game.undo_what_if();
    settle(&mut game);
    assert_eq!(game.render_state().feet, Vec3::ONE);
}

#[test]
fn a_hosts_recording_follows_its_players_and_the_keys_cannot_change_it() {
    use crate::sim::record::PlayersTick;
    use crate::sim::{Admin, Input};

    let mut game = game(64, 0.0);
    let red = game.simulation().clone().without_first_player().join("red").unwrap();
    let mut ticks = vec![PlayersTick { admin: Vec::new(), inputs: vec![(red, Input::walking(Vec3::NEG_Z))] }; 65];
    ticks[1].admin = ["red", "blue"].map(|name| Admin::Join(name.into())).into();
    game.spectate(ticks);
    assert_eq!(game.render_state().latest.subject, None);

    hold(&mut game, 100, Vec3::Z);
    game.change(Change::Controller(crate::level::ControllerKind::Sweep));
    game.step_forward();
    hold(&mut game, 2, Vec3::Z);
    assert_eq!((game.timeline.cursor(), game.timeline.end(), game.paused), (64, 64, true));
    assert_eq!(game.render_state().latest.velocity, Vec3::NEG_Z);
    assert_eq!(game.follow_next().as_deref(), Some("blue"));
    assert_eq!(game.render_state().latest.velocity, Vec3::ZERO);
    assert_eq!(game.follow_next().as_deref(), Some("red"));
}
