use super::*;
use crate::level::{ControllerKind, Level, Overrides};
use crate::sim::record::Timeline;
use crate::sim::{Action, Command, Simulation, TickRate, scene_commands};

const FLOOR: &str = "[[box]]\ncenter = [0, -1, 0]\nsize = [200, 2, 200]\n";

fn start(character: &str, rest: &str) -> (Level, Simulation) {
    let scene = format!("[character]\nspawn = [0, 0, 0]\ncontroller = 'sweep'\n{character}\n{rest}");
    let level = Level::from_toml("test", &scene).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::new(120).unwrap()).unwrap();
    simulation.track_gaits();
    (level, simulation)
}

fn with_animator<T>(level: &Level, simulation: &Simulation, ask: impl FnOnce(&mut Animator) -> T) -> T {
    let frame = simulation.frame();
    let state = RenderState::between(level, simulation, (&frame, &frame), 1.0);
    ask(&mut Animator::new(state, None, &|id| simulation.pose_of(id).unwrap(), &mut Vec::new()))
}

fn with_posture<T>(level: &Level, simulation: &Simulation, id: BodyId, ask: impl FnOnce(&Posture) -> T) -> T {
    with_animator(level, simulation, |animator| {
        let figure = animator.look_of(id).unwrap().figure().unwrap();
        ask(&animator.posture(id, figure, &simulation.gait(id), animator.standing_pose(id)))
    })
}

/// The toe and the heel of each foot, in the world.
fn soles(level: &Level, simulation: &Simulation, id: BodyId) -> Vec<Vec3> {
    with_posture(level, simulation, id, |posture| {
        let soles = posture.figure.animation.limbs.legs.iter().flat_map(|leg| feet::sole_of(posture, leg));
        soles.map(|point| simulation.pose_of(id).unwrap() * point).collect()
    })
}

fn hold(simulation: &mut Simulation, ticks: usize, command: Command) {
    (0..ticks).for_each(|_| simulation.step(&command));
}

#[test]
fn feet_on_the_ground_do_not_skate_at_any_speed() {
    let horse = "riding = 'horse'\n[[mount]]\nname = 'horse'\nspawn = [0, 0, 0]\nheight = 2";
    for (character, speed) in
        ["", "height = 1.2", horse].into_iter().flat_map(|it| [0.3, 1.2, 2.1, 4.0, 8.0].map(|v| (it, v)))
    {
        let (level, mut simulation) = start(character, FLOOR);
        let (id, walk) = (simulation.root_of(BodyId::PLAYER), Command::walking(Vec3::new(0.6, 0.0, -0.8) * speed));
        hold(&mut simulation, 120, walk);
        let (mut before, mut slips) = (soles(&level, &simulation, id), Vec::new());
        for _ in 0..240 {
            simulation.step(&walk);
            let now = soles(&level, &simulation, id);
            let touching = before.iter().zip(&now).filter(|(before, now)| before.y.max(now.y) < 0.01);
            slips.extend(
                touching.map(|(before, now)| (*now - *before).with_y(0.0).length() * 120.0 / speed).reduce(f32::min),
            );
            before = now;
        }
        slips.sort_by(f32::total_cmp);
        assert!(slips.len() > 50, "{character:?} at {speed} m/s touched the ground on {} ticks", slips.len());
        assert!(slips[slips.len() / 2] < 0.15, "{character:?} at {speed} m/s slips by {}", slips[slips.len() / 2]);
    }
}

