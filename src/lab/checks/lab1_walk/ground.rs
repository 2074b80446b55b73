//! The checks of `ground_below`. Only the answer is judged. The ray is used to explain a wrong answer.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::query::Ray;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use super::GROUND;
use super::track::{SPEED, TICK_DISTANCE, Track, between_ticks, body, world_of};
use crate::controller::Probe;
use crate::controller::ray::{Method, Settings, World};
use crate::lab::checks::common::{FLOOR, PASSABLE, SAME_PLACE, THICKNESS, format_point, rounded};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::trig;

/// The least and the greatest height of a character in a scene, in metres.
const HEIGHTS: [f32; 2] = [1.0, 2.6];

/// Where the feet of a direct question are.
const AWAY: Vec3 = Vec3::new(3.0, 2.0, -5.0);

pub fn uneven(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    let low = trial.rng.vary(0.2, 0.1, 0.3);
    // Just under the character's centre, which a ray from any lower would miss.
    let high = low + track.height * trial.rng.vary(0.45, 0.42, 0.48);
    let last = track.floors(0.8, &[(0.0, FLOOR), (low, PASSABLE), (high, PASSABLE), (-low, FLOOR)]);
    walk(trial, &track, last + 0.5)?;
    fixed::ask(trial, |student| {
        fixed::at_large_scales("ray-off-centre", |scale| {
            fixed::first_complaint(HEIGHTS.map(|it| it * scale), |height| {
                ask_directly(student, AWAY * height, height, &[[-height, 0.485 * height]], 0.485 * height)
            })
        })?;
        fixed::judge(fixed::TOLERANCE, ask_directly(student, Vec3::X * fixed::TINY, 1.0, &[[-1.0, 0.0]], 0.0))
    })
}

pub fn bridge(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    // Just over the character's centre, which a ray from any higher would hit.
    let beam = track.height * trial.rng.vary(0.55, 0.52, 0.6);
    let (bank, river) = (between_ticks(1.8), -trial.rng.vary(1.5, 0.8, 2.5));
    track.slab([bank, 4.0], [river - THICKNESS, river], "#5b9bd5");
    track.slab([-1.0, bank], [river - THICKNESS, 0.0], FLOOR);
    track.slab([between_ticks(0.8), between_ticks(1.2)], [beam, beam + 0.1], "#a9784a");
    track.slab([bank, 4.0], [0.0, 0.1], PASSABLE);
    track.slab([bank, 4.0], [track.height + 0.5, track.height + 0.6], "#a9784a");
    walk(trial, &track, 3.0)?;
    fixed::ask(trial, |student| {
        for height in HEIGHTS {
            let slabs = [[0.515 * height, height], [-1.0, 0.0]];
            fixed::judge("ray-off-centre", ask_directly(student, AWAY * height, height, &slabs, 0.0))?;
        }
        for (count, mistake) in [(3, "unsorted-hit"), (fixed::MANY / 2, fixed::BOUND)] {
            // The highest slab is first in the list, then in its middle, and then last.
            let mut slabs: Vec<_> = (0..count).map(|depth| [-0.25 - depth as f32, -(depth as f32)]).collect();
            for places in [0, count / 2, count - 1 - count / 2] {
                slabs.rotate_right(places);
                fixed::judge(mistake, ask_directly(student, AWAY, 2.0, &slabs, 0.0))?;
            }
        }
        Ok(())
    })
}

pub fn edge(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    // Each variation drops further, up to some kilometres.
    let depth = trial.rng.vary(3.0, 3.0, 4.0) * trig::pow(1.55, trial.variation as f32);
    let (edge_at, end) = (between_ticks(0.8), between_ticks(trial.rng.vary(2.0, 1.5, 2.5)));
    track.slab([-1.0, edge_at], [-THICKNESS, 0.0], FLOOR);
    track.slab([edge_at, end], [-depth - THICKNESS, -depth], PASSABLE);
    walk(trial, &track, end + 0.5)?;
    fixed::ask(trial, |student| {
        // On the level, only rounding says whether a ray from the feet starts above the floor or in it.
        fixed::judge("ray-from-the-feet", ask_directly(student, AWAY, 2.0, &[[-1.0, 0.001]], 0.001))?;
        fixed::LARGE.into_iter().chain([fixed::FARTHEST]).try_for_each(|depth| {
            fixed::judge("ground-missed", ask_directly(student, AWAY, 2.0, &[[-2.0 * depth, -depth]], -depth))
        })
    })
}

/// Asks about a character of this `height` among `slabs`, each a bottom and a top. `ground` is the right answer.
///
/// Those heights are measured from the feet.
fn ask_directly(student: &Student, feet: Vec3, height: f32, slabs: &[[f32; 2]], ground: f32) -> Complaint {
    let size = height.max(ground.abs());
    let corner = |x: f32, y: f32, z: f32| feet + Vec3::new(x * size, y, z * size);
    let physics = world_of(slabs.iter().map(|&[low, high]| Aabb::new(corner(-1.0, low, -2.0), corner(3.0, high, 1.0))));
    let answer = student.ground_below(&World::new(physics.query_pipeline()), body(height / 5.0, height), feet);
    student.first_fault().map_or(Ok(()), Err)?;
    let right = feet + Vec3::Y * ground;
    Ok(answer.is_none_or(|point| point.distance(right) > SAME_PLACE * size).then(|| {
        format!(
            "for a character {} m tall at {}, among {} slabs, the ground is at {} and you give {}",
            fixed::number(height),
            fixed::point(feet),
            slabs.len(),
            fixed::point(right),
            answer.map_or("None".to_owned(), fixed::point)
        )
    }))
}

