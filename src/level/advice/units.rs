//! From a level's measurements to the unit that it was built in.

use std::fmt;

use super::survey::Survey;
use crate::level::Character;

/// A level that is narrower than this is in metres: at 8 units to the metre, it would be one small room.
pub const LEAST_WIDTH: f32 = 48.0;
/// With no stairs to go by, a level must be this wide before its doors are doubted. A hangar has large doors.
const WIDTH_FOR_DOORS: f32 = 150.0;
/// The same for its ceilings and its walls.
const WIDTH_FOR_WALLS: f32 = 300.0;
/// No level in metres has higher steps than this. Blocks of about 1 m are common.
const HIGHEST_RISER: f32 = 1.4;
/// Nor are most of its doors or its ceilings higher than this.
const HIGHEST_DOOR: f32 = 14.0;
/// An arena in metres has something lower than this in it.
const HIGHEST_CRATE: f32 = 6.0;
/// An open level in metres, even a city of towers, has something lower than this.
const HIGHEST_BUILDING: f32 = 90.0;
/// Nor are a tenth of its buildings higher than this.
const HIGHEST_TOWER: f32 = 240.0;
/// A level with nothing to measure is doubted from this width on.
const WIDEST_TERRAIN: f32 = 20_000.0;

/// A door is between these many steps high. Any other is a nook or a gateway, and says nothing of the scale.
const STEPS_TO_A_DOOR: [f32; 2] = [7.5, 20.0];

// What these things usually measure in a game, in metres.
const RISER: f32 = 0.21;
const DOOR: f32 = 2.6;
const CEILING: f32 = 3.5;
const LEDGE: f32 = 1.5;
const TERRAIN: f32 = 100.0;

/// The metres in a unit, and its name.
type Unit = (f32, &'static str);

const SMALL_UNITS: [Unit; 8] = [
    (0.125, "8 units to the metre"),
    (0.0625, "16 units to the metre"),
    (0.03125, "32 units to the metre"),
    (0.0254, "inches"),
    (0.025, "40 units to the metre"),
    (0.015625, "64 units to the metre"),
    (0.01, "centimetres"),
    (0.001, "millimetres"),
];
/// An exporter has applied its unit once too often.
const LARGE_UNITS: [Unit; 3] =
    [(39.37, "metres that were taken for inches"), (100.0, "hundreds of metres"), (1000.0, "kilometres")];

/// A unit, and the measurement that speaks for it. It is displayed as the end of a sentence.
pub struct Guess {
    pub scale: f32,
    unit: &'static str,
    evidence: Option<Measurement>,
}

#[derive(Clone, Copy)]
struct Measurement {
    what: &'static str,
    found: f32,
    /// In metres.
    usual: f32,
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scale, unit, evidence } = self;
        let Some(Measurement { what, found, .. }) = evidence else {
            return write!(f, ". If it is in {unit}, pass --scale {scale}; if it is in metres, --scale 1.");
        };
        let (digits, scaled) = (if *found < 1.0 { 4 } else { 1 }, found * scale);
        write!(f, ", and its {what} are {found:.digits$} m high. It seems to be in {unit}: ")?;
        write!(f, "--scale {scale} makes them {scaled:.2} m. If it is in metres, pass --scale 1.")
    }
}

/// The unit of a level that is too large for anyone to walk. `None` if it may be in metres.
pub fn reduced(survey: &Survey, character: &Character) -> Option<Guess> {
    let [steps, doors, ceilings, ledges] = measurements(survey);
    // Giants have large stairs.
    let stature = (character.height / Character::default().height).max(1.0);
    let over = |measurement: Option<Measurement>, most: f32| measurement.is_some_and(|it| it.found > most * stature);
    let has_human_doors = doors.is_some() && !over(doors, HIGHEST_DOOR / 2.0);
    let is_oversized = if steps.is_some() {
        over(steps, HIGHEST_RISER) && !has_human_doors
    } else if doors.is_some() {
        let has_small_things = ledges.is_some() && !over(ledges, HIGHEST_RISER);
        survey.width >= WIDTH_FOR_DOORS && over(doors, HIGHEST_DOOR) && !has_small_things
    } else if survey.width < WIDTH_FOR_WALLS {
        false
    } else if ceilings.is_some() {
        over(ceilings, HIGHEST_DOOR) && (ledges.is_none() || over(ledges, HIGHEST_CRATE))
    } else if survey.is_walled && ledges.is_some() {
        over(ledges, HIGHEST_CRATE)
    } else {
        let has_towers = survey.ledges.get(survey.ledges.len() * 9 / 10).is_some_and(|&high| high > HIGHEST_TOWER);
        over(ledges, HIGHEST_BUILDING) || has_towers || survey.width >= WIDEST_TERRAIN
    };
    is_oversized.then(|| likeliest(&SMALL_UNITS, survey, character))
}

/// The unit of a level that is smaller than the character. `None` if it has no stairs: it may be a prop.
pub fn enlarged(survey: &Survey, character: &Character) -> Option<Guess> {
    (!survey.risers.is_empty()).then(|| likeliest(&LARGE_UNITS, survey, character))
}

/// The best evidence first. The lower doors may be the gaps under furniture, and the higher ledges may be towers.
fn measurements(survey: &Survey) -> [Option<Measurement>; 4] {
    let measure = |what, sorted: &[f32], fraction: f32, usual| {
        sorted.get((sorted.len() as f32 * fraction) as usize).map(|&found| Measurement { what, found, usual })
    };
    [
        measure("steps", &survey.risers, 0.4, RISER),
        measure("doors and corridors", &survey.doors, 0.7, DOOR),
        measure("ceilings", &survey.ceilings, 0.5, CEILING),
        measure("lower ledges", &survey.ledges, 0.2, LEDGE),
    ]
}

/// The unit in which the character climbs the stairs and passes the doors, and these are nearest to their usual size.
fn likeliest(units: &[Unit], survey: &Survey, character: &Character) -> Guess {
    let [steps, doors, ceilings, ledges] = measurements(survey);
    let [least, most] = STEPS_TO_A_DOOR;
    let doors = doors.filter(|doors| steps.is_none_or(|steps| (least..=most).contains(&(doors.found / steps.found))));
    let evidence: Vec<Measurement> = match (steps, doors) {
        (None, None) => ledges.into_iter().chain(ceilings).collect(),
        _ => steps.into_iter().chain(doors).collect(),
    };
    let terrain = [Measurement { what: "", found: survey.width, usual: TERRAIN }];
    let misfit = |&(scale, _): &Unit| {
        let too_high = steps.is_some_and(|steps| steps.found * scale > character.step_height);
        let too_low = doors.is_some_and(|doors| doors.found * scale < character.height);
        let all = if evidence.is_empty() { &terrain[..] } else { &evidence };
        let errors = all.iter().map(|it| libm::logf(it.found * scale / it.usual));
        f32::from(too_high) + f32::from(too_low) + errors.map(|error| error * error).sum::<f32>()
    };
    let (scale, unit) = units.iter().copied().min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(units[0]);
    Guess { scale, unit, evidence: evidence.first().copied() }
}
