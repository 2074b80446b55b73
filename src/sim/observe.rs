//! The calls that read a simulation: frames, and what a window needs in order to draw one.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{QueryFilter, QueryPipeline};

use super::critters::CritterState;
use super::riding::using;
use super::vehicles::{Vehicle, Wheel};
use super::walkers::{PlanId, Walker};
use super::world::bodies::yaw_in;
use super::world::space::is_wall;
use super::{Body, BodyId, BodyKind, Frame, Hold, Mode, Passengers, PlayerId, Reference, Simulation, TickRate};
use crate::controller::Probe;
use crate::level::{Appearance, Character, ControllerKind, Seat, Setting};

impl Simulation {
    /// How many ticks make a second.
    pub fn rate(&self) -> TickRate {
        self.world.clock.rate()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.world.clock.tick()
    }

    /// The state after the last tick, and what happened during it. Its subject is the first player, if there is one.
    pub fn frame(&self) -> Frame {
        self.frame_of(BodyId::PLAYER).unwrap_or_else(|| self.frame_without(None))
    }

    /// The same, with any walker as its subject. `None` if that is not a walker.
    pub fn frame_of(&self, walker: BodyId) -> Option<Frame> {
        let body = self.describe(self.walkers.get(walker)?.id);
        Some(self.frame_without(Some(walker)).about(body))
    }

    /// The parts of a frame that are not about its subject.
    fn frame_without(&self, subject: Option<BodyId>) -> Frame {
        let others = self.world.bodies.iter().map(|(id, _)| id).filter(|&id| Some(id) != subject);
        Frame {
            tick: self.tick(),
            time: self.world.clock.time(),
            subject,
            events: self.world.events.clone(),
            bodies: others.map(|id| self.describe(id)).collect(),
            ..Frame::default()
        }
    }