#[test]
fn each_foot_stands_on_its_own_ground_across_a_slope_and_across_a_step() {
    let slope = "[[box]]\ncenter = [0, -0.1, 0]\nsize = [9, 0.1732, 9]\nrotation = [0, 0, 30]";
    let step = format!("{FLOOR}[[box]]\ncenter = [2, 0, 0]\nsize = [4, 0.4, 4]");
    type HeightAt = fn(Vec3) -> f32;
    let grounds: [(&str, HeightAt); 2] =
        [(slope, |at| at.x * 30_f32.to_radians().tan()), (&step, |at| if at.x > 0.0 { 0.2 } else { 0.0 })];
    for (world, height_at) in grounds {
        let (level, mut simulation) = start("", world);
        simulation.teleport([0.02, 0.3, 0.0]).unwrap();
        hold(&mut simulation, 180, Command::default());
        let soles = soles(&level, &simulation, BodyId::PLAYER);
        assert!(soles.iter().all(|&sole| (sole.y - height_at(sole)).abs() < 0.012), "{soles:?}");
        assert!((soles[2].y - soles[0].y).abs() > 0.09, "{soles:?}");
    }
}

#[test]
fn no_foot_goes_into_a_staircase_and_one_is_nearly_always_on_it() {
    let tread =
        |n: i32| format!("[[box]]\ncenter = [0, 0, {}]\nsize = [3, {}, 20]\n", -10.0 - 0.35 * n as f32, 0.3 * n as f32);
    let (level, mut simulation) = start("", &format!("{FLOOR}{}", (1..20).map(tread).collect::<String>()));
    let height_at = |at: Vec3| 0.15 * (-at.z / 0.35).floor().max(0.0);
    let mut supported = 0;
    for _ in 0..480 {
        simulation.step(&Command::walking(Vec3::NEG_Z * 1.2));
        let gaps: Vec<f32> =
            soles(&level, &simulation, BodyId::PLAYER).iter().map(|&it| it.y - height_at(it)).collect();
        assert!(gaps.iter().all(|&gap| gap > -0.02), "{gaps:?} at tick {}", simulation.tick());
        supported += usize::from(gaps.iter().any(|&gap| gap < 0.02));
    }
    assert!(supported > 450 && simulation.frame().feet.y > 1.5, "{supported}");
}

#[test]
fn what_is_carried_or_blocked_stands_still() {
    let ferry = "[[platform]]\nname = 'ferry'\nsize = [9, 1, 9]\npath = [[0, -0.5, 0], [50, -0.5, 0]]\nspeed = 3";
    let turntable = "[[platform]]\nname = 'disc'\nsize = [9, 1, 9]\npath = [[3, -0.5, 0]]\nspin = 60";
    let (belt, wall) =
        (format!("{FLOOR}conveyor = [3, 0]"), format!("{FLOOR}[[box]]\ncenter = [0, 0, -1]\nsize = [9, 9, 1]"));
    for (world, walk) in [(ferry, Vec3::ZERO), (turntable, Vec3::ZERO), (&belt, Vec3::ZERO), (&wall, Vec3::NEG_Z * 4.0)]
    {
        for &controller in ControllerKind::ALL {
            let (_, mut simulation) = start("", world);
            simulation.set_controller(controller);
            hold(&mut simulation, 120, Command::walking(walk));
            let gait = simulation.gait(BodyId::PLAYER);
            assert!(
                gait.blend()[0] > 0.9 && gait.actions[0].action == Action::Upright,
                "{controller} in {world}: {gait:?}"
            );
        }
    }
}

#[test]
fn each_way_of_moving_plays_its_clip() {
    for (station, roles) in [
        ("jump-height", &[Role::Jump, Role::Fall, Role::Land][..]),
        ("ladder", &[Role::Climb]),
        ("beach", &[Role::Swim]),
        ("mantle", &[Role::Mantle]),
        ("dash", &[Role::Dash]),
        ("wall-jump", &[Role::Wall]),
        ("crawlway", &[Role::CrouchWalk]),
    ] {
        let overrides = Overrides { controller: Some(ControllerKind::Sweep), ..Overrides::default() };
        let level = Level::load(station, &overrides).unwrap();
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        simulation.track_gaits();
        let figure =
            Figure { animation: level.appearance.animation.as_ref().unwrap(), fit: level.appearance.transform };
        let mut played = Vec::new();
        for command in scene_commands(&level, TickRate::default()) {
            simulation.step(&command);
            let layers = figure.layers(&simulation.gait(BodyId::PLAYER), 0.0);
            assert!((weight_of(&layers, &Role::ALL) - 1.0).abs() < 0.02, "{layers:?}");
            played.extend(layers.iter().filter(|layer| layer.weight > 0.5).map(|layer| layer.role));
        }
        played.dedup();
        assert!(roles.iter().all(|role| played.contains(role)), "{station} played {played:?}");
    }
}

