//! The checks of `spot_to_get_off`.

use parry3d::math::Vec3;

use super::scene::{HORSE, HORSE_RADIUS, SLOTS, horse, horse_scene, mounted, start_straight};
use crate::lab::checks::common::{BARRIER, FLOOR, THICKNESS, block, format_point};
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::{Command, Spot};

/// How far a fence or an edge is from the middle of the horse, in metres. A spot beyond such a fence is clear.
pub const BESIDE: f32 = HORSE_RADIUS + 0.05;

/// How many different hazards there are.
const CASES: usize = 4;

/// The farthest that the nearest spot of a seeded question is, in metres.
const FAR: f32 = 4.0;

/// What can be wrong with a spot, and the mistake of taking it anyway.
type Defect = (fn(&mut Spot), &'static str, &'static str);
const DEFECTS: [Defect; 3] = [
    (|spot| spot.is_reachable = false, "through-wall", "cannot be reached"),
    (|spot| spot.has_ground = false, "over-cliff", "has no ground"),
    (|spot| spot.is_clear = false, "into-obstacle", "is not clear"),
];

/// A thin fence across the horizontal axis `side`, on that side of a horse at `place`.
pub fn fence(place: Vec3, side: Vec3) -> String {
    let size = Vec3::new(7.0, 1.4, 7.0) - side.abs() * 6.96;
    block(place + side * BESIDE + Vec3::Y * 0.7, size, BARRIER)
}

pub fn nearest(trial: &mut Trial) -> Result<(), Failure> {
    let (place, question) = (trial.rng.place(), Question::new(&mut trial.rng));
    let mut run = start_straight(trial, &horse_scene(place));
    let Some(feet) = get_off(&mut run, place)? else {
        return Err(Failure::in_scene(
            "never-gets-off",
            "there is open ground all round, and you stayed on".to_owned(),
        ));
    };
    // The slot is forward of the middle, and the engine gives a seat that leans to the left.
    let is_nearest = (feet.with_y(0.0).length() - 1.0).abs() < 0.05 && feet.x < -0.3 && feet.z < -0.3;
    if !is_nearest {
        let text = format!(
            "the nearest spots are by the horse's left shoulder, and you got off at {} from it",
            format_point(feet)
        );
        return Err(Failure::in_scene(diagnose(run.student), text));
    }
    question.takes_the_best(run.student, &[])?;
    fixed::ask(trial, ask_at_every_distance)
}

fn ask_at_every_distance(student: &Student) -> Result<(), Failure> {
    let rng = &mut Rng::fixed();
    let named = |mistake: &'static str| move |failure| Failure { mistake: mistake.to_owned(), ..failure };
    Question::in_every_order([0.0, FAR]).try_for_each(|question| question.takes_the_best(student, &[]))?;
    let mut ask =
        |seat, closest, gap| Question::of(rng, seat, Question::SPOTS, closest, gap).takes_the_best(student, &[]);
    for _ in 0..16 {
        ask(Vec3::X * fixed::TINY, 1.0, fixed::SMALL).map_err(named(fixed::TOLERANCE))?;
        for closest in fixed::LARGE.into_iter().chain([fixed::FARTHEST]) {
            ask(Vec3::ONE * closest, closest, closest / 16.0).map_err(named("search-bounded"))?;
        }
    }
    let mut crowded = Question::of(rng, Vec3::ONE, fixed::MANY, 1.0, 0.01);
    for _ in 0..2 {
        crowded.takes_the_best(student, &[]).map_err(named(fixed::BOUND))?;
        // The nearest spot comes last.
        crowded.order = (0..fixed::MANY).rev().collect();
    }
    Ok(())
}

pub fn hazards(trial: &mut Trial) -> Result<(), Failure> {
    let (place, question) = (trial.rng.place(), Question::new(&mut trial.rng));
    // From the middle of the horse, the nearest spot is straight to the left.
    let rider = mounted(place) + &horse(HORSE, place, [SLOTS[0].with_z(0.0), SLOTS[1]], "");
    let ground = |left: f32| {
        let size = Vec3::new(left + 6.0, THICKNESS, 12.0);
        block(place + Vec3::new((6.0 - left) / 2.0, -THICKNESS / 2.0, 0.0), size, FLOOR)
    };
    let trough = block(place + Vec3::new(-1.3, 0.15, 0.0), Vec3::new(0.5, 0.3, 4.0), BARRIER);
    let stall = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| fence(place, side)).concat();
    let variation = trial.variation;
    // The scenery, how far to the left it is safe to get off, and the mistake and message for going further.
    let (scenery, room, mistake, text) = match variation % CASES {
        0 => (ground(6.0) + &fence(place, Vec3::NEG_X), Some(BESIDE), "through-wall", "you got off through the fence"),
        1 => (ground(BESIDE), Some(BESIDE), "over-cliff", "you got off over the cliff"),
        2 => (ground(6.0) + &trough, Some(0.8), "into-obstacle", "you got off with your legs in the trough"),
        _ => (ground(6.0) + &stall, None, "forced-off", "there are fences all round, and you got off all the same"),
    };
    let mut run = start_straight(trial, &(scenery + &rider));
    match (get_off(&mut run, place)?, room) {
        (None, Some(_)) => Err(Failure::in_scene("gives-up", "the right side is open, and you stayed on".to_owned())),
        (Some(feet), _) if room.is_none_or(|room| feet.x < -room) => Err(Failure::in_scene(mistake, text.to_owned())),
        // Direct questions wait for every case to be played, so a mistake that the window can show comes first.
        _ if variation < CASES => Ok(()),
        _ => {
            question.avoids_hazards(run.student)?;
            fixed::ask(trial, |student| {
                Question::in_every_order([0.3, FAR]).try_for_each(|question| question.avoids_hazards(student))
            })
        }
    }
}

