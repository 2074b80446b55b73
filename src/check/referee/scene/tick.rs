//! One tick of all bodies, as each rule sees it.

use std::collections::HashMap;
use std::sync::Arc;

use super::SceneFault;
use super::plan::{Plan, Plans};
use super::shape::Shape;
use super::tracked::{Arrival, Report, Role, State, Tracked};
use crate::check::referee::FaultKind;
use crate::check::referee::geometry::Bounds;
use crate::level::{Change, PLAYER};
use crate::sim::{BodyKind, Command, EventKind, Frame};

/// An item that is suddenly at its start, from this many metres lower down, had fallen out of the scene.
const FALLEN: f32 = 40.0;

/// A vehicle that is suddenly upright, from a lean of over 60°, was put right. These are the cosines.
const OVERTURNED: f64 = 0.5;
const UPRIGHT: f64 = 0.999_9;

/// The bodies of one frame.
#[derive(Clone, Default)]
pub struct Bodies {
    pub list: Vec<Tracked>,
    indices: HashMap<Arc<str>, usize>,
}

impl Bodies {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub fn named(&self, name: &str) -> Option<&Tracked> {
        self.index_of(name).map(|index| &self.list[index])
    }

    /// The bodies of the frame after this one. Those whose numbers are not finite are left out.
    pub fn next(&self, plans: &Plans, command: &Command, frame: &Frame) -> Self {
        let reports: Vec<Report> = Report::all(frame).filter(Report::is_finite).collect();
        let indices: HashMap<_, _> = reports.iter().map(|report| report.name.clone()).zip(0..).collect();
        let holder = |report: &Report| {
            let index = *indices.get(report.on.as_ref()?)?;
            (report.seat.is_some() || self.is_held(report, &reports[index], plans)).then_some(index)
        };
        let holders: Vec<Option<usize>> = reports.iter().map(holder).collect();
        let mut list: Vec<Tracked> =
            reports.into_iter().map(|report| self.follow(report, plans, command, frame)).collect();

        for index in 0..list.len() {
            let chain = std::iter::successors(Some(index), |&link| holders[link]).take(list.len());
            let (root, arrival) =
                chain.fold((index, Arrival::Moved), |(_, most), link| (link, most.max(list[link].arrival)));
            let is_rider = list[index].role == Role::Walker && list[root].role == Role::Walker;
            let body = &mut list[index];
            let was_held = self.named(body.name()).is_some_and(|earlier| earlier.holder.is_some());
            let has_changed_hands = (was_held || holders[index].is_some())
                && (body.before.report.on != body.now.report.on || body.before.report.seat != body.now.report.seat);
            body.arrival = arrival.max(if has_changed_hands { Arrival::Appeared } else { Arrival::Moved });
            body.holder = holders[index];
            body.root = root;
            if root != index && !is_rider {
                body.role = Role::Cargo;
            }
            if body.arrival == Arrival::Moved {
                body.swept = body.swept.merged(body.before.shape.bounds()).loosened(body.swing());
            }
        }
        Self { list, indices }
    }

    /// Whether an item is in the hand of its `carrier`, and does not just lie on it.
    fn is_held(&self, item: &Report, carrier: &Report, plans: &Plans) -> bool {
        let is_as_at_the_start = || {
            matches!(&*plans.find(&item.name, item.kind), Plan::Item(plan) if plan.held_by.as_deref() == item.on.as_deref())
                && self
                    .named(&item.name)
                    .is_none_or(|earlier| earlier.holder.is_some() && earlier.now.report.on == item.on)
        };
        item.kind == BodyKind::Item && (carrier.kind == BodyKind::Walker || is_as_at_the_start())
    }

    /// Joins a body's `report` to what the last frame said of it.
    fn follow(&self, report: Report, plans: &Plans, command: &Command, frame: &Frame) -> Tracked {
        let earlier = self.named(&report.name);
        let mut plan = earlier.map_or_else(|| plans.find(&report.name, report.kind), |earlier| earlier.plan.clone());
        let change = command.change.filter(|_| *report.name == *PLAYER);
        if let Some(Change::Controller(controller)) = change {
            plan = plan.with_controller(controller).map_or(plan, Arc::new);
        }
        let now = State::new(report, &plan);
        let before = earlier.map_or_else(|| now.clone(), |earlier| earlier.now.clone());

        let respawned =
            frame.events.iter().any(|event| event.kind == EventKind::Respawned && event.who == now.report.name);
        let was_put = match &*plan {
            Plan::Item(item) => {
                now.report.position == item.position && before.report.position.y < item.position.y - FALLEN
            }
            Plan::Vehicle(_) => before.pose.axes.m22 < OVERTURNED && now.pose.axes.m22 > UPRIGHT,
            _ => matches!(change, Some(Change::Teleport(_) | Change::Controller(_))),
        };
        let arrival = if earlier.is_none() || respawned || was_put {
            Arrival::Put
        } else if before.is_gone() {
            Arrival::Appeared
        } else {
            Arrival::Moved
        };
        Tracked { role: Role::of(&plan), plan, swept: now.shape.bounds(), before, now, arrival, holder: None, root: 0 }
    }
}

pub struct Tick<'a> {
    /// The fixed world.
    pub level: &'a Shape,
    pub two_way_level: &'a Shape,
    /// Its boxes. Unlike its meshes, they are solid inside.
    pub boxes: &'a [Shape],
    pub gravity: f64,
    pub command: &'a Command,
    pub frame: &'a Frame,
    pub seconds: f64,
    pub bodies: &'a Bodies,
    /// The bodies of the frame before, some of which may be gone.
    pub earlier: &'a Bodies,
    /// No point of a platform or a vehicle moved farther than this.
    pub longest_push: f64,
}

impl Tick<'_> {
    pub fn body(&self, index: usize) -> &Tracked {
        &self.bodies.list[index]
    }

    /// Whether one-way floors let `body` through: its group is moved by the sweep controller.
    pub fn passes_one_way(&self, body: &Tracked) -> bool {
        self.body(body.root).plan.is_on_sweep()
    }

    /// The part of the fixed world that `body` must stay out of.
    pub fn level_for(&self, body: &Tracked) -> &Shape {
        if self.passes_one_way(body) { self.two_way_level } else { self.level }
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &Tracked)> {
        self.bodies.list.iter().enumerate()
    }

    /// The bodies of the group that has this `root`.
    pub fn group(&self, root: usize) -> impl Iterator<Item = (usize, &Tracked)> {
        self.all().filter(move |(_, body)| body.root == root)
    }

    /// The solid bodies of other groups that `body` meets, and that may have come within `reach` of it during the tick.
    pub fn near<'t>(&'t self, body: &'t Tracked, reach: f64) -> impl Iterator<Item = (usize, &'t Tracked)> {
        self.within(body.swept.loosened(reach), body)
    }

    /// The same, for those that may have been in a `region`.
    pub fn within<'t>(&'t self, region: Bounds, body: &'t Tracked) -> impl Iterator<Item = (usize, &'t Tracked)> {
        self.all().filter(move |(_, other)| {
            other.swept.intersects(&region)
                && other.root != body.root
                && !other.now.is_gone()
                && (body.role.is_critter() || !other.role.is_critter())
        })
    }

    pub fn fault(&self, body: &Tracked, other: Option<&Tracked>, kind: FaultKind) -> SceneFault {
        let (position, other) = (body.now.report.position, other.map(|other| other.name().clone()));
        SceneFault { tick: self.frame.tick, body: body.name().clone(), position, other, kind }
    }
}