fn walk(trial: &mut Trial, track: &Track, length: f32) -> Result<(), Failure> {
    let mut run = track.start(trial, GROUND);
    for _ in 0..(length / TICK_DISTANCE) as usize {
        let asked = run.feet() + track.forward() * TICK_DISTANCE;
        run.step(track.forward() * SPEED)?;
        let cast = run.simulation.probes().iter().find_map(|probe| match *probe {
            Probe::Ray { origin, direction, hit } => Some((Ray::new(origin, direction), hit)),
            _ => None,
        });
        let Some((ray, answer)) = cast else {
            return Err(Failure::in_scene("no-ray", "you answered without casting a ray at the world".to_owned()));
        };
        let floor = track.floor(asked).map(|height| asked.with_y(height));
        let is_right =
            answer.zip(floor).map_or(answer == floor, |(answer, floor)| answer.distance(floor) <= SAME_PLACE);
        if !is_right {
            let (mistake, why) = wrong_ray(ray, asked, track.height).unwrap_or_else(|| {
                let hits = World::new(run.simulation.scenery()).ray_hits(ray);
                wrong_choice(run.student, answer, floor, hits.iter().map(|hit| hit.point))
            });
            return Err(Failure::in_scene(mistake, format!("{}. {why}", symptom(asked, answer, floor))));
        }
    }
    Ok(())
}

fn symptom(asked: Vec3, answer: Option<Vec3>, floor: Option<Vec3>) -> String {
    match (answer, floor) {
        (Some(answer), Some(floor)) => {
            format!("you stood on {}, but the ground is at {}", format_point(answer), format_point(floor))
        }
        (Some(answer), None) => format!("you walked off the edge and stood on thin air at {}", format_point(answer)),
        (None, floor) => {
            format!(
                "at {} you found no ground, but it is at {}",
                format_point(asked),
                format_point(floor.unwrap_or(asked))
            )
        }
    }
}

fn wrong_ray(ray: Ray, feet: Vec3, height: f32) -> Option<(&'static str, String)> {
    let offset = ray.origin - feet;
    if ray.dir.normalize_or_zero().distance(Vec3::NEG_Y) > SAME_PLACE {
        return Some((
            "ray-not-down",
            format!("Your ray pointed along {}, which is not straight down.", format_point(ray.dir)),
        ));
    }
    if !offset.is_finite() || offset.with_y(0.0).length() > SAME_PLACE {
        return Some((
            "ray-left-behind",
            format!("Your ray started at {}, away from the character.", format_point(ray.origin)),
        ));
    }
    let mistake = match offset.y / height {
        fraction if (fraction - 0.5).abs() * height <= SAME_PLACE => return None,
        -0.1..0.1 => "ray-from-the-feet",
        0.95..1.05 => "ray-from-the-head",
        _ => "ray-off-centre",
    };
    let above = rounded(offset.y);
    let centre = format!("this character is {height:.2} m tall, so its centre is at {:.3} m", height / 2.0);
    Some((mistake, format!("Your ray started {above:.2} m above the feet; {centre}.")))
}

fn wrong_choice(
    student: &Student,
    answer: Option<Vec3>,
    floor: Option<Vec3>,
    hits: impl Iterator<Item = Vec3>,
) -> (&'static str, String) {
    let hits: Vec<Vec3> = hits.collect();
    let mistake = match (answer, floor) {
        (None, _) => "ground-missed",
        (_, None) => "ground-invented",
        (Some(answer), _) if hits.iter().all(|hit| hit.distance(answer) > SAME_PLACE) => "not-a-hit",
        _ if always_takes_the_farthest(student) => "farthest-hit",
        _ => "unsorted-hit",
    };
    let heights: Vec<String> = hits.iter().map(|hit| format!("{:.2}", rounded(hit.y))).collect();
    let seen = if hits.is_empty() { "nothing".to_owned() } else { format!("surfaces at y = {}", heights.join(", ")) };
    (mistake, format!("Your ray was right, and hit {seen}."))
}

/// Whether the student takes the underside of a slab whichever of its faces is reported first.
fn always_takes_the_farthest(student: &Student) -> bool {
    transcript::mark(DIAGNOSIS);
    [0.0, std::f32::consts::PI].into_iter().all(|turn| {
        let mut physics = PhysicsWorld::new();
        physics.insert_collider(ColliderBuilder::cuboid(2.0, 0.5, 3.0).rotation(Vec3::X * turn), None);
        physics.step();
        let (world, feet) = (World::new(physics.query_pipeline()), Vec3::new(0.3, 0.5, 0.1));
        student.ground_below(&world, Settings::default().body(), feet).is_some_and(|ground| ground.y < 0.0)
    })
}
