//! A mount with riders: the group stops where a rider would hit the world.

use parry3d::math::Pose;
use rapier3d::prelude::QueryFilter;

use super::body::upright;
use super::drift::level_way_out;
use super::mover::Stride;
use super::overlap::{Feeler, Overlap, Place};
use super::{BodyId, Event, EventKind, Simulation};
use crate::controller::{Command, MAX_SPEED};

/// How often a move is tried again, each time kept out of one more obstacle. A corner takes two.
const MOST_RETRIES: usize = 3;

impl Simulation {
    fn riders(&self, mount: BodyId) -> impl Iterator<Item = BodyId> {
        self.references.followers_of(mount).iter().copied().filter(|&id| self.is_walker(id))
    }

    pub(super) fn has_riders(&self, mount: BodyId) -> bool {
        self.riders(mount).next().is_some()
    }

    /// Runs a mount's tick, and takes from its move what its riders have no room for. Also gives its new yaw.
    pub(super) fn stride_with_riders(&mut self, mount: BodyId, mut command: Command) -> (Stride, f32) {
        let (start, old_yaw) = (self.walkers[mount.index()].mover.state, self.walkers[mount.index()].yaw);
        for _ in 0..=MOST_RETRIES {
            let stride = self.stride(mount, &command);
            let new_yaw = self.walkers[mount.index()].yaw_after(&stride);
            // A turn that would swing a rider into a wall waits until there is room.
            let blocked = self.blocked_rider(mount, new_yaw).map(|_| self.blocked_rider(mount, old_yaw));
            let Some(Some((_, overlap))) = blocked else {
                self.pin(mount, None);
                return (stride, if blocked.is_none() { new_yaw } else { old_yaw });
            };
            self.walkers[mount.index()].mover.state = start;
            let Some(way_out) = level_way_out(overlap.normal, overlap.depth) else { break };
            command.walk = (command.walk + way_out / self.rate.seconds_per_tick()).clamp_length_max(MAX_SPEED);
        }

        // It stops dead. If even that leaves a rider no room, the world is closing in, and the group stays as it was.
        self.place_mover(mount, self.bodies[mount].pose.translation).ok();
        let pinned = self.blocked_rider(mount, old_yaw).map(|(rider, _)| rider);
        if pinned.is_some() {
            self.walkers[mount.index()].mover.state = start;
        }
        self.pin(mount, pinned);
        (Stride::default(), old_yaw)
    }

    /// The first rider that would hit something if the mount went where its controller now is, facing `yaw`.
    fn blocked_rider(&self, mount: BodyId, yaw: f32) -> Option<(BodyId, Overlap)> {
        let (from, to): (Pose, Pose) =
            (self.bodies[mount].pose, upright(self.walkers[mount.index()].mover.feet(), yaw));
        let obstacles = self.references.obstacles_of(mount);
        let (space, filter) = (&self.space, QueryFilter::new().predicate(&obstacles));
        self.riders(mount).find_map(|rider| {
            let (feet, hull) = (self.bodies[rider].pose.translation, self.walkers[rider.index()].mover.hull());
            let reach = space.fastest_near(hull.bounds(feet), filter, self.rate.seconds_per_tick());
            let moved = Place::now(to * from.inverse_transform_point(feet));
            let overlap = Feeler { space, filter, hull, reach }.first_in_the_way(Place { feet, share: 0.0 }, moved)?;
            Some((rider, overlap))
        })
    }

    /// Tells of a crushed rider on the first tick only.
    fn pin(&mut self, mount: BodyId, rider: Option<BodyId>) {
        let was_pinned = std::mem::replace(&mut self.walkers[mount.index()].pinned, rider.is_some());
        let crushed =
            rider.filter(|_| !was_pinned).map(|rider| Event::new(EventKind::Crushed, &self.bodies[rider].name));
        self.events.extend(crushed);
    }
}
