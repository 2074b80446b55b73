//! Running one walker without the rest, as a network client does to predict its own.

use parry3d::math::Pose;

use super::riding::respawn::{has_fallen, respawn, respawn_group};
use super::vehicles::Vehicles;
use super::world::{World, platforms};
use super::{BodyId, BodyKind, Input, Simulation};

impl Simulation {
    /// Runs one tick of the platforms and of one walker's group: the walker, what it rides or drives, and all on that.
    ///
    /// Every other body keeps its place on the ground or on its platform, as an obstacle. While none comes near, the
    /// group gets the same bits as in a whole tick. The keys that act on other bodies are ignored: `use`, `fire` and
    /// `put_right`. If `walker` is not a walker, nothing happens.
    ///
    /// ```
    /// use surefoot::level::{Level, Overrides};
    /// use surefoot::sim::{Input, Simulation, TickRate};
    ///
    /// let level = Level::playground(&Overrides::default())?;
    /// let mut host = Simulation::new(&level, TickRate::default())?.without_first_player();
    /// let mut client = host.clone();
    /// let player = host.join("red")?;
    /// let walker = host.walker_of(player).ok_or("red has left")?;
    ///
    /// // The client takes the host's state, and replays the inputs that the host has not yet seen.
    /// client.restore_walker(&host.snapshot_of(walker).ok_or("red has left")?)?;
    /// let unseen = [Input::walking([2.0, 0.0, 0.0]); 10];
    /// unseen.iter().for_each(|input| client.step_walker(walker, input));
    ///
    /// unseen.iter().for_each(|&input| host.step_players(&[(player, input)]));
    /// assert_eq!(client.snapshot_of(walker), host.snapshot_of(walker));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_walker(&mut self, walker: BodyId, input: &Input) {
        let Self { world, platforms, items, walkers, vehicles, loose, .. } = self;
        if walkers.get(walker).is_none() {
            return;
        }
        let (root, group) = (world.references.root(walker), world.references.group_of(walker));
        world.events.clear();
        world.start_tick();
        for &id in &group {
            if let Some(member) = walkers.get_mut(id) {
                member.start_tick(world.clock.rate());
            }
        }
        walkers[walker].set_command((*input).into());
        walkers.pass_commands(world);

        let bystanders = Bystanders::on_platforms(world, |id| id == root);
        platforms::advance(world, platforms);
        bystanders.put_back(world, vehicles);
        vehicles.advance_only(world, walkers, root);
        loose.carry(world, walkers, items, Some(root));
        for &id in &group {
            walkers.advance_one(world, id, respawn);
        }
        // A respawn may have put the walker into another group.
        let root = world.references.root(walker);
        for id in world.references.followers_of(root).to_vec() {
            world.move_follower(id);
        }
        if has_fallen(world, root) {
            respawn_group(world, walkers, vehicles, root);
            world.regroup();
        }
        walkers.update_triggers(world, group);
    }

    /// Runs one tick of the platforms alone.
    pub(crate) fn step_platforms(&mut self) {
        self.world.events.clear();
        self.world.start_tick();
        platforms::advance(&mut self.world, &self.platforms);
    }

    /// The walker, what it rides or drives, and all on that.
    pub(crate) fn group_of(&self, walker: BodyId) -> Vec<BodyId> {
        self.world.references.group_of(walker)
    }

    /// The body at the far end of the chain of saddles, seats and hands that holds `id`, or else `id` itself.
    pub(crate) fn root_of(&self, id: BodyId) -> BodyId {
        self.world.references.root(id)
    }

    /// Whether a walker's input moves its whole group: it is on foot, or steers all that carries it.
    pub(crate) fn leads_its_group(&self, walker: BodyId) -> bool {
        std::iter::successors(Some(walker), |&link| self.steered_by(link)).last() == Some(self.root_of(walker))
    }
}

/// The bodies that stand on platforms and are not being run. They keep their places there as the platforms move.
pub(super) struct Bystanders(Vec<Bystander>);

struct Bystander {
    id: BodyId,
    platform: BodyId,
    /// Where the platform was.
    platform_pose: Pose,
}

impl Bystanders {
    /// Call it before the platforms move.
    pub fn on_platforms(world: &World, is_run: impl Fn(BodyId) -> bool) -> Self {
        let bystander = |id: BodyId| {
            world.references.standing(id).filter(|_| !is_run(id))?;
            let platform = world.references.carriers(id).take_while(|&carrier| !is_run(carrier)).last()?;
            let record = &world.bodies[platform];
            (record.kind == BodyKind::Platform).then_some(Bystander { id, platform, platform_pose: record.pose })
        };
        Self(world.bodies.iter().filter_map(|(id, _)| bystander(id)).collect())
    }

    pub fn put_back(self, world: &mut World, vehicles: &Vehicles) {
        for Bystander { id, platform, platform_pose } in self.0 {
            let now = world.bodies[platform].pose;
            if now == platform_pose {
                continue;
            }
            let record = &mut world.bodies[id];
            record.pose = now * platform_pose.inv_mul(&record.pose);
            record.pose.rotation = record.pose.rotation.normalize();
            record.before = record.pose;
            match vehicles.get(world, id) {
                Some(vehicle) => vehicle.sync_collider(world),
                None => world.sync_collider(id),
            }
            world.teleport_followers(id);
        }
    }
}
