use parry3d::math::Vec3;

use super::SMALLEST_CROWD;
use super::waves::{WAVES, Waves};
use crate::level::{Level, Rng};
use crate::sim::{BodyId, BodyKind, Command, EventKind, Simulation, TickRate};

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
fn no_two_places_in_a_wave_are_close() {
    let (mut rng, mut waves, mut sorted) = (Rng(1), Waves::new(500, 0.9), vec![Vec::new(); WAVES]);
    for _ in 0..500 {
        let place = Vec3::new(rng.next_f32() - 0.5, 0.0, rng.next_f32() - 0.5) * 20.0;
        waves.join(place).into_iter().for_each(|wave| sorted[wave].push(place));
    }
    assert!(sorted.concat().len() > 450);
    assert!(sorted.iter().all(|wave| narrowest_gap(wave) >= 0.9));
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