    /// Each player and the walker that it drives.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, BodyId)> {
        self.roster.iter()
    }

    /// The walker that a player drives; `None` once the player has left.
    pub fn walker_of(&self, player: PlayerId) -> Option<BodyId> {
        self.roster.walker_of(player)
    }

    /// The player that drives a walker, if it has one.
    pub fn player_of(&self, walker: BodyId) -> Option<PlayerId> {
        self.roster.player_of(walker)
    }

    /// The first player's feet, without the cost of a whole frame.
    pub(crate) fn feet(&self) -> Vec3 {
        self.world.bodies[BodyId::PLAYER].pose.translation
    }

    /// Which controller moves the first player.
    pub fn controller(&self) -> ControllerKind {
        self.walkers[BodyId::PLAYER].motor.kind
    }

    /// Which controller moves a walker.
    pub fn controller_of(&self, walker: BodyId) -> Option<ControllerKind> {
        self.walkers.get(walker).map(|walker| walker.motor.kind)
    }

    /// The present value of one of the first player's settings.
    pub(crate) fn setting(&self, setting: Setting) -> f32 {
        self.setting_of(BodyId::PLAYER, setting)
    }

    /// How tall a walker is now, in metres: less while it crouches.
    pub(crate) fn height_of(&self, id: BodyId) -> f32 {
        self.walker_or_first(id).motor.hull().top
    }

    /// A walker's radius now, in metres.
    pub(crate) fn radius_of(&self, id: BodyId) -> f32 {
        self.setting_of(id, Setting::Radius)
    }

    /// The present value of one of a walker's settings.
    pub(crate) fn setting_of(&self, id: BodyId, setting: Setting) -> f32 {
        self.walker_or_first(id).setting(setting)
    }

    /// The body of the scene's platform with this `index`.
    pub(crate) fn platform_id(&self, index: usize) -> BodyId {
        self.platforms[index].id
    }

    /// What the scene says of a walker.
    pub(crate) fn character_of(&self, id: BodyId) -> &Character {
        &self.walker_or_first(id).plan.character
    }

    /// The `[character]` stands in for a walker that is not there, as before a player has joined.
    fn walker_or_first(&self, id: BodyId) -> &Walker {
        self.walkers.get(id).unwrap_or(&self.walkers[BodyId::PLAYER])
    }

    /// Where a living body is.
    pub(crate) fn pose_of(&self, id: BodyId) -> Option<Pose> {
        self.world.bodies.get(id).map(|record| record.pose)
    }

    pub(crate) fn kind_of(&self, id: BodyId) -> Option<BodyKind> {
        self.world.bodies.get(id).map(|record| record.kind)
    }

    /// A body's size as a fraction of what the scene gives it. A walker may have its size changed.
    pub(crate) fn scale_of(&self, id: BodyId) -> Vec3 {
        self.walkers.get(id).map_or(Vec3::ONE, |walker| {
            Vec3::splat(walker.setting(Setting::Radius) / walker.plan.radius)
                .with_y(walker.setting(Setting::Height) / walker.plan.height)
        })
    }

    /// What the first player's controller looked at during the last tick; empty unless probing is on.
    pub fn probes(&self) -> &[Probe] {
        self.probes_of(BodyId::PLAYER)
    }

    /// The same for any walker. A rider's probes are those of its mount.
    pub fn probes_of(&self, walker: BodyId) -> &[Probe] {
        self.walkers.probes(&self.world, walker)
    }

    /// Every living body, in the order of their ids. The scene's `[character]` is the first.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.world.bodies.iter().map(|(id, _)| self.describe(id))
    }

    /// One body, if it is alive.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        self.world.bodies.get(id).map(|_| self.describe(id))
    }

    /// The body with this name. It looks through them all, so keep the answer.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.world.bodies.find(name)
    }

    /// Where the scene's platform with this `index` is after a `tick`, and whether it is solid then.
    pub(crate) fn platform_at(&self, index: usize, tick: u64) -> (Pose, bool) {
        let (platform, time) = (&self.platforms[index], self.world.clock.at(tick).time());
        (platform.pose_at(time), platform.is_solid_at(time))
    }

    /// How a body is drawn. A critter has none: it is a sphere.
    pub(crate) fn appearance(&self, id: BodyId) -> Option<&Appearance> {
        let first_guest = self.walkers.guest_id(0).index();
        self.appearances.get(match self.walkers.get(id).map(|walker| walker.plan.id) {
            Some(PlanId::Character) => 0,
            Some(PlanId::Player(index)) => first_guest + index,
            _ => Some(id.index()).filter(|&index| index < first_guest)?,
        })
    }

    /// How any body may be drawn, be it here yet or not.
    pub(crate) fn appearances(&self) -> &[Appearance] {
        &self.appearances
    }

    /// What a body follows, if anything.
    pub fn reference(&self, id: BodyId) -> Option<Reference> {
        self.world.references.of(id)
    }

    /// What carries a body, what carries that, and so on: for a sword, its rider, the horse and the ferry.
    pub fn carriers(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        self.world.references.carriers(id)
    }

    /// The mount or vehicle that a walker's commands go to, if any.
    pub fn steered_by(&self, walker: BodyId) -> Option<BodyId> {
        self.world
            .references
            .fixed(walker)
            .filter(|_| self.walkers.get(walker).is_some_and(|walker| walker.steers))
            .map(|held| held.to)
    }

    /// What the use key would do now, in a few words: "drive the bus", or "bus: that seat is taken".
    ///
    /// `None` if `walker` has nothing to use.
    pub fn prompt(&self, walker: BodyId) -> Option<String> {
        using::prompt(&self.world, &self.walkers, self.walkers.get(walker)?)
    }

    /// The mount or vehicle, and the slot or role, that the use key would give a walker now.
    pub(crate) fn seat_offered(&self, walker: BodyId) -> Option<Reference> {
        using::seat_offered(&self.world, &self.walkers, self.walkers.get(walker)?)
    }

    /// Who is in each role of `vehicle`; `None` if that is not a vehicle.
    pub fn passengers(&self, vehicle: BodyId) -> Option<Passengers> {
        Passengers::of(&self.world, vehicle)
    }

    /// The roles of a vehicle, with their entry boxes. Any other body has none.
    pub(crate) fn seats(&self, id: BodyId) -> &[Seat] {
        self.vehicles.get(&self.world, id).map_or(&[], |vehicle| &vehicle.plan.seats)
    }

    /// A vehicle's four wheels, the front ones first. Any other body has none.
    pub(crate) fn wheels(&self, id: BodyId) -> impl Iterator<Item = Wheel> {
        self.vehicles.get(&self.world, id).into_iter().flat_map(Vehicle::wheels)
    }

    /// Whether `id` is a vehicle that lies on its side or its roof.
    pub(crate) fn is_overturned(&self, id: BodyId) -> bool {
        self.world.is_overturned(id)
    }

    /// Where a walker's eyes are: in a vehicle, where its role says.
    pub fn eyes(&self, id: BodyId) -> Option<Vec3> {
        self.walkers.get(id).map(|walker| walker.eyes(&self.world))
    }

    /// What can block the view of the first player: the level, platforms, and vehicles other than the one that it is in.
    pub(crate) fn scenery(&self) -> QueryPipeline<'_> {
        self.scenery_around(BodyId::PLAYER)
    }

    /// The same for any walker.
    pub(crate) fn scenery_around(&self, walker: BodyId) -> QueryPipeline<'_> {
        let exclude_collider = self.world.bodies[self.world.references.root(walker)].collider;
        self.world.space.queries(QueryFilter { exclude_collider, ..QueryFilter::new().predicate(&is_wall) })
    }

    /// Every living critter, fired shots included, in the order of their names.
    pub fn critters(&self) -> impl Iterator<Item = CritterState<'_>> {
        self.critters.states()
    }

    /// The summed `score` of the critters that have been killed or swallowed.
    pub fn score(&self) -> u64 {
        self.critters.score()
    }

    /// The total momentum of the critters, in kg·m/s.
    pub fn momentum(&self) -> Vec3 {
        self.critters.momentum()
    }

    /// The total energy of the critters, in joules: kinetic and, for those that fall, that of their height above y = 0.
    pub fn energy(&self) -> f32 {
        self.critters.energy(self.world.gravity)
    }

    pub(super) fn describe(&self, id: BodyId) -> Body {
        let world = &self.world;
        let (record, root, walker) = (&world.bodies[id], world.references.root(id), self.walkers.get(id));
        let carrier = world.references.of(id).filter(|held| held.hold != Hold::Homing);
        let is_riding = carrier.is_some_and(|held| held.is_fixed());
        let grounded = match self.walkers.get(root) {
            Some(root) => root.motor.posture().grounded,
            None => self.vehicles.get(world, root).is_some_and(Vehicle::has_wheels_down),
        };
        let basis = self.walkers.get(root).map(|root| root.basis(world)).unwrap_or_default();
        let local_yaw = || yaw_in(basis, &record.pose);
        Body {
            id,
            name: record.name.clone(),
            kind: record.kind,
            position: record.pose.translation,
            rotation: record.pose.rotation,
            yaw: walker.filter(|_| root == id).map_or_else(local_yaw, |walker| walker.yaw),
            basis: basis.rotation(),
            velocity: record.velocity,
            grounded,
            mode: walker.map(|walker| if is_riding { Mode::Riding } else { walker.motor.posture().mode }),
            crouched: walker.is_some_and(|walker| walker.motor.is_crouched()),
            on: carrier.map(|held| world.name(held.to).clone()),
            seat: carrier.and_then(|held| held.seat()),
            health: record.health,
            visible: world.is_visible(id),
        }
    }
}
