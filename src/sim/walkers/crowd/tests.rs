use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::SMALLEST_CROWD;
use super::grid::{Disc, Grid};
use crate::level::{Level, Rng};
use crate::sim::{BodyId, BodyKind, Command, EventKind, Mode, Simulation, TickRate};

/// A tight crowd on a floor with a kerb, beside the player.
fn square(keys: &str) -> Simulation {
    let text = format!(
        "character.spawn = [30, 0, 0]\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n\
         [[box]]\ncenter = [0, 0.1, 0]\nsize = [3, 0.2, 30]\n\
         [[crowd]]\nname = 'fan'\ncount = {}\narea = [24, 24]\ncontroller = 'sweep'\n{keys}",
        2 * SMALLEST_CROWD
    );
    Simulation::new(&Level::from_toml("square", &text).unwrap(), TickRate::default()).unwrap()
}

fn feet(simulation: &Simulation) -> Vec<Vec3> {
    simulation.bodies().filter(|body| body.kind == BodyKind::Walker).map(|body| body.position).collect()
}

fn narrowest_gap(places: &[Vec3]) -> f32 {
    let nearest = |index: usize| places[..index].iter().map(move |other| other.distance(places[index]));
    (0..places.len()).flat_map(nearest).fold(f32::MAX, f32::min)
}

#[test]
fn the_grid_finds_every_disc_that_is_near_once_at_any_size_and_place() {
    let mut rng = Rng(1);
    for (count, width, origin) in [(2, 1.0, 0.0), (500, 20.0, 0.0), (500, 300.0, -5000.0), (40, 3.0, 80_000.0)] {
        let mut disc = |index: u32| Disc {
            collider: ColliderHandle::from_raw_parts(index, 0),
            feet: Vec3::new(rng.next_f32() - 0.5, 0.0, rng.next_f32() - 0.5) * width + origin,
            radius: 0.1 + 0.5 * rng.next_f32(),
            is_typical: false,
            turn: index,
            next: 0,
        };
        let grid = Grid::new((0..count).map(&mut disc).collect(), 0.3);
        let mut pairs = 0;
        for (index, own) in grid.discs.iter().enumerate() {
            let mut found = Vec::new();
            grid.visit_around(index, |other| found.extend(own.is_near(other, 0.3).then_some(other.turn)));
            found.sort_unstable();
            let near = grid.discs.iter().filter(|other| other.turn != own.turn && own.is_near(other, 0.3));
            assert_eq!(found, near.map(|other| other.turn).collect::<Vec<_>>());
            pairs += found.len();
        }
        assert!(pairs > 0, "{count} discs in {width} m");
    }
}

#[test]
fn a_crowd_meets_the_player_and_walkers_of_other_sizes() {
    let giant =
        "speed = 4\n[[npc]]\nname = 'giant'\nspawn = [-14, 0, 0]\nradius = 1.2\nheight = 4\ncontroller = 'sweep'";
    let mut simulation = square(giant);
    let (giant, mut gaps) = (simulation.find("giant").unwrap(), [f32::MAX; 2]);
    for _ in 0..200 {
        let (west, east) = (Command::walking([-7.0, 0.0, 0.0]), Command::walking([2.0, 0.0, 0.0]));
        simulation.step_with(&[(BodyId::PLAYER, west), (giant, east)]);
        let feet = feet(&simulation);
        for (gap, (id, radius)) in gaps.iter_mut().zip([(BodyId::PLAYER, 0.3), (giant, 1.2)]) {
            let others = feet.iter().enumerate().filter(|&(index, _)| index != id.index());
            let distances = others.map(|(_, other)| (*other - feet[id.index()]).with_y(0.0).length());
            *gap = distances.fold(*gap, |least, distance| least.min(distance - radius - 0.3));
        }
    }
    assert!(gaps.iter().all(|gap| gap.abs() < 0.001), "{gaps:?}");
}

#[test]
fn a_crowd_meets_a_platform_where_it_is_now_and_only_while_it_is_solid() {
    let wall = "[[platform]]\nname = 'wall'\nsize = [1, 3, 60]\npath = [[-30, 1.5, 0], [-14, 1.5, 0]]\nspeed = 16\n\
                pause = 9\nblink = [3, 9]";
    let mut simulation = square(&format!("speed = 0\n{wall}"));
    let westmost =
        |simulation: &Simulation| feet(simulation).into_iter().enumerate().min_by(|a, b| a.1.x.total_cmp(&b.1.x));
    let id = BodyId::at(westmost(&simulation).unwrap().0);
    let mut walk_west = |ticks: usize| {
        (0..ticks).for_each(|_| simulation.step_with(&[(id, Command::walking([-1.0, 0.0, 0.0]))]));
        feet(&simulation)[id.index()].x
    };
    let (at_the_wall, later) = (walk_west(170), walk_west(70));
    assert!((at_the_wall + 13.2).abs() < 0.001 && later < -14.1, "{at_the_wall}, {later}");
}

