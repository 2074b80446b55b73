//! Runs the plan on each controller in turn, round after round, so that a slow spell of the machine slows them all.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use surefoot::controller::sweep::ChangeTracker;
use surefoot::parry3d::math::Vec3;
use surefoot::parry3d::query::Ray;

use crate::contenders::{Contender, Controller};
use crate::plan::{CHARACTERS, Plan, TICKS};
use crate::worlds::World;

/// A character this far below the world, in metres, goes back to its start: falling past nothing would be cheap.
const FALLEN: f32 = 1.0;

/// One controller in one world. Times are in microseconds for one character and one tick.
#[derive(Serialize)]
pub struct Row {
    pub world: String,
    pub controller: Controller,
    /// The median over all ticks.
    pub micros: f64,
    pub micros_p99: f64,
    /// The level distance that a character went, on average, in metres.
    pub walked: f64,
    /// The share of ticks that ended on the ground.
    pub grounded: f64,
    /// The median time of one ray cast down from a character in this world.
    pub ray_cast_micros: f64,
}

/// Sums over all rounds.
#[derive(Default)]
struct Tally {
    micros: Vec<f64>,
    walked: f64,
    grounded: usize,
}

/// A row for each of `controllers`.
pub fn compare(
    world: &World,
    plan: &Plan,
    controllers: &[Controller],
    rounds: usize,
    round_done: impl Fn(),
) -> Result<Vec<Row>> {
    let mut tracker = ChangeTracker::default();
    let changes = tracker.update(&world.physics.broad_phase);
    let mut contenders = controllers.iter().map(|kind| kind.enter(world, changes)).collect::<Result<Vec<_>>>()?;
    let mut tallies: Vec<Tally> = controllers.iter().map(|_| Tally::default()).collect();
    let mut ray_casts = Vec::new();
    for _ in 0..rounds {
        for (contender, tally) in contenders.iter_mut().zip(&mut tallies) {
            walk(world, plan, contender.as_mut(), tally)?;
        }
        ray_casts.extend((0..TICKS).map(|_| cast_rays(world, plan)));
        round_done();
    }

    let ray_cast_micros = percentile(&mut ray_casts, 50);
    let row = |(&controller, mut tally): (&Controller, Tally)| Row {
        world: world.name.clone(),
        controller,
        micros: percentile(&mut tally.micros, 50),
        micros_p99: percentile(&mut tally.micros, 99),
        walked: tally.walked / (rounds * CHARACTERS) as f64,
        grounded: tally.grounded as f64 / (rounds * CHARACTERS * TICKS) as f64,
        ray_cast_micros,
    };
    Ok(controllers.iter().zip(tallies).map(row).collect())
}

/// One round. The clock runs for the ticks alone.
fn walk(world: &World, plan: &Plan, contender: &mut dyn Contender, tally: &mut Tally) -> Result<()> {
    contender.start(&plan.starts)?;
    let mut places = plan.starts.clone();
    for commands in &plan.commands {
        let began = Instant::now();
        contender.tick(commands)?;
        tally.micros.push(micros_each(began));

        for (character, place) in places.iter_mut().enumerate() {
            let (feet, is_grounded) = contender.stance(character)?;
            tally.walked += f64::from((feet - *place).with_y(0.0).length());
            tally.grounded += usize::from(is_grounded);
            *place = feet;
            if feet.y < world.bounds.mins.y - FALLEN {
                *place = plan.starts[character];
                contender.put_back(character, *place)?;
            }
        }
    }
    Ok(())
}

/// The least that any controller could do: one ray down from each character, here at its start.
fn cast_rays(world: &World, plan: &Plan) -> f64 {
    let (queries, began) = (world.physics.query_pipeline(), Instant::now());
    for &feet in &plan.starts {
        black_box(queries.cast_ray(&Ray::new(feet + Vec3::Y, Vec3::NEG_Y), f32::MAX, true));
    }
    micros_each(began)
}

fn micros_each(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1e6 / CHARACTERS as f64
}

fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    *samples.select_nth_unstable_by(samples.len() * percent / 100, f64::total_cmp).1
}
