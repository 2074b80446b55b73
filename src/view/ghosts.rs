//! Draws the characters that are not really there, each with its trail: rivals, and other versions of the past.

use egui::Color32;
use parry3d::math::Vec3;

use super::game::{Game, Trail};
use super::sketch::Sketch;
use crate::level::ControllerKind;

pub const PALE: Color32 = Color32::from_rgb(250, 250, 255);
const PRESENT: Color32 = Color32::from_rgb(255, 120, 30);

/// How far a trail reaches into the past and the future, in seconds.
const REACH: u32 = 8;

/// How many straight pieces a second of trail is drawn with.
const PIECES_A_SECOND: u32 = 20;

/// A gap between two points of a trail that is longer than this is a teleport, in metres.
const LEAP: f32 = 4.0;

fn colour_of(controller: ControllerKind) -> Color32 {
    match controller {
        ControllerKind::Ray => Color32::from_rgb(255, 190, 20),
        ControllerKind::Sweep => Color32::from_rgb(20, 190, 255),
        ControllerKind::Rapier => Color32::from_rgb(255, 80, 190),
    }
}

pub fn draw(sketch: &Sketch, game: &Game) {
    let pen = Pen { sketch, game };
    let own = |tick: usize| Some(game.timeline.samples().get(tick)?.position.feet);
    let moment = game.moment();

    for (row, rival) in game.race.iter().flat_map(|race| &race.rivals).enumerate() {
        pen.ghost(&rival.trail, colour_of(rival.controller), row);
    }
    for trail in game.what_if.iter().map(|what_if| &what_if.old).chain(game.given.iter().filter(|given| !given.leads)) {
        pen.ghost(trail, PALE, 0);
    }
    if !game.is_live() {
        pen.path(own, PRESENT);
    }
    let recorded =
        game.given.as_ref().filter(|given| given.leads).and_then(|given| given.at(moment.latest.tick as f64));
    if recorded.is_some_and(|feet| feet != moment.latest.feet) {
        pen.outline(moment.latest.feet, None, "this version", PRESENT, 0);
    }
}

struct Pen<'a> {
    sketch: &'a Sketch,
    game: &'a Game,
}

impl Pen<'_> {
    fn ghost(&self, trail: &Trail, colour: Color32, row: usize) {
        self.path(|tick| trail.at(tick as f64), colour);
        if let Some(feet) = trail.at(self.game.moment().tick()) {
            self.outline(feet, trail.size, &trail.label, colour, row);
        }
    }

    /// Labels in different rows do not cover each other when their ghosts stand in one place.
    fn outline(&self, feet: Vec3, size: Option<[f32; 2]>, label: &str, colour: Color32, row: usize) {
        let character = &self.game.level.scene.character;
        let [radius, height] = size.unwrap_or([character.radius, character.height]);
        self.sketch.capsule(feet, radius, height, colour, 0.25);
        self.sketch.tag(feet, row, label, colour);
    }

    fn path(&self, feet_at: impl Fn(usize) -> Option<Vec3>, colour: Color32) {
        let (cursor, hz) = (self.game.timeline.cursor(), self.game.simulation().rate().hz());
        let (reach, stride) = ((REACH * hz) as usize, (hz / PIECES_A_SECOND).max(1) as usize);
        // The same ticks are picked on every frame, so that the line holds still.
        let ticks = (cursor.saturating_sub(reach) / stride * stride..cursor + reach).step_by(stride);
        let points: Vec<Vec3> = ticks.filter_map(feet_at).collect();
        for pair in points.windows(2).filter(|pair| (f32::EPSILON..LEAP).contains(&pair[0].distance(pair[1]))) {
            self.sketch.line(pair[0], pair[1], colour);
        }
    }
}
