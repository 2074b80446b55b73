//! Draws ghosts, each with its trail: the racers, the run before a what-if, a right answer, and the host's word.

use egui::{Color32, Rgba};
use parry3d::math::{Pose, Vec3};

use super::body_models::Ghost;
use super::debug_draw::DebugDraw;
use super::game::{Game, Trail};
use super::render_state::RenderState;
use crate::level::ControllerKind;

pub const PALE: Color32 = Color32::from_rgb(250, 250, 255);
const PRESENT: Color32 = Color32::from_rgb(255, 120, 30);

/// How far a trail reaches into the past and the future, in seconds.
const REACH: u32 = 8;

/// The number of line segments in one second of a trail.
const SEGMENTS_PER_SECOND: u32 = 20;

/// A gap between two points of a trail that is longer than this is a teleport, in metres.
const TELEPORT_GAP: f32 = 4.0;

/// A ghost that is closer than this to the player is left out, in metres.
const SAME_PLACE: f32 = 0.01;

fn colour_of(controller: ControllerKind) -> Color32 {
    match controller {
        ControllerKind::Ray => Color32::from_rgb(255, 190, 20),
        ControllerKind::Sweep => Color32::from_rgb(20, 190, 255),
        ControllerKind::Rapier => Color32::from_rgb(255, 80, 190),
        ControllerKind::Custom => PRESENT,
    }
}

fn trails(game: &Game) -> impl Iterator<Item = (&Trail, Color32)> {
    let racers =
        game.race.iter().flat_map(|race| &race.racers).map(|racer| (&racer.trail, colour_of(racer.controller)));
    let answer = game.demo_trail.iter().filter(|demo_trail| !demo_trail.is_recording);
    racers.chain(game.what_if.iter().map(|what_if| &what_if.old).chain(answer).map(|trail| (trail, PALE)))
}

/// The figures of those ghosts whose gaits are known. One that is where the player is would only cover the player.
pub fn figures(game: &Game) -> Vec<Ghost> {
    let (state, seconds) = (game.render_state(), game.simulation().rate().seconds_per_tick());
    let figure = |(trail, colour): (&Trail, Color32)| {
        let feet = trail.at(state.tick()).filter(|feet| feet.distance(state.feet) > state.size().0)?;
        let (gait, [red, green, blue, _]) = (trail.gait_at(state.tick(), seconds)?, Rgba::from(colour).to_array());
        Some(Ghost { pose: Pose::from_parts(feet, gait.facing), gait, colour: [red, green, blue] })
    };
    trails(game).filter_map(figure).collect()
}

pub fn draw(painter: &DebugDraw, game: &Game) {
    let ghosts = GhostPainter { painter, game };
    let own = |tick: usize| Some(game.timeline.samples().get(tick)?.position.feet);
    let state = game.render_state();

    for (row, (trail, colour)) in trails(game).enumerate() {
        ghosts.ghost(trail, colour, row);
    }
    if !game.is_live() {
        ghosts.path(own, PRESENT);
    }
    let recorded = game
        .demo_trail
        .as_ref()
        .filter(|demo_trail| demo_trail.is_recording)
        .and_then(|demo_trail| demo_trail.at(state.latest.tick as f64));
    if recorded.is_some_and(|feet| feet != state.latest.feet) {
        ghosts.outline(state.latest.feet, None, "this version", PRESENT, 0);
    }
}

/// Draws the player where the host last said that it was, unless that is where it is.
pub fn draw_confirmed(painter: &DebugDraw, state: RenderState, feet: Vec3) {
    if feet.distance(state.latest.feet) < SAME_PLACE {
        return;
    }
    painter.with_up(state.up()).capsule(feet, state.size().0, state.size().1, PALE, 0.15);
    painter.tag(feet, 0, "on the host", PALE);
}

struct GhostPainter<'a> {
    painter: &'a DebugDraw,
    game: &'a Game,
}

impl GhostPainter<'_> {
    fn ghost(&self, trail: &Trail, colour: Color32, row: usize) {
        self.path(|tick| trail.at(tick as f64), colour);
        if let Some(feet) = trail.at(self.game.render_state().tick()) {
            self.outline(feet, trail.size, &trail.label, colour, row);
        }
    }

    /// Labels in different rows do not cover each other when their ghosts stand in one place.
    fn outline(&self, feet: Vec3, size: Option<[f32; 2]>, label: &str, colour: Color32, row: usize) {
        let character = &self.game.level.scene.character;
        let [radius, height] = size.unwrap_or([character.radius, character.height]);
        self.painter.capsule(feet, radius, height, colour, 0.12);
        self.painter.tag(feet, row, label, colour);
    }

    fn path(&self, feet_at: impl Fn(usize) -> Option<Vec3>, colour: Color32) {
        let (cursor, hz) = (self.game.timeline.cursor(), self.game.simulation().rate().hz());
        let (reach, stride) = ((REACH * hz) as usize, (hz / SEGMENTS_PER_SECOND).max(1) as usize);
        // The same ticks are picked on every frame, so that the line holds still.
        let ticks = (cursor.saturating_sub(reach) / stride * stride..cursor + reach).step_by(stride);
        let points: Vec<Vec3> = ticks.filter_map(feet_at).collect();
        for pair in points.windows(2).filter(|pair| (f32::EPSILON..TELEPORT_GAP).contains(&pair[0].distance(pair[1]))) {
            self.painter.line(pair[0], pair[1], colour);
        }
    }
}
