use super::rig::*;

#[test]
fn a_stranger_stands_still_on_the_ferry_and_lands_where_it_jumped() {
    let mut game = Game::new(&level(&[FERRY, &places([("ann", Vec3::ZERO), ("bob", Vec3::X * 0.9)])]), 2);
    game.join("ann", line(400, 60, 0.2), idle);
    game.join("bob", usual_line(), |tick| Input { jump: tick == 300, jump_held: true, ..idle(tick) });
    game.run(10.0);
    let frames = &game.players[0].frames;
    assert!(wander(frames[60..300].iter().map(|frame| seen_from(frame, "ferry", Some("bob")))) < 0.002);
    // In the air it flies straight, while the ferry turns under it.
    let in_the_air = frames[300..400].iter().map(|frame| seen_from(frame, "ferry", Some("bob")));
    assert!(wander(in_the_air.clone().map(|place| place.with_y(0.0))) < 0.1 && wander(in_the_air) > 1.0);
    assert!(exact_share(&game.misses(0, "ann")) > 0.95);
}

#[test]
fn two_ride_the_horse_on_the_ferry_and_its_rider_predicts_it() {
    let players = places([("ann", Vec3::ZERO), ("bob", Vec3::X * 3.0)]);
    let mut game = Game::new(&level(&[FERRY, HORSE, &players]), 2);
    game.join("ann", usual_line(), |tick| if tick < 150 { pressing_use(tick == 30) } else { zigzag(tick) });
    game.join("bob", usual_line(), |tick| pressing_use(tick == 60 || tick == 420));
    game.run(10.0);
    assert_eq!(["ann", "bob"].map(|name| game.truth(400, name).unwrap().seat), [Some(0), Some(1)]);
    assert_eq!(exact_share(&game.misses(0, "ann")[120..410]), 1.0);
    for (player, other) in game.players.iter().zip(["bob", "ann"]) {
        let frames = &player.frames[120..410];
        assert!(wander(frames.iter().map(|frame| seen_from(frame, "horse", None))) < 0.002);
        assert!(wander(frames.iter().map(|frame| seen_from(frame, "horse", Some(other)))) < 0.002);
        assert!(wander(frames.iter().map(|frame| seen_from(frame, "ferry", Some("horse")))) > 1.0);
    }
    let ends =
        [game.players[0].frames.last().unwrap().body("bob").unwrap().seat, game.players[1].frames.last().unwrap().seat];
    assert_eq!(ends, [None; 2]);
}

#[test]
fn eight_ride_the_bus_and_fire_and_nobody_shakes() {
    let name = |role: usize| format!("rider {role}");
    let mut game = Game::new(&level(&[FLOOR, &bus(), &places((0..8).map(|role| (name(role), door(role))))]), 8);
    for role in 0..8 {
        let drive = |tick| if tick > 120 { [1.0, 0.4] } else { [0.0; 2] };
        game.join(&name(role), usual_line(), move |tick| Input {
            drive: drive(tick),
            fire: tick > 120 && tick % 60 == role as u64,
            aim: Some(Vec3::Y),
            ..pressing_use(tick == 60)
        });
    }
    game.run(8.0);
    assert_eq!(exact_share(&game.misses(0, &name(0))[120..]), 1.0);
    assert!(game.last().body("bus").unwrap().velocity.length() > 5.0);
    for (role, player) in game.players.iter().enumerate() {
        let (frames, other) = (&player.frames[120..], name((role + 1) % 8));
        assert!(frames.iter().all(|frame| frame.seat == Some(role)));
        assert!(wander(frames.iter().map(|frame| seen_from(frame, "bus", None))) < 0.002, "{role}");
        assert!(wander(frames.iter().map(|frame| seen_from(frame, "bus", Some(&other)))) < 0.002, "{role}");
        assert!(frames.last().unwrap().bodies.iter().any(|body| body.name.starts_with("rider 7/shot")), "{role}");
        assert_eq!(game.count(EventKind::Fired, &name(role)) > 0, role > 0);
        assert!(player.client.statistics().bytes_received < 8 * 12_000, "{role}: {:?}", player.client.statistics());
    }
}

