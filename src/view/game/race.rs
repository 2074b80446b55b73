//! The other controllers, on the same commands. Each has a copy of the world, so none is in another's way.

use super::{Deadline, Trail};
use crate::level::{Change, ControllerKind};
use crate::sim::record::Timeline;
use crate::sim::{BodyId, Simulation};

pub struct Racer {
    pub controller: ControllerKind,
    pub trail: Trail,
    simulation: Simulation,
}

pub struct Race {
    pub racers: Vec<Racer>,
}

impl Race {
    /// A race that starts at the cursor. The player's own controller may run too, in case the player changes it.
    pub fn new(timeline: &Timeline, controllers: impl IntoIterator<Item = ControllerKind>) -> Self {
        let racer = |controller: ControllerKind| {
            let mut simulation = timeline.simulation().clone();
            simulation.set_probing(false);
            if controller != simulation.controller() {
                simulation.set_controller(controller);
            }
            let mut trail = Trail::new(controller.to_string(), timeline.cursor(), vec![simulation.feet()]);
            trail.gaits.push(simulation.gait(BodyId::PLAYER));
            Racer { controller, trail, simulation }
        };
        Self { racers: controllers.into_iter().map(racer).collect() }
    }

    /// The same racers, from the cursor.
    pub fn restarted(&self, timeline: &Timeline) -> Self {
        Self::new(timeline, self.racers.iter().map(|racer| racer.controller))
    }

    /// Runs the racers as far as the timeline has been simulated, or until `deadline`.
    pub fn catch_up(&mut self, timeline: &Timeline, deadline: Deadline) {
        let reached = self.racers.first().map_or(0, |racer| racer.trail.first + racer.trail.feet.len() - 1);
        let commands = timeline.commands().get(reached..timeline.known()).unwrap_or_default();
        for mut command in commands.iter().copied().take_while(|_| !deadline.has_passed()) {
            command.change.take_if(|change| matches!(change, Change::Controller(_)));
            for Racer { simulation, trail, .. } in &mut self.racers {
                simulation.step(&command);
                trail.feet.push(simulation.feet());
                trail.gaits.push(simulation.gait(BodyId::PLAYER));
            }
        }
    }
}