#[test]
fn a_walker_in_a_crowd_mantles_only_where_nobody_stands() {
    for (x, mantles) in [(41.5, false), (42.7, true)] {
        let mut simulation = square(&format!(
            "speed = 0\n[[box]]\ncenter = [42, 0.8, 0]\nsize = [2, 1.6, 4]\n\
             [[npc]]\nname = 'climber'\nspawn = [40.7, 0, 0]\ncontroller = 'sweep'\nmantle_height = 1.5\n\
             [[npc]]\nname = 'lookout'\nspawn = [{x}, 1.6, 0]\ncontroller = 'sweep'"
        ));
        let climber = simulation.find("climber").unwrap();
        let has_mantled = (0..40).any(|tick| {
            let command = Command { jump: tick == 1, jump_held: true, ..Command::walking([2.0, 0.0, 0.0]) };
            simulation.step_with(&[(climber, command)]);
            simulation.frame_of(climber).unwrap().mode == Mode::Mantle
        });
        assert_eq!(has_mantled, mantles, "with the lookout at x = {x}");
    }
}

#[test]
fn probing_a_walker_of_a_crowd_changes_nothing() {
    let (mut plain, mut probed, id) = (square("speed = 4"), square("speed = 4"), BodyId::at(7));
    probed.walkers.set_probing(&probed.world, id, true);
    for _ in 0..30 {
        plain.step(&Command::default());
        probed.step(&Command::default());
        assert!(!probed.walkers.probes(&probed.world, id).is_empty());
    }
    assert_eq!(feet(&plain), feet(&probed));
}

#[test]
fn a_crowd_stays_solid_and_keeps_moving_at_a_walk_and_at_a_dash() {
    for speed in [2.0, 30.0] {
        let mut simulation = square(&format!("speed = {speed}"));
        let mut gap = f32::MAX;
        for _ in 0..4 {
            let before = feet(&simulation);
            (0..10).for_each(|_| simulation.step(&Command::default()));
            let after = feet(&simulation);
            let walked: f32 = before.iter().zip(&after).map(|(from, to)| from.distance(*to)).sum();
            assert!(walked / after.len() as f32 > 0.15, "{speed} m/s: {walked} m");
            gap = gap.min(narrowest_gap(&after));
        }
        assert!((0.599..0.601).contains(&gap), "{speed} m/s: {gap} m apart");
    }
}

#[test]
fn nearly_all_of_a_walking_crowd_moves_in_waves() {
    let mut simulation = square("");
    (0..20).for_each(|_| simulation.step(&Command::default()));
    assert!(
        simulation.walkers.move_crowd(&mut simulation.world).iter().filter(|&&has_moved| has_moved).count()
            > 2 * SMALLEST_CROWD * 9 / 10
    );
}

#[test]
fn a_walker_in_a_crowd_jumps_once_and_has_one_event() {
    let (mut simulation, id) = (square("speed = 0"), BodyId::at(1));
    simulation.step_with(&[(id, Command { jump: true, ..Command::default() })]);
    let events: Vec<_> = simulation.frame().events.iter().map(|event| (event.kind, event.who.to_string())).collect();
    assert_eq!(events, [(EventKind::Jumped, "fan-1".to_owned())]);
    let seconds = 1.0 / 60.0;
    assert!((feet(&simulation)[1].y - (5.0 * seconds - 9.81 * seconds * seconds / 2.0)).abs() < 1e-5);
}

#[test]
fn the_built_in_crowd_is_thousands_who_all_walk() {
    let level = Level::built_in("crowd", &Default::default()).unwrap().unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    let before = feet(&simulation);
    (0..10).for_each(|_| simulation.step(&Command::default()));
    assert!(before.iter().zip(feet(&simulation)).filter(|(from, to)| from.distance(*to) > 0.1).count() > 2900);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let play_on = |threads: usize| {
        let mut simulation = square("speed = 4");
        let mut tick = |tick: usize| {
            simulation.step_with(&[(BodyId::at(1 + tick), Command { jump: true, ..Command::default() })]);
            format!("{:?}", simulation.frame())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..90).map(&mut tick).collect::<Vec<_>>())
    };
    let alone = play_on(1);
    assert!(alone == play_on(2) && alone == play_on(5));
}