/// Presses use, and gives the place where the character got off, from the horse's `place`.
fn get_off(run: &mut Run, place: Vec3) -> Result<Option<Vec3>, Failure> {
    run.wait(10)?;
    let frame = run.tick(Command { r#use: true, ..Command::default() })?;
    // Long enough for a fall to show.
    run.wait(25)?;
    Ok(frame.seat.is_none().then(|| frame.feet - place))
}

/// Spots that are made in the order of their distance from the seat, and then shuffled.
#[derive(Clone)]
struct Question {
    seat: Vec3,
    nearest_first: Vec<Spot>,
    order: Vec<usize>,
}

impl Question {
    const SPOTS: usize = 7;

    fn new(rng: &mut Rng) -> Self {
        let closest = rng.vary(1.0, 0.3, FAR);
        Self::near(rng, closest)
    }

    fn near(rng: &mut Rng, closest: f32) -> Self {
        let seat = rng.place();
        Self::of(rng, seat, Self::SPOTS, closest, 0.1)
    }

    /// The same questions on every seed, for two distances of the nearest spot. Each spot comes in each place of the list.
    fn in_every_order(distances: [f32; 2]) -> impl Iterator<Item = Self> {
        let mut rng = Rng::fixed();
        distances.repeat(8).into_iter().flat_map(move |closest| {
            let mut question = Self::near(&mut rng, closest);
            (0..Self::SPOTS).map(move |_| {
                question.order.rotate_left(1);
                question.clone()
            })
        })
    }

    /// `count` spots, the nearest of which is `closest` metres away, and each other `gap` further than the last.
    fn of(rng: &mut Rng, seat: Vec3, count: usize, closest: f32, gap: f32) -> Self {
        let spot = |rank: usize| {
            let way = Vec3::X.rotate_z(rng.vary(0.0, -1.0, 1.0)).rotate_y(rng.vary(rank as f32, -3.1, 3.1));
            let feet = seat + way * (closest + gap * rank as f32);
            Spot { feet, has_ground: true, is_clear: true, is_reachable: true }
        };
        let nearest_first = (0..count).map(spot).collect();
        let mut order: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut order);
        Self { seat, nearest_first, order }
    }

    /// The spots, with one of `defects` in each of the nearest.
    fn with_defects(&self, defects: &[Defect]) -> Vec<Spot> {
        let mut spots = self.nearest_first.clone();
        for (spot, (add_defect, ..)) in spots.iter_mut().zip(defects) {
            add_defect(spot);
        }
        spots
    }

    fn takes_the_best(&self, student: &Student, defects: &[Defect]) -> Result<(), Failure> {
        let (spots, best) = (self.with_defects(defects), defects.len());
        let shuffled: Vec<Spot> = self.order.iter().map(|&rank| spots[rank]).collect();
        let Some(feet) = student.spot_to_get_off(self.seat, &shuffled)? else {
            let away = spots[best].feet.distance(self.seat);
            return fail("gives-up", &format!("you take none, although one {away:.2} m away will do"));
        };
        match spots.iter().position(|spot| spot.feet.abs_diff_eq(feet, 0.001_f32.max(feet.length() / 1e5))) {
            None => fail("spot-invented", &format!("you give {}, which is not one", format_point(feet))),
            Some(rank) if rank < best => fail(defects[rank].1, &format!("you take one that {}", defects[rank].2)),
            Some(rank) if rank > best => {
                let [taken, best] = [feet, spots[best].feet].map(|feet| feet.distance(self.seat));
                fail("not-nearest", &format!("you take one {taken:.3} m away, when one at {best:.3} m will do"))
            }
            Some(_) => Ok(()),
        }
    }

    /// Takes the best spot that has no defect, and stays on if there is none.
    fn avoids_hazards(&self, student: &Student) -> Result<(), Failure> {
        self.takes_the_best(student, &DEFECTS)?;
        for count in [DEFECTS.len(), 0] {
            if student.spot_to_get_off(self.seat, &self.with_defects(&DEFECTS)[..count])?.is_some() {
                return fail("forced-off", &format!("none of the {count} will do, and you get off all the same"));
            }
        }
        Ok(())
    }
}

fn fail(mistake: &str, text: &str) -> Result<(), Failure> {
    Err(Failure::direct_question(mistake, format!("that went well. But of other spots, {text}")))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let spot = Spot { feet: Vec3::X, has_ground: true, is_clear: true, is_reachable: true };
    let takes_the_only_one = student.spot_to_get_off(Vec3::Y, &[spot]).is_ok_and(|feet| feet == Some(spot.feet));
    if takes_the_only_one { "not-nearest" } else { "spot-invented" }
}
