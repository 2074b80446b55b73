//! A character that no controller moves. A check asks one function where it goes, and puts it there.

use parry3d::math::Vec3;

use super::site::Site;
use crate::lab::Code;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::CLOSE;
use crate::lab::trial::{Run, Trial};
use crate::level::Change;
use crate::sim::Command;

/// The length of a tick's move, in metres.
pub const STRIDE: f32 = 0.05;

/// A wild answer moves the puppet no further than this, in metres, so that the scene stays in view.
const LONGEST_LEAP: f32 = 2.0;

/// A move under this is rounding, in metres, and must not turn the figure round or mark the timeline.
const TREMOR: f32 = 0.000_1;

/// A miss of this size is plain to see in the window, in metres. A smaller one is given until the last tick to grow.
const PLAIN: f32 = 0.5;

pub struct Puppet<'a> {
    run: Run<'a>,
    site: &'a Site,
    pub student: &'a Student,
    /// In the site's layout.
    pub feet: Vec3,
}

/// Whether to stop for a puppet that is `metres` from where it belongs.
pub fn is_miss(metres: f32, is_last_tick: bool) -> bool {
    metres > if is_last_tick { CLOSE } else { PLAIN }
}

impl<'a> Puppet<'a> {
    pub fn start(trial: &'a mut Trial, site: &'a Site) -> Self {
        // On lab 1's makeshifts, the ray controller goes wherever it is told.
        let run = trial.start_with_method(&site.scene("ray"), Student::new(Code::MAKESHIFT, Vec::new()));
        run.film.is_puppet = true;
        Self { student: run.student, run, site, feet: site.start }
    }

    /// Moves by `way` in one tick. It walks the level part, so that the figure faces the way that it goes.
    pub fn go(&mut self, way: Vec3) -> Result<(), Failure> {
        self.feet += way.clamp_length_max(LONGEST_LEAP);
        let (from, to) = (self.run.feet(), self.site.in_world(self.feet));
        let level = Some((to - from).with_y(0.0)).filter(|level| level.length() > TREMOR).unwrap_or_default();
        let walk = level / self.run.simulation.rate().seconds_per_tick();
        let change = ((to.y - from.y).abs() > TREMOR).then_some(Change::Teleport(from.with_y(to.y)));
        self.run.tick(Command { change, ..Command::walking(walk) }).map(drop)
    }

    /// Goes straight to `place` in `ticks`.
    pub fn go_to(&mut self, place: Vec3, ticks: usize) -> Result<(), Failure> {
        let way = (place - self.feet) / ticks as f32;
        (0..ticks).try_for_each(|_| self.go(way))
    }
}
