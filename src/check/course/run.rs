//! A finished run, and the measurements that a rule can take of it.

use parry3d::glamx::DVec3;

use super::Measure;
use super::variation::Variation;
use crate::check::{Fault, FaultKind};
use crate::level::Character;
use crate::sim::{Command, EventKind, Frame, script_ticks};

pub struct Run<'a> {
    pub variation: &'a Variation,
    pub frames: &'a [Frame],
    pub faults: &'a [Fault],
    /// How many faults the scene referee found, if the scene has other bodies.
    pub scene_faults: usize,
}

impl Run<'_> {
    pub fn character(&self) -> &Character {
        &self.variation.level.scene.character
    }

    pub fn radius(&self) -> f64 {
        self.character().radius.into()
    }

    pub fn gravity(&self) -> f64 {
        self.variation.level.scene.world.gravity.into()
    }

    /// Of `values`, which has one for each lane of the scene, the one for this run.
    pub fn by_lane<const N: usize>(&self, values: [f64; N]) -> f64 {
        values[self.variation.lane]
    }

    /// Where the scene puts the feet, before any controller has moved them.
    pub fn spawn(&self) -> DVec3 {
        self.variation.level.spawn.unwrap_or_default().as_dvec3()
    }

    pub fn whole(&self) -> Span<'_> {
        Span { frames: self.frames, commands: &self.variation.commands }
    }

    /// The time of one entry of the script, counted from 0.
    pub fn entry(&self, index: usize) -> Span<'_> {
        let Variation { level, rate, commands, .. } = self.variation;
        let [start, end] =
            [index, index + 1].map(|entries| script_ticks(&level.scene.script[..entries], *rate) as usize);
        Span { frames: &self.frames[start..=end], commands: &commands[start..end] }
    }

    /// The least `value` of the positions that another body has. It is not a number if the body is ever missing.
    pub fn least(&self, name: &str, value: fn(DVec3) -> f64) -> f64 {
        let values = self.frames.iter().map(|frame| value(position_of(frame, name)));
        values.fold(f64::INFINITY, |least, value| if least.is_nan() || least < value { least } else { value })
    }

    pub fn count_events(&self, kind: EventKind) -> usize {
        self.frames.iter().flat_map(|frame| &frame.events).filter(|event| event.kind == kind).count()
    }

    pub fn count_faults(&self, counts: impl Fn(&FaultKind) -> bool) -> usize {
        self.faults.iter().filter(|fault| counts(&fault.kind)).count()
    }
}

fn position_of(frame: &Frame, name: &str) -> DVec3 {
    frame.body(name).map_or(DVec3::NAN, |body| body.position.as_dvec3())
}

/// Some ticks of a run, with the frame before the first of them.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub frames: &'a [Frame],
    commands: &'a [Command],
}

impl<'a> Span<'a> {
    pub fn last_frame(self) -> &'a Frame {
        &self.frames[self.commands.len()]
    }

    /// The `measure` of the span, at the first tick by which it is over its limit. It must never shrink as time passes.
    pub fn growing(self, measure: impl Fn(Span) -> Measure) -> Measure {
        let whole = measure(self);
        if whole.passed() {
            return whole;
        }
        let up_to = |ticks: usize| Span { frames: &self.frames[..=ticks], commands: &self.commands[..ticks] };
        let within_limit =
            Vec::from_iter(0..self.commands.len()).partition_point(|&ticks| measure(up_to(ticks)).passed());
        whole.at(&self.frames[within_limit])
    }

    /// The frame that ends the first tick whose move and wished move are `wanted`, or else the last frame.
    pub fn first_move(self, wanted: impl Fn(DVec3, DVec3) -> bool) -> &'a Frame {
        let found = self.moves().zip(self.wished_moves()).position(|(moved, wished)| wanted(moved, wished));
        found.map_or(self.last_frame(), |tick| &self.frames[tick + 1])
    }

    pub fn start(self) -> DVec3 {
        self.frames[0].feet.as_dvec3()
    }

    pub fn end(self) -> DVec3 {
        self.last_frame().feet.as_dvec3()
    }

    /// Where another body ends.
    pub fn end_of(self, name: &str) -> DVec3 {
        position_of(self.last_frame(), name)
    }

    /// From the start to the end.
    pub fn displacement(self) -> DVec3 {
        self.end() - self.start()
    }

    /// The move of each tick.
    pub fn moves(self) -> impl Iterator<Item = DVec3> {
        self.frames.windows(2).map(|pair| pair[1].feet.as_dvec3() - pair[0].feet.as_dvec3())
    }

    /// The move that each tick's command asks for.
    pub fn wished_moves(self) -> impl Iterator<Item = DVec3> {
        let ticks = self.commands.iter().zip(self.frames.windows(2));
        ticks.map(|(command, pair)| command.walk.as_dvec3() * (pair[1].time - pair[0].time))
    }

    /// The displacement that the commands ask for.
    pub fn wished(self) -> DVec3 {
        self.wished_moves().sum()
    }

    /// The horizontal distance from where the character ends to where it was asked to go.
    pub fn miss(self) -> f64 {
        (self.displacement() - self.wished()).with_y(0.0).length()
    }

    /// The length of all the moves together.
    pub fn path(self) -> f64 {
        self.moves().map(DVec3::length).sum()
    }

    /// The least X, Y and Z that the feet reach.
    pub fn min(self) -> DVec3 {
        self.frames.iter().map(|frame| frame.feet.as_dvec3()).fold(DVec3::INFINITY, DVec3::min)
    }

    /// The greatest X, Y and Z that the feet reach.
    pub fn max(self) -> DVec3 {
        self.frames.iter().map(|frame| frame.feet.as_dvec3()).fold(DVec3::NEG_INFINITY, DVec3::max)
    }

    pub fn spread(self) -> DVec3 {
        self.max() - self.min()
    }

    pub fn ticks_in_the_air(self) -> usize {
        self.frames[1..].iter().filter(|frame| !frame.grounded).count()
    }
}
