//! A mount with riders: the group stops where a rider would hit the world.

use rapier3d::prelude::QueryFilter;

use super::Walker;
use super::motor::MotorTick;
use super::passive::horizontal_push_out;
use crate::controller::{Command, MAX_SPEED, ray};
use crate::sim::world::World;
use crate::sim::world::bodies::upright;
use crate::sim::world::overlap::{Hull, Overlap, OverlapQuery, Waypoint};
use crate::sim::{BodyId, EventKind};

/// How often a move is tried again, each time kept out of one more obstacle. A corner takes two.
const MAX_RETRIES: usize = 3;

impl Walker {
    /// Runs a mount's controller, and shortens its move to what its riders have room for. Also returns its new yaw.
    pub(super) fn run_motor_with_riders(
        &mut self,
        world: &mut World,
        method: &dyn ray::Method,
        mut command: Command,
        riders: &[(BodyId, Hull)],
        is_probed: bool,
    ) -> (MotorTick, f32) {
        let (start, old_yaw) = (self.motor.state, self.yaw);
        for _ in 0..=MAX_RETRIES {
            let tick = self.run_motor(world, method, &command, is_probed);
            let new_yaw = self.yaw_after(&tick);
            // A turn that would swing a rider into a wall waits until there is room.
            let (yaw, blocked) = match self.blocked_rider(world, riders, new_yaw) {
                Some(_) => (old_yaw, self.blocked_rider(world, riders, old_yaw)),
                None => (new_yaw, None),
            };
            let Some((_, overlap)) = blocked else {
                self.has_crushed_rider = false;
                return (tick, yaw);
            };
            self.motor.state = start;
            let Some(push) = horizontal_push_out(overlap.normal, overlap.depth) else { break };
            command.walk = (command.walk + push / world.seconds()).clamp_length_max(MAX_SPEED);
        }

        // The mount stops. If even that leaves a rider no room, the rider is crushed and the group stays as it was.
        self.place_motor(world, method, world.bodies[self.id].pose.translation).ok();
        let crushed = self.blocked_rider(world, riders, old_yaw);
        if let Some((rider, _)) = crushed {
            self.motor.state = start;
            if !self.has_crushed_rider {
                world.emit(EventKind::Crushed, rider);
            }
        }
        self.has_crushed_rider = crushed.is_some();
        (MotorTick::default(), old_yaw)
    }

    /// The first rider that would hit something if the mount went where its controller now is, facing `yaw`.
    fn blocked_rider(&self, world: &World, riders: &[(BodyId, Hull)], yaw: f32) -> Option<(BodyId, Overlap)> {
        let (from, to) = (world.bodies[self.id].pose, upright(self.motor.feet(), yaw));
        let obstacles = world.references.obstacles_of(self.id);
        let (space, filter) = (&world.space, QueryFilter::new().predicate(&obstacles));
        riders.iter().find_map(|&(rider, hull)| {
            let feet = world.bodies[rider].pose.translation;
            let reach = space.max_travel_near(hull.bounds(feet), filter, world.seconds());
            let moved = Waypoint::at_end(to * from.inverse_transform_point(feet));
            let overlap =
                OverlapQuery { space, filter, hull, reach }.first_hit(Waypoint { feet, fraction: 0.0 }, moved)?;
            Some((rider, overlap))
        })
    }
}
