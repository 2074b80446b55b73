use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Pose;
use parry3d::partitioning::TraversalAction;

use super::run::*;
use super::vehicles::{bus, door};
use crate::controller::carry;
use crate::sim::riding::respawn::respawn;
use crate::sim::world::bodies::BodyRecord;
use crate::sim::{BodyId, BodyKind, Command, Hold, Reference, Simulation, saddle};

#[test]
fn a_clone_plays_on_to_the_same_bits() {
    let pacing =
        "script = [{ seconds = 1, walk = [3, 1] }, { seconds = 1, walk = [-3, -1], jump = true }], repeat = true";
    let crowd: Vec<_> =
        (0..12).map(|n| format!("{{ name = 'n{n}', spawn = [{}, 0.1, {}], {pacing} }}", 6 + n % 4, n / 4)).collect();
    let (deck, wall) =
        (deck("path = [[7, 0, 0], [9, 1, 0]], spin = 20"), block([-30.0, 30.0], [0.0, 3.0], [-13.0, -12.0]));
    let tables =
        format!("character.riding = 'bus'\nbox = [{FLOOR}, {wall}]\n{deck}\n{}npc = [{}]", bus(""), crowd.join(", "));
    let play = |simulation: &mut Simulation| {
        simulation.step(&Command { drive: [1.0, -0.3], ..Command::default() });
        simulation.frame()
    };
    for &controller in ControllerKind::ALL {
        let mut original = start(controller, door(0), &tables);
        let mut clones = Vec::new();
        for tick in 0..180 {
            clones.extend((tick % 55 == 0).then(|| original.clone()));
            let frame = play(&mut original);
            assert!(clones.iter_mut().all(|clone| play(clone) == frame), "{controller} differs at tick {tick}");
        }
    }
}

#[test]
fn the_run_lasts_as_long_as_the_longest_script() {
    let guard = "npc = [{ name = 'guard', spawn = [2, 0, 0], script = [{ seconds = 1, walk = [0, 2] }] }]";
    let run = run(Ray, [0.0; 3], &format!("box = [{FLOOR}]\n{guard}\nscript = [{{ seconds = 0.5 }}]"));
    assert_eq!(run.len(), 61);
    near(place(run.end(), "guard").z, 2.0, 0.001, "the guard");
}

#[test]
fn a_trace_lists_bodies_by_name_with_the_fields_of_their_kind() {
    let simulation = start(
        Ray,
        [0.0; 3],
        &format!("character.riding = 'horse'\nbox = [{FLOOR}]\nmount = [{HORSE}]\n{}", deck("path = [[9, 0, 0]]")),
    );
    let line = serde_json::to_value(simulation.frame()).unwrap();
    assert_eq!(line["events"], serde_json::json!([{ "kind": "attached", "who": "player", "other": "horse" }]));
    let horse = line["bodies"]["horse"].as_object().unwrap();
    assert!(["position", "velocity", "yaw", "on", "seat", "health"].iter().all(|key| horse.contains_key(*key)));
    assert_eq!(line["bodies"]["deck"]["position"], serde_json::json!([9.0, 0.0, 0.0]));
}

#[test]
fn walkers_with_no_spawn_stand_apart() {
    let simulation = start(Ray, [0.0; 3], &format!("box = [{FLOOR}]\nnpc = [{{ name = 'a' }}, {{ name = 'b' }}]"));
    let feet: Vec<Vec3> = simulation.bodies().map(|body| body.position).collect();
    assert!([(0, 1), (1, 2), (0, 2)].iter().all(|&(a, b)| feet[a].distance(feet[b]) >= 0.6), "{feet:?}");
}

