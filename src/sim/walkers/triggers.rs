//! The events of walkers that enter and leave volumes, on any controller and in any seat.

use super::Walkers;
use crate::controller::sweep::{self, TriggerEvent};
use crate::sim::world::World;
use crate::sim::{BodyId, Event, EventKind};

impl Walkers {
    /// Call it when the walkers with these `ids` have ended their moves.
    pub fn update_triggers(&mut self, world: &mut World, ids: impl IntoIterator<Item = BodyId>) {
        if !world.space.tags.has_volumes() {
            return;
        }
        let mut events = std::mem::take(&mut world.events);
        let tags = &world.space.tags;
        let around = tags.add_to(sweep::World::new(world.space.queries(Default::default())));
        for id in ids {
            let Some(walker) = self.get_mut(id) else { continue };
            let (record, capsule) = (&world.bodies[id], walker.capsule(world));
            let moved = record.pose.translation - record.before.translation;
            walker.triggers.update(&around, &capsule, moved, world.seconds(), |event| {
                let (kind, sensor) = match event {
                    TriggerEvent::Entered(sensor) => (EventKind::Entered, sensor),
                    TriggerEvent::Left(sensor) => (EventKind::Left, sensor),
                };
                events.extend(tags.name_of(sensor).map(|name| Event::between(kind, &record.name, name)));
            });
        }
        world.events = events;
    }
}
