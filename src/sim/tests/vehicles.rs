use parry3d::math::Pose;

use super::run::*;
use crate::sim::{BodyId, Command, Frame, Passengers, PassengersError, UseRefusal};

pub fn door(role: usize) -> [f32; 3] {
    [[-1.8, 1.8][role % 2], 0.0, -2.25 + 1.5 * (role / 2) as f32]
}

/// Eight seats. Only role 1 may fire, and role 2 is hidden.
pub fn bus(keys: &str) -> String {
    let seat = |role| {
        let ([x, _, z], inside) = (door(role), door(role)[0] / 4.0);
        let entry = format!("entry = {{ center = [{x}, 1.6, {z}], size = [1.2, 1.2, 1.2] }}");
        let rules = format!("weapons = {}, visible = {}", role == 1, role != 2);
        format!("{{ {entry}, feet = [{inside}, 0.6, {z}], eyes = [{inside}, 1.7, {z}], {rules} }}")
    };
    let seats: Vec<String> = (0..8).map(seat).collect();
    format!("vehicle = [{{ name = 'bus', size = [2, 1, 6], seat = [{}], {keys} }}]\n", seats.join(", "))
}

fn depot(script: &str) -> String {
    format!("box = [{FLOOR}]\n{}script = [{script}]\n", bus(""))
}

fn speed(frame: &Frame) -> f32 {
    frame.body("bus").unwrap().velocity.length()
}