#[test]
fn a_homing_reference_carries_nothing_and_ends_with_its_target() {
    let mut simulation = start(Ray, [0.0; 3], &format!("box = [{FLOOR}]"));
    let [shot, target] = ["shot", "target"]
        .map(|name| simulation.world.bodies.add(BodyRecord::new(name, BodyKind::Critter, Pose::IDENTITY)));
    simulation.world.set_reference(shot, Some(Reference { to: target, hold: Hold::Homing }));
    assert_eq!((simulation.carriers(shot).count(), simulation.reference(shot).map(|held| held.to)), (0, Some(target)));
    simulation.world.remove_body(target);
    assert_eq!((simulation.reference(shot), simulation.body(target)), (None, None));
    assert_eq!(simulation.frame().events.iter().map(|event| event.kind).collect::<Vec<_>>(), [Attached, Detached]);
}

#[test]
fn a_mount_that_respawns_leaves_its_rider_on_the_ground() {
    let mut simulation =
        start(Sweep, [0.0; 3], &format!("character.riding = 'horse'\nbox = [{FLOOR}]\nmount = [{HORSE}]"));
    let horse = simulation.find("horse").unwrap();
    (0..60).for_each(|_| simulation.step(&Command::walking(Vec3::X * 9.0)));
    respawn(&mut simulation.world, &mut simulation.walkers, horse);
    simulation.world.regroup();
    let frame = simulation.frame();
    assert!(frame.seat.is_none() && frame.grounded && frame.feet.x > 9.0);
    assert_eq!((place(&frame, "horse"), frame.body("horse").unwrap().health), (Vec3::X * 1.5, Some(3)));
    simulation.step_with(&[(BodyId::PLAYER, Command { respawn: true, ..Command::default() })]);
    assert_eq!(simulation.frame().seat, Some(0));
}

#[test]
fn a_long_chain_is_one_group_and_moves_from_the_bottom_up() {
    // 0 is on 1, 1 on 2, and so on up to 999; 1000 is alone.
    let carriers: Vec<_> = (0..=1000).map(|body| (body < 999).then_some(body + 1)).collect();
    assert!(carry::moving_order(&carriers).into_iter().eq((0..1000).rev().chain([1000])));
    assert!(saddle::groups(&carriers).into_iter().eq([999; 1000].into_iter().chain([1000])));
}

#[test]
fn a_search_around_a_rider_passes_over_most_of_a_tall_chain() {
    const LINKS: usize = 500;
    let link = |n: usize| format!("{{ name = 'm{n}', slots = [[0, 1.2, 0]], riding = 'm{}' }}", n - 1);
    let chain: Vec<_> = (1..LINKS).map(link).collect();
    let bottom = "{ name = 'm0', slots = [[0, 1.2, 0]], spawn = [3, 0, 0] }";
    let simulation = start(Ray, [0.0; 3], &format!("box = [{FLOOR}]\nmount = [{bottom}, {}]", chain.join(", ")));

    let around = simulation.walkers[simulation.find("m250").unwrap()].capsule(&simulation.world).local_aabb();
    let mut visits = 0;
    simulation.scenery().bvh.traverse(|node| {
        visits += 1;
        if node.aabb().intersects(&around) { TraversalAction::Continue } else { TraversalAction::Prune }
    });
    assert!(visits < LINKS / 10, "{visits} nodes");
}

#[test]
fn a_steady_tick_of_a_crowd_on_a_deck_allocates_nothing() {
    let crowd = "npc = [{ name = 'a', spawn = [1, 0.1, 0] }, { name = 'b', spawn = [2, 0.1, 0] }]";
    let mut simulation =
        start(Sweep, [0.0, 0.1, 0.0], &format!("{crowd}\n{}", deck("path = [[0, 0, 0], [0.1, 0, 0]]")));
    let mut play = || (0..30).for_each(|_| simulation.step(&Command::default()));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_respawn_takes_the_place_of_the_ticks_move() {
    let mut simulation = start(Sweep, [0.0, 5.0, 0.0], &format!("box = [{FLOOR}]"));
    simulation.step(&Command { respawn: true, ..Command::walking(Vec3::X) });
    assert_eq!(simulation.frame().feet, Vec3::Y * 5.0);
}