#[test]
fn of_two_who_ask_for_one_seat_the_nearer_sits_and_the_other_is_told_why_not() {
    for (near, far) in [("ann", "bob"), ("bob", "ann")] {
        let players = places([(near, door(0) + Vec3::Z * 0.35), (far, door(0) - Vec3::Z * 0.35)]);
        let mut game = Game::new(&level(&[FLOOR, &bus(), &players]), 2);
        for name in ["ann", "bob"] {
            game.join(name, line(150, 0, 0.0), |tick| pressing_use(tick == 60));
        }
        game.run(3.0);
        for (player, name) in game.players.iter().zip(["ann", "bob"]) {
            assert_eq!(player.frames.last().unwrap().seat, (name == near).then_some(0));
            let refusals = player.frames.iter().flat_map(|frame| &frame.events).filter(|event| event.refusal.is_some());
            let refusals: Vec<_> = refusals.map(|event| (&*event.who, event.detail.as_deref().unwrap())).collect();
            assert_eq!(refusals, [(far, "that seat is taken")]);
        }
    }
}

#[test]
fn a_late_player_has_the_table_of_passengers_and_a_silent_driver_gives_up_seat_and_item() {
    let sword = "item = [{ name = 'sword', position = [-2.9, 0.05, -4] }]";
    let mut game = Game::new(&level(&[FLOOR, &bus(), sword, &places([("ann", door(0) - Vec3::Z * 2.0)])]), 1);
    game.join("ann", usual_line(), |tick| match tick {
        60..90 => Input::walking(Vec3::Z * 4.0),
        _ => Input { drive: [0.3, 0.0], ..pressing_use(tick == 30 || tick == 120) },
    });
    game.run(4.0);
    game.join("bob", usual_line(), idle);
    game.run(2.0);
    let seen = game.players[1].client.picture().unwrap().simulation;
    let bus = seen.find("bus").unwrap();
    assert_eq!(seen.passengers(bus).unwrap().roles[0].as_deref(), Some("ann"));
    assert_eq!(seen.frame().body("sword").unwrap().on.as_deref(), Some("ann"));

    game.players[0].clock_rate = 0.0;
    game.run(4.8);
    assert!(game.last().body("ann").is_some());
    game.run(1.2);
    for frame in [game.last(), game.players[1].frames.last().unwrap()] {
        assert!(frame.body("ann").is_none() && frame.body("sword").unwrap().on.is_none());
        assert!(frame.body("bus").unwrap().velocity.length() < 0.05);
    }
    assert_eq!(count(&game.players[1].frames, EventKind::Quit, "ann"), 1);
    game.players[0].clock_rate = 1.0;
    game.run(1.0);
    assert_eq!(game.players[0].error, Some(JoinError::Dropped));
}

#[test]
fn the_host_settles_hits_and_scores_and_a_sentry_fires_at_any_player() {
    let target = "critter = [{ name = 'target', position = [0, 1.7, -5], fixed = true, score = 7 }]";
    let archer = "npc = [{ name = 'archer', spawn = [20, 0, 0], weapon = { every = 1, range = 5, speed = 5, targets = \
                  ['player'], homing = 'player' } }]";
    let mut game =
        Game::new(&level(&[FLOOR, target, archer, &places([("ann", Vec3::ZERO), ("bob", Vec3::X * 17.0)])]), 2);
    game.join("ann", usual_line(), |tick| Input { fire: tick == 30, ..idle(tick) });
    game.join("bob", usual_line(), idle);
    game.run(3.2);
    assert!(game.count(EventKind::Hit, "bob") > 0 && game.count(EventKind::Attached, "archer/shot#1") == 1);
    for player in &game.players {
        let picture = player.client.picture().unwrap();
        assert!(picture.simulation.score() == 7 && picture.latest.body("target").is_none());
        assert_eq!(count(&player.frames, EventKind::Died, "target"), 1);
    }
    assert!(game.players[1].frames.iter().any(|frame| frame.health == 2));
}

#[test]
fn a_ball_on_a_lift_is_drawn_on_the_lift() {
    let lift = "platform = [{ name = 'lift', size = [4, 0.2, 4], path = [[0, 1, 0], [0, 40, 0]], speed = 3 }]";
    let ball = "critter = [{ name = 'ball', position = [0, 1.35, 0], bounce = 0 }]";
    let mut game = Game::new(&level(&[FLOOR, lift, ball]), 1);
    game.join("ann", usual_line(), idle);
    game.run(4.0);
    let places = game.players[0].frames[90..].iter().map(|frame| seen_from(frame, "lift", Some("ball")));
    assert!(wander([Vec3::Y * 0.35].into_iter().chain(places)) < 0.02);
}