#[test]
fn the_box_that_holds_the_eyes_picks_the_role_with_its_rules() {
    for role in 0..8 {
        let [x, _, z] = door(role);
        let mut simulation =
            start(Ray, [z + 20.0, 0.0, -x], &format!("box = [{FLOOR}]\n{}", bus("position = [20, 0, 0], yaw = 90")));
        simulation.step(&Command { r#use: true, ..Command::default() });
        let player = simulation.body(BodyId::PLAYER).unwrap();
        assert_eq!(
            (player.seat, player.visible, simulation.world.may_fire(player.id)),
            (Some(role), role != 2, role == 1)
        );
        assert!(simulation.eyes(player.id).unwrap().abs_diff_eq(Vec3::new(z + 20.0, 1.7, -x / 4.0), 0.001));
    }
}

#[test]
fn entering_is_refused_with_its_reason() {
    let cases = [
        ([0.0, 0.0, -3.8], depot(USE), UseRefusal::NoEntryBox),
        (door(2), depot(USE) + "npc = [{ name = 'first', riding = 'bus', seat = 2 }]", UseRefusal::RoleTaken),
        (door(0), format!("box = [{FLOOR}]\n{}script = [{USE}]", bus("locked = true")), UseRefusal::Locked),
    ];
    for (spawn, tables, reason) in cases {
        assert_eq!(start(Sweep, spawn, &tables).prompt(BodyId::PLAYER), Some(format!("bus: {reason}")));
        let run = run(Sweep, spawn, &tables);
        assert_eq!((run.end().seat, run.reason(EntryRefused)), (None, Some(&*reason.to_string())));
    }
}

#[test]
fn only_role_zero_drives_and_a_parked_vehicle_is_still() {
    let run = run(Sweep, door(3), &depot(&format!("{USE}, {{ seconds = 2, drive = [1, 1] }}")));
    near(run.wander(0.0, |frame| place(frame, "bus")), 0.0, 0.001, "the bus");
}

#[test]
fn any_vehicle_gets_going_turns_without_rolling_brakes_and_reverses() {
    let script = "{ seconds = 2, drive = [1, 0] }, { seconds = 5, drive = [1, 1] }, { seconds = 3 }, { seconds = 1, drive = [-1, 0] }";
    for case in [
        (60, "[2, 1, 6]"),
        (10, "[2, 1, 4]"),
        (240, "[2, 1, 4]"),
        (60, "[1, 3, 2]"),
        (60, "[0.6, 0.3, 1]"),
        (60, "[3, 3, 12]"),
    ] {
        let vehicle = format!("vehicle = [{{ name = 'bus', size = {}, seat = [{{}}] }}]", case.1);
        let run = run_at(
            case.0,
            Ray,
            [0.0; 3],
            &format!("character.riding = 'bus'\nbox = [{FLOOR}]\n{vehicle}\nscript = [{script}]"),
        );
        let (bus, straight) = (run.end().body("bus").unwrap(), place(run.at(2.0), "bus"));
        assert!(straight.z < -5.0 && straight.x.abs() < 0.01, "{case:?} got to {straight}");
        assert!(place(run.at(4.0), "bus").x > 3.0, "{case:?} did not turn right");
        near(run.most(|frame| (frame.body("bus").unwrap().rotation * Vec3::Y).angle_between(Vec3::Y)), 0.0, 0.3, case);
        near(speed(run.at(10.0)), 0.0, 0.01, case);
        assert!(bus.velocity.dot(bus.rotation * Vec3::Z) > 3.0, "{case:?} did not reverse");
    }
}

#[test]
fn eight_passengers_hold_their_seats_through_a_turn() {
    let others: Vec<_> =
        (1..8).map(|role| format!("{{ name = 'p{role}', spawn = {:?}, script = [{USE}] }}", door(role))).collect();
    let script = format!("{USE}, {{ seconds = 1, drive = [1, 0] }}, {{ seconds = 2, drive = [1, -1] }}");
    let run = run(Sweep, door(0), &format!("{}npc = [{}]", depot(&script), others.join(", ")));
    assert!(place(run.end(), "bus").x < -3.0);
    for role in 1..8 {
        let seat = Vec3::from(door(role)) * Vec3::new(0.25, 0.0, 1.0) + Vec3::Y * 0.6;
        let strays = |frame: &Frame| seen_from(frame, "bus", &format!("p{role}")).distance(seat);
        assert!(run[1..].iter().all(|frame| strays(frame) < 0.001), "role {role}");
    }
}

#[test]
fn a_passenger_gets_out_by_its_own_door_or_else_on_the_open_side() {
    let wall = block([-1.25, -1.15], [0.0, 4.0], [-60.0, 60.0]);
    for &controller in ControllerKind::ALL {
        for (boxes, x) in [("", -1.4), (&*wall, -0.45)] {
            let run = run(
                controller,
                [0.0; 3],
                &format!("character.riding = 'bus'\nbox = [{FLOOR}, {boxes}]\n{}script = [{USE}]", bus("")),
            );
            let z = if boxes.is_empty() { door(0)[2] } else { -3.4 };
            near(run.end().feet.distance(Vec3::new(x, 0.0, z)), 0.0, 0.15, (controller, boxes, run.end().feet));
            assert!(run.end().grounded && run.end().seat.is_none());
        }
    }
}

#[test]
fn a_parked_vehicle_keeps_its_place_on_a_slope() {
    let slope = "box = [{ center = [0, -0.5, 0], size = [60, 1, 60], rotation = [10, 0, 10] }]";
    let run = run(
        Sweep,
        [0.0; 3],
        &format!("character.riding = 'bus'\n{slope}\n{}script = [{{ seconds = 6 }}]", bus("position = [0, 0.6, 0]")),
    );
    near(run.wander(4.0, |frame| place(frame, "bus")), 0.0, 0.005, "the bus");
}

#[test]
fn a_platform_carries_a_vehicle_and_its_passenger() {
    for keys in [
        "path = [[0, -0.1, 0], [5, -0.1, 2]], speed = 3",
        "path = [[0, -0.1, 0], [0, 4, 0]], speed = 3",
        "path = [[1, -0.1, 0]], spin = 45",
    ] {
        for hz in [60, 10] {
            let deck = deck(keys).replace("6, 0.2, 6", "12, 0.2, 12");
            let run = run_at(
                hz,
                Sweep,
                [0.0; 3],
                &format!("character.riding = 'bus'\n{deck}\n{}script = [{{ seconds = 5 }}]", bus("")),
            );
            near(run.wander(0.0, |frame| seen_from(frame, "deck", "player")), 0.0, 0.05, (keys, hz));
            assert_eq!((run.times(Attached, "bus").len(), run.times(Detached, "bus").len()), (1, 0), "{keys}");
        }
    }
}

#[test]
fn a_vehicle_stops_at_a_wall_shoves_a_walker_and_carries_one_on_its_roof() {
    let others = "npc = [{ name = 'ahead', spawn = [0, 0, -5] }, { name = 'above', spawn = [0, 1.4, 2] }]";
    let wall = block([-9.0, 9.0], [0.0, 4.0], [-30.1, -30.0]);
    for &controller in ControllerKind::ALL {
        let tables = format!(
            "character.riding = 'bus'\nbox = [{FLOOR}, {wall}]\n{}{others}\nscript = [{{ seconds = 4, drive = [1, 0] }}]",
            bus("")
        );
        let run = run(controller, [0.0; 3], &tables);
        near(seen_from(run.at(2.0), "bus", "ahead").z, -3.3, 0.1, controller);
        near(seen_from(run.at(2.0), "bus", "above").z, 2.0, 0.1, controller);
        near(run.most(|frame| -place(frame, "bus").z), 27.0, 0.3, controller);
    }
}

#[test]
fn a_vehicle_on_its_roof_is_put_right_from_inside_or_outside() {
    for (start_on, press) in [
        ("character.riding = 'bus'", Command { put_right: true, ..Command::default() }),
        ("", Command { r#use: true, ..Command::default() }),
    ] {
        let mut simulation = start(Sweep, door(0), &format!("{start_on}\n{}", depot("")));
        let bus = simulation.find("bus").unwrap();
        simulation.vehicles.teleport(
            &mut simulation.world,
            bus,
            Pose::new(Vec3::Y * 1.5, Vec3::Z * std::f32::consts::PI),
        );
        (0..60).for_each(|_| simulation.step(&Command::default()));
        assert!(simulation.is_overturned(bus));
        simulation.step(&press);
        (0..180).for_each(|_| simulation.step(&Command::default()));
        assert!(!simulation.is_overturned(bus) && simulation.body(bus).unwrap().position.length() < 0.05);
    }
}

#[test]
fn a_vehicle_is_put_right_clear_of_a_wall_and_not_at_all_in_an_alley() {
    let wall = |x: f32| block([x - 0.05, x + 0.05], [0.0, 20.0], [-20.0, 20.0]);
    for (walls, has_room) in [(wall(0.7), true), (format!("{}, {}", wall(0.7), wall(-0.7)), false)] {
        let tables = format!("character.riding = 'bus'\nbox = [{FLOOR}, {walls}]\n{}", bus(""));
        let mut simulation = start(Sweep, door(0), &tables);
        let bus = simulation.find("bus").unwrap();
        // Its chassis lies on its side, from x = -0.5 to 0.5.
        let on_its_side = Pose::new(Vec3::new(0.9, 1.0, 0.0), Vec3::Z * std::f32::consts::FRAC_PI_2);
        simulation.vehicles.teleport(&mut simulation.world, bus, on_its_side);
        simulation.step(&Command { put_right: true, ..Command::default() });
        let frame = simulation.frame();
        assert_eq!(frame.events.iter().any(|event| event.kind == EntryRefused), !has_room);
        assert_eq!(simulation.is_overturned(bus), !has_room);
        assert!(!has_room || place(&frame, "bus").x + 1.0 < 0.65, "{}", place(&frame, "bus"));
    }
}

#[test]
fn a_vehicle_that_falls_out_of_the_scene_comes_back_and_so_does_its_driver() {
    let tables = depot(&format!("{USE}, {{ seconds = 2, drive = [1, 0] }}, {{ seconds = 5 }}")).replace("200", "12");
    let run = run(Ray, door(0), &tables);
    assert_eq!((run.count(Respawned), run.times(Respawned, "bus").len(), run.end().feet), (1, 1, door(0).into()));
    near(place(run.end(), "bus").length(), 0.0, 0.01, "the bus");
}

#[test]
fn the_table_of_passengers_survives_serialisation() {
    let tables = depot("") + "npc = [{ name = 'guard', spawn = [9, 0, 0] }]";
    let (mut server, mut client) = (start(Sweep, door(5), &tables), start(Sweep, door(0), &tables));
    let (bus, enter) = (server.find("bus").unwrap(), Command { r#use: true, ..Command::default() });
    server.step(&enter);
    client.step(&enter);

    let sent = serde_json::to_string(&server.passengers(bus).unwrap()).unwrap();
    let mut table: Passengers = serde_json::from_str(&sent).unwrap();
    client.set_passengers(&table).unwrap();
    assert_eq!((client.frame().seat, client.passengers(bus)), (Some(5), server.passengers(bus)));

    table.roles[0] = Some("player".to_owned());
    assert_eq!(client.set_passengers(&table), Err(PassengersError::Passenger("player".to_owned())));
    assert_eq!(client.set_passengers(&Passengers { format: 2, ..table }), Err(PassengersError::Format(2)));
}
