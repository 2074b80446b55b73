//! Running one walker without the rest, as a network client does to predict its own.

use super::riding::respawn::{has_fallen, respawn, respawn_group};
use super::world::platforms;
use super::{BodyId, Input, Simulation};

impl Simulation {
    /// Runs one tick of the platforms and of one walker's group: the walker, what it rides or drives, and all on that.
    ///
    /// Every other body stands where it is, as an obstacle. While none comes near, the group gets the same bits as in a
    /// whole tick. The keys that act on other bodies are ignored: `use`, `fire` and `put_right`. If `walker` is not a
    /// walker, nothing happens.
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

        platforms::advance(world, platforms);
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
    }
}
