//! Fixed questions: direct calls that are the same on every seed, so that a mark does not hang on the seed.
//!
//! They hold the cases that decide a mark: the ends of each range that the scenes draw from, cases that only rounding
//! sets apart, and sizes that no scene has. A check asks them once, after its last scene.

use parry3d::math::Vec3;

use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::{Trial, VARIATIONS};

/// The mistake of an answer that is right for usual sizes, and wrong for large ones.
pub const BOUND: &str = "made-up-bound";

/// The mistake of an answer that is right for usual sizes, and wrong for small ones.
pub const TOLERANCE: &str = "made-up-tolerance";

/// What the lengths of a question are multiplied by. These are powers of two, which change no rounding.
///
/// The last is past a million.
pub const LARGE: [f32; 3] = [32.0, 2048.0, 2_097_152.0];

/// Makes a metre into 4 mm. So a tolerance of 0.001 passes as an allowance for rounding, and one of 0.01 does not.
pub const SMALL: f32 = 1.0 / 256.0;

/// A length in metres that is too long to be taken for zero, and under the tolerance of 0.01 that many do take so.
pub const TINY: f32 = 0.008;

/// A distance for a search to find, in metres: past any starting value that has ten digits.
pub const FARTHEST: f32 = 17_179_869_184.0;

/// The length of a long list: past 1000 and 1024, and no longer, since a right answer may take cubic time.
pub const MANY: usize = 1030;

/// Whole numbers in rising order, among them those that are often made to stand for "none" or "the most".
pub const NUMBERS: [usize; 14] =
    [0, 1, 2, 99, 100, 255, 256, 999, 1000, 65_535, 65_536, 1_000_000, 2_000_000_000, 2_000_000_001];

/// What is wrong with an answer, if anything. The words follow "But".
pub type Complaint = Result<Option<String>, Failure>;

/// Asks `questions`, if this is the check's last variation.
pub fn ask(trial: &Trial, questions: impl FnOnce(&Student) -> Result<(), Failure>) -> Result<(), Failure> {
    if trial.variation + 1 < VARIATIONS {
        return Ok(());
    }
    // Lab 1's functions record a fault, and do not return it.
    let failure = questions(&trial.student).err().or_else(|| trial.student.first_fault());
    failure.map_or(Ok(()), |failure| Err(if failure.is_to_do() { failure } else { failure.into_direct_question() }))
}

/// Fails with `mistake` if there is a complaint. A panic at a large size is a bound too, such as an array's length.
pub fn judge(mistake: &str, complaint: Complaint) -> Result<(), Failure> {
    let text = match complaint {
        Ok(None) => return Ok(()),
        Ok(Some(text)) => text,
        Err(fault) if mistake == BOUND && fault.mistake == "panic" => format!("for a larger question, {}", fault.text),
        Err(fault) => return Err(fault),
    };
    Err(Failure::direct_question(mistake, format!("the scenes went well. But {text}")))
}

/// Asks `question` at the scale of 1, where a wrong answer is `mistake`, and then at each large scale.
pub fn at_large_scales(mistake: &str, question: impl Fn(f32) -> Complaint) -> Result<(), Failure> {
    judge(mistake, question(1.0))?;
    LARGE.into_iter().try_for_each(|scale| judge(BOUND, question(scale)))
}

/// Like [`at_large_scales`], and then at the small scale.
pub fn at_every_scale(mistake: &str, question: impl Fn(f32) -> Complaint) -> Result<(), Failure> {
    at_large_scales(mistake, &question)?;
    judge(TOLERANCE, question(SMALL))
}

/// The first complaint about any of `cases`.
pub fn first_complaint<T>(cases: impl IntoIterator<Item = T>, question: impl FnMut(T) -> Complaint) -> Complaint {
    cases.into_iter().map(question).find_map(Result::transpose).transpose()
}

/// How far off a length may be at `scale`, if it may be `usual` off at the scale of 1. It is never under a millimetre.
pub fn allowance(usual: f32, scale: f32) -> f32 {
    (usual * scale).max(0.001)
}

/// A number to four decimals, with no zeros after it.
pub fn number(value: f32) -> f64 {
    // Adding zero turns -0 into 0.
    (f64::from(value) * 10_000.0).round() / 10_000.0 + 0.0
}

/// A point to four decimals.
pub fn point(value: Vec3) -> String {
    let [x, y, z] = value.to_array().map(number);
    format!("({x}, {y}, {z})")
}
