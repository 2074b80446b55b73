//! The calls that change a simulation between ticks.

use parry3d::math::Vec3;

use super::players::{self, Players};
use super::world::platforms;
use super::{Admin, BodyId, Hold, Passengers, PassengersError, PlayerId, RosterError, Simulation, UseRefusal, riding};
use crate::controller::InputError;
use crate::level::{ControllerKind, PLAYER};

impl Simulation {
    /// The same simulation with no first player and no `[character]`, as for a dedicated host. No event says so.
    #[must_use]
    pub fn without_first_player(mut self) -> Self {
        if self.leave(PlayerId::FIRST).is_ok() {
            let concerns_others = |event: &super::Event| !event.is_players() && event.other.as_deref() != Some(PLAYER);
            self.world.events.retain(concerns_others);
            self.pending_events.retain(concerns_others);
        }
        self
    }

    /// Sets the clock and the platforms to a `tick`, earlier or later. Every other body stays where it is.
    pub(crate) fn skip_to(&mut self, tick: u64) {
        self.world.clock = self.world.clock.at(tick);
        platforms::restore(&mut self.world, &self.platforms);
    }

    /// Adds a player. Its walker is the scene's `[[player]]` of this `name`. Without one, it is like `[character]`, and
    /// starts beside that one's spawn.
    pub fn join(&mut self, name: &str) -> Result<PlayerId, RosterError> {
        self.administer(&Admin::Join(name.into()))
    }

    /// What [`Self::join`] would say of this name.
    pub(crate) fn check_name(&self, name: &str) -> Result<(), RosterError> {
        players::check_new_name(name, &self.world, &self.critters)
    }

    /// Removes a player, who gives up seat, mount and item.
    ///
    /// An NPC or a mount that it took over goes back to its script. Any other walker leaves the world.
    pub fn leave(&mut self, player: PlayerId) -> Result<(), RosterError> {
        self.administer(&Admin::Leave(player)).map(drop)
    }

    /// Does `admin` at once, and returns the player that it was about. Its events are in the next tick's frame.
    pub fn administer(&mut self, admin: &Admin) -> Result<PlayerId, RosterError> {
        let Self { roster, world, walkers, items, critters, pending_events, .. } = self;
        let earlier = world.events.len();
        let answer = Players { roster, world, walkers, items, critters }.administer(admin);
        pending_events.extend(world.events.drain(earlier..));
        answer
    }

    /// Moves the first player to `feet` without passing through what lies between, and off whatever it rides.
    ///
    /// A place that is not finite, or is thousands of kilometres out, is refused.
    pub fn teleport(&mut self, feet: impl Into<Vec3>) -> Result<(), InputError> {
        players::teleport(&mut self.world, &mut self.walkers, BodyId::PLAYER, feet.into())
    }

    /// Hands the first player to another controller, where it stands, and with it every NPC and mount that started on
    /// the same one.
    pub fn set_controller(&mut self, controller: ControllerKind) {
        players::set_first_controller(&mut self.world, &mut self.walkers, controller);
    }

    /// Seats `rider` in the first free slot of `mount`, wherever the two are, and says which slot that is.
    ///
    /// The mount goes on as before until [`Self::pass_control`]. The use key does both.
    pub fn mount(&mut self, rider: BodyId, mount: BodyId) -> Result<usize, UseRefusal> {
        let walker = |id| self.walkers.get(id).ok_or(UseRefusal::WrongBody);
        let slot = riding::slot_for(&self.world, walker(rider)?, walker(mount)?)?;
        riding::take_seat(&mut self.world, &mut self.walkers[rider], mount, slot, false);
        self.world.regroup();
        Ok(slot)
    }

    /// Sends the commands of `rider` to what it rides, or stops doing so. Only slot or role 0 can steer.
    pub fn pass_control(&mut self, rider: BodyId, passed: bool) -> Result<(), UseRefusal> {
        self.reference(rider).filter(|held| held.hold == Hold::Seat(0)).ok_or(UseRefusal::WrongBody)?;
        self.walkers[rider].steers = passed;
        Ok(())
    }

    /// Puts `rider` on clear ground beside its mount or vehicle.
    pub fn get_off(&mut self, rider: BodyId) -> Result<(), UseRefusal> {
        self.reference(rider).and_then(|held| held.seat()).ok_or(UseRefusal::WrongBody)?;
        riding::dismount(&mut self.world, &mut self.walkers, rider)?;
        self.world.regroup();
        Ok(())
    }

    /// Makes a vehicle's passengers those of `table`, wherever they are now. Anyone else in it gets out.
    pub fn set_passengers(&mut self, table: &Passengers) -> Result<(), PassengersError> {
        table.apply(&mut self.world, &mut self.walkers)
    }

    /// Starts or stops keeping what the first player's controller looks at.
    pub fn set_probing(&mut self, probing: bool) {
        self.set_probing_of(BodyId::PLAYER, probing);
    }

    /// Keeps what the controller of every player who joins looks at.
    pub(crate) fn probe_guests(&mut self) {
        (0..PlayerId::MAX_PLAYERS).for_each(|slot| self.set_probing_of(self.walkers.guest_id(slot), true));
    }

    /// The same as [`Self::set_probing`], for any walker. It changes nothing that happens.
    pub fn set_probing_of(&mut self, walker: BodyId, probing: bool) {
        self.walkers.set_probing(&self.world, walker, probing);
    }
}