#[test]
fn a_tick_looks_the_same_however_the_timeline_came_to_it_and_gaits_change_no_frame() {
    let (level, tracked) = start("", FLOOR);
    let (mut plain, mut timeline) = (Simulation::new(&level, tracked.rate()).unwrap(), Timeline::new(tracked));
    let bones = |timeline: &Timeline| with_posture(&level, timeline.simulation(), BodyId::PLAYER, |it| it.bones());
    let mut seen = vec![bones(&timeline)];
    for tick in 0..300 {
        let command = Command { jump: tick == 100, ..Command::walking(Vec3::X * (tick % 90) as f32 / 10.0) };
        plain.step(&command);
        assert_eq!(timeline.record(command), plain.frame());
        seen.push(bones(&timeline));
    }
    assert!(seen.windows(2).filter(|pair| pair[0] != pair[1]).count() > 250);
    for tick in [299, 7, 131, 130, 0, 222] {
        timeline.seek(tick);
        assert_eq!(bones(&timeline), seen[tick], "tick {tick}");
    }
}

#[test]
fn a_rider_sits_on_the_back_of_its_mount_wherever_its_slot_is() {
    for slots in ["", "slots = [[0, 0.6, 0]]"] {
        let (level, mut simulation) =
            start(&format!("riding = 'horse'\n[[mount]]\nname = 'horse'\nspawn = [0, 0, 0]\n{slots}"), FLOOR);
        simulation.step(&Command::default());
        let hips =
            with_posture(&level, &simulation, BodyId::PLAYER, |it| it.place_of(it.figure.animation.limbs.hip.unwrap()));
        // The saddle of the horse of 2 m is at 1.43 m, and this one is 1.6 m tall.
        let above_saddle = simulation.frame().feet.y + hips.y - 1.43 * 0.8;
        assert!((0.0..0.15).contains(&above_saddle), "{above_saddle}");
    }
}

#[test]
fn the_wheels_of_the_bus_roll_and_the_front_ones_steer() {
    let bus =
        "riding = 'bus'\n[[vehicle]]\nname = 'bus'\nmesh = 'coach.gltf'\nsize = [2.2, 1.1, 6.4]\nposition = [0, 0, 0]";
    let (level, mut simulation) = start(bus, FLOOR);
    let id = simulation.find("bus").unwrap();
    let wheels = |simulation: &Simulation| {
        with_animator(&level, simulation, |animator| {
            let posture = animator.vehicle(id, animator.look_of(id).unwrap().figure().unwrap());
            Vec::from_iter(
                posture.figure.animation.limbs.wheels.iter().map(|&(joint, at)| (at, posture.motion_of(joint))),
            )
        })
    };
    hold(&mut simulation, 120, Command { drive: [0.3, 0.0], ..Command::default() });
    let (before, pose) = (wheels(&simulation), simulation.pose_of(id).unwrap());
    simulation.step(&Command { drive: [0.3, 0.0], ..Command::default() });
    assert_eq!(before.len(), 4);
    for ((centre, before), (_, after)) in before.into_iter().zip(wheels(&simulation)) {
        let tread = before.inverse().transform_point3(centre.with_y(0.0));
        let slip =
            (simulation.pose_of(id).unwrap() * after.transform_point3(tread)).distance(pose * centre.with_y(0.0));
        assert!(slip < 0.1 * simulation.body(id).unwrap().velocity.length() / 120.0, "{slip}");
    }
    hold(&mut simulation, 60, Command { drive: [0.3, 1.0], ..Command::default() });
    assert!(wheels(&simulation).iter().all(|(centre, motion)| (motion.x_axis.z > 0.3) == (centre.z < 0.0)));
}
