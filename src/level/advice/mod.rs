//! Guesses at why a level that loaded will not play well: other units, or another axis up.

mod survey;
#[cfg(test)]
mod tests;
mod units;

use parry3d::math::Vec3;

use super::scene::SceneFile;
use super::spawn::{SolidQuery, sky_box};
use super::{Solid, Up};
use survey::Survey;

pub const NOWHERE_TO_STAND: &str =
    "found no clear, walkable ground to stand on. Give a spawn with --spawn X,Y,Z, or check --up and --scale.";

pub const SCALES: &str = "--scale 0.01 for centimetres or --scale 0.001 for millimetres";

/// A level with Z up measures less along Z than this fraction of its other sides.
const SHALLOW: f32 = 0.8;
/// It also has this many times as much area facing along Z as along any other axis.
const MOSTLY: f32 = 1.2;

/// The overrides that would make a level walkable. `None` where it seems right as it is, or the user has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Advice {
    /// For [`Overrides::scale`](super::Overrides::scale).
    pub scale: Option<f32>,
    /// For [`Overrides::up`](super::Overrides::up).
    pub up: Option<Up>,
}

/// Advice, and the warnings that give its reasons. What the user has set is trusted.
pub(super) fn on_units_and_axes(file: &SceneFile, solids: &[Solid]) -> (Advice, Vec<String>) {
    let (mut advice, mut warnings) = (Advice::default(), Vec::new());
    let Some(query) = SolidQuery::new(solids) else { return (advice, warnings) };
    if file.meshes.iter().any(|mesh| mesh.up.is_none()) && lies_on_its_side(&query) {
        advice.up = Some(Up::Z);
        warnings.push("the level seems to lie on its side. If it was made with Z up, pass --up z.".to_owned());
    }
    let (character, width) = (&file.scene.character, query.bounds.extents().max_element());
    let is_tiny = width < character.height;
    // Boxes are in metres whatever the scale, so a scene that has some was laid out by eye.
    let may_be_large = file.boxes.is_empty() && width >= units::LEAST_WIDTH;
    if file.meshes.iter().any(|mesh| mesh.scale.is_none()) && (is_tiny || may_be_large) {
        // A sky box is a huge room in any unit.
        let query = sky_box::contents(&query, character).unwrap_or(query);
        let survey = Survey::of(&query, if advice.up.is_some() { Vec3::Z } else { Vec3::Y });
        let guess = if is_tiny { units::enlarged(&survey, character) } else { units::reduced(&survey, character) };
        advice.scale = guess.as_ref().map(|guess| guess.scale);
        let size = if is_tiny { format!("only {width:.3}") } else { format!("{width:.0}") };
        warnings.extend(match guess {
            Some(guess) => Some(format!("the level is {size} m across{guess}")),
            None => is_tiny.then(|| format!("the level is {size} m across. If it should be larger, pass --scale.")),
        });
    }
    (advice, warnings)
}

/// Levels are wider than they are tall. They have more floor than wall, or else stairs that say which way is up.
fn lies_on_its_side(query: &SolidQuery) -> bool {
    let size = query.bounds.extents();
    if size.z > SHALLOW * size.x.min(size.y) {
        return false;
    }
    let mut facing = Vec3::ZERO;
    query.for_each_triangle(|triangle| facing += triangle.scaled_normal().abs());
    let stairs = |up| Survey::of(query, up).risers.len();
    facing.z > MOSTLY * facing.y.max(facing.x) || stairs(Vec3::Z) > 2 * stairs(Vec3::Y)
}
