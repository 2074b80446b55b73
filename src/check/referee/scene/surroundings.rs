//! What hems a body in: the fixed world and the bodies that do not give way, around it and around those that it pushes.

use super::History;
use super::tick::Tick;
use super::tracked::{Role, Tracked};
use crate::check::referee::geometry::{UP, Vector};

/// A body that slides along an obstacle goes up to this many times as far as what pushes it.
const SLIDE: f64 = 2.0;

/// An obstacle within this many metres counts as near, however slow everything is.
const MARGIN: f64 = 0.05;

pub struct Surroundings {
    /// The body's own group, and the loose bodies that a push may pass through on its way to or from that group.
    pub cluster: Vec<usize>,
    /// The bodies near the cluster that do not give way. `None` is the fixed world.
    pub obstacles: Vec<Option<usize>>,
    /// The directions in which those may push the cluster.
    pub normals: Vec<Vector>,
}

impl Surroundings {
    pub fn of(tick: &Tick, histories: &[History], root: usize) -> Self {
        let parts = |root: usize| tick.group(root).filter(|(_, body)| body.role.is_loose()).map(|(index, _)| index);
        let mut around = Self { cluster: parts(root).collect(), obstacles: Vec::new(), normals: Vec::new() };
        let gives_way = |index: usize, other: &Tracked| {
            other.role.gives_way_to(tick.body(root).role) && !histories[index].crush.was_crushed
        };
        let mut searched = 0;
        while let Some(&index) = around.cluster.get(searched) {
            searched += 1;
            let body = tick.body(index);
            let reach = MARGIN + body.touch() + SLIDE * (tick.longest_push + body.speed() * tick.seconds);
            if body.role == Role::Vehicle && body.before.report.grounded {
                around.normals.push(UP);
            }
            // A ray walker's head may be through a ceiling that stops its waist.
            let shapes = [&body.before.shape, &body.now.shape, &body.now.guarded];
            let level = shapes.map(|shape| shape.touches(tick.level, reach));
            around.add(None, level.iter().flatten().map(|touch| touch.normal));

            for (other_index, other) in tick.near(body, reach) {
                let reach = reach + other.speed() * tick.seconds;
                let pairs = [(&body.before, &other.before), (&body.now, &other.now)];
                let touches = pairs.map(|(own, other)| own.shape.touches(&other.shape, reach));
                if touches.iter().all(Vec::is_empty) || around.cluster.contains(&other_index) {
                    continue;
                }
                if gives_way(other_index, other) {
                    around.cluster.extend(parts(other.root));
                } else {
                    around.add(Some(other_index), touches.iter().flatten().map(|touch| touch.normal));
                }
            }
        }
        around
    }

    fn add(&mut self, obstacle: Option<usize>, normals: impl Iterator<Item = Vector>) {
        let known = self.normals.len();
        self.normals.extend(normals);
        if self.normals.len() > known {
            self.obstacles.push(obstacle);
        }
    }
}
