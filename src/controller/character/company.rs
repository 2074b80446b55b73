//! Characters that are solid to each other: all are carried and pushed first, and tick afterwards.

use std::collections::HashMap;

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::steering::apply_gravity;
use super::{Mode, State, SweepController, check_seconds};
use crate::controller::InputError;
use crate::controller::collision::{Neighbour, World};
use crate::controller::error::MAX_PASSIVE_SPEED;
use crate::controller::mover::{Cache, Deck, Mover};
use crate::controller::pushing::{LooseBodies, PassiveMove, Pushing};

/// Lets moving bodies carry and push solid characters, all at once. Call it after rapier has stepped, and before any
/// of them ticks.
///
/// Characters who share a deck then meet as they would on land. One that is pushed passes the push on, and one that
/// stands on another's head is carried by that one's deck. Each comes with its controller and the collider from
/// [`SweepController::insert_collider`]; `world` must not filter those out. Afterwards, call
/// [`SweepController::sync_collider`] for all of them, and then tick each by the same `seconds`. The tick's
/// [`Outcome`](crate::controller::Outcome) includes what happened here.
///
/// ```
/// use surefoot::controller::sweep::{Cache, SweepController, World, carry_characters};
/// use surefoot::controller::{Command, Settings};
/// use surefoot::rapier3d::prelude::*;
///
/// let mut physics = PhysicsWorld::new();
/// let ferry = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::NEG_Y * 0.5);
/// let (ferry, _) = physics.insert(ferry, ColliderBuilder::cuboid(9.0, 0.5, 9.0));
/// physics.step();
/// let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
/// let mut characters = Vec::new();
/// for x in [0.0, 0.6] {
///     let state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, [x, 0.0, 0.0])?;
///     characters.push((state, controller.insert_collider(&state, &mut physics.bodies, &mut physics.colliders)));
/// }
///
/// physics.bodies[ferry].set_linvel(Vector::X * 15.0, true);
/// for _ in 0..60 {
///     physics.step();
///     let all = characters.iter_mut().map(|(state, collider)| (&controller, state, *collider));
///     carry_characters(&World::new(physics.query_pipeline()), &mut cache, all, 1.0 / 60.0)?;
///     for (state, collider) in &characters {
///         controller.sync_collider(state, *collider, &mut physics.bodies, &mut physics.colliders);
///     }
///     for (state, collider) in &mut characters {
///         let world = World::new(physics.query_pipeline_with_filter(QueryFilter::new().exclude_collider(*collider)));
///         controller.tick(&world, &mut cache, state, &Command::default(), 1.0 / 60.0)?;
///         controller.sync_collider(state, *collider, &mut physics.bodies, &mut physics.colliders);
///     }
/// }
/// // They stood shoulder to shoulder, and have both kept their places.
/// assert!((characters[0].0.feet().x - 15.0).abs() < 0.001 && (characters[1].0.feet().x - 15.6).abs() < 0.001);
/// # Ok::<(), surefoot::controller::InputError>(())
/// ```
pub fn carry_characters<'a>(
    world: &World,
    cache: &mut Cache,
    characters: impl IntoIterator<Item = (&'a SweepController, &'a mut State, ColliderHandle)>,
    seconds: f32,
) -> Result<(), InputError> {
    check_seconds(seconds)?;
    if seconds == 0.0 {
        return Ok(());
    }
    // A character whose collider is gone is solid to nobody, and its own tick carries it.
    let is_solid = |(_, _, collider): &Character| world.solid(*collider).is_some();
    let characters: Vec<Character> = characters.into_iter().filter(is_solid).collect();
    let indices = characters.iter().map(|&(_, _, collider)| collider).zip(0..).collect();
    let (count, mut pushing) = (characters.len(), Pushing::default());
    let mut company = Company { world, cache, characters, indices, seconds };
    pushing.run(&world.queries, &mut company, 0..count);
    for (index, mut state, is_crushed) in pushing.finish() {
        state.set_crushed(is_crushed);
        *company.characters[index].1 = state;
    }
    Ok(())
}

type Character<'a> = (&'a SweepController, &'a mut State, ColliderHandle);

struct Company<'a, 'w> {
    world: &'w World<'w>,
    cache: &'w mut Cache,
    characters: Vec<Character<'a>>,
    indices: HashMap<ColliderHandle, usize>,
    seconds: f32,
}

impl Company<'_, '_> {
    /// The ground of the character at the bottom of the stack that one stands in.
    fn deck_under(&self, mut index: usize) -> Option<Deck> {
        for _ in 0..self.characters.len() {
            let (controller, state, _) = &self.characters[index];
            let deck = state.body.deck().filter(|_| controller.settings().accepts_reference)?;
            match self.body_of(deck.collider) {
                Some(lower) => index = lower,
                None => return Some(deck),
            }
        }
        None
    }
}

impl LooseBodies for Company<'_, '_> {
    type State = State;

    fn body_of(&self, collider: ColliderHandle) -> Option<usize> {
        self.indices.get(&collider).copied()
    }

    fn colliders_of(&self, index: usize) -> impl Iterator<Item = ColliderHandle> {
        std::iter::once(self.characters[index].2)
    }

    fn is_crushed(&self, index: usize) -> bool {
        self.characters[index].1.is_crushed()
    }

    fn solve(&mut self, index: usize, neighbours: &[Neighbour]) -> (State, PassiveMove) {
        let is_solid = |handle, _: &Collider| !self.indices.contains_key(&handle) && self.world.solid(handle).is_some();
        let world = self.world.with_predicate(&is_solid).with_neighbours(neighbours);
        let (deck, (controller, state, _)) = (self.deck_under(index), &self.characters[index]);
        controller.carry(&world, self.cache, **state, deck, self.seconds)
    }
}

impl SweepController {
    /// Makes phase 1 of a tick, in a `world` that has no loose bodies but its neighbours.
    pub(crate) fn carry(
        &self,
        world: &World,
        cache: &mut Cache,
        mut state: State,
        deck: Option<Deck>,
        seconds: f32,
    ) -> (State, PassiveMove) {
        let body = &mut state.body;
        let exists = |collider| world.queries.colliders.get(collider).is_some_and(Collider::is_enabled);
        if body.deck().is_some_and(|deck| !exists(deck.collider)) {
            body.ground = None;
            body.hold = None;
        }
        // The tick makes up for a wrong guess.
        let flight = match state.mode {
            Mode::Custom => Vec3::ZERO,
            Mode::Dash | Mode::Wall => body.passive.clamp_length_max(MAX_PASSIVE_SPEED) * seconds,
            _ => apply_gravity(body.passive, self.settings(), seconds).0,
        };
        let motion = Mover::new(&self.mover, world, cache, body, seconds).carry(deck, flight);
        (state, motion)
    }
}

impl State {
    /// Ends a carry. Only when all have been moved is it known who has room.
    pub(crate) fn set_crushed(&mut self, is_crushed: bool) {
        self.body.crushed = is_crushed;
    }

    /// Whether it goes along with a deck, or with the one that it has left.
    #[cfg(feature = "sim")]
    pub(crate) fn is_drifting(&self) -> bool {
        let passive = self.body.passive;
        (if self.is_grounded() { passive } else { passive.with_y(0.0) }) != Vec3::ZERO
    }
}
