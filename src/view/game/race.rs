//! The other controllers, on the same commands. Each has a copy of the world, so none is in another's way.

use super::{Deadline, Trail};
use crate::level::{Change, ControllerKind};
use crate::sim::Simulation;
use crate::sim::record::Timeline;

pub struct Rival {
    pub controller: ControllerKind,
    pub trail: Trail,
    simulation: Simulation,
}

pub struct Race {
    pub rivals: Vec<Rival>,
}

impl Race {
    /// A race that starts at the cursor. The player's own controller runs too, in case the player changes it.
    pub fn new(timeline: &Timeline) -> Self {
        let rival = |&controller: &ControllerKind| {
            let mut simulation = timeline.simulation().clone();
            simulation.set_probing(false);
            if controller != simulation.controller() {
                simulation.set_controller(controller);
            }
            let trail = Trail::new(controller.to_string(), timeline.cursor(), vec![simulation.feet()]);
            Rival { controller, trail, simulation }
        };
        Self { rivals: ControllerKind::ALL.iter().map(rival).collect() }
    }

    /// Runs the rivals as far as the timeline is known, or until `deadline`.
    pub fn catch_up(&mut self, timeline: &Timeline, deadline: Deadline) {
        let reached = self.rivals.first().map_or(0, |rival| rival.trail.first + rival.trail.feet.len() - 1);
        let commands = timeline.commands().get(reached..timeline.known()).unwrap_or_default();
        for mut command in commands.iter().copied().take_while(|_| !deadline.has_passed()) {
            command.change.take_if(|change| matches!(change, Change::Controller(_)));
            for Rival { simulation, trail, .. } in &mut self.rivals {
                simulation.step(&command);
                trail.feet.push(simulation.feet());
            }
        }
    }
}
