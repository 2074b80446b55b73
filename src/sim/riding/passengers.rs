//! Who sits where in a vehicle, as plain data that can be saved or sent.

use serde::{Deserialize, Serialize};

use super::{eject, take_seat};
use crate::sim::BodyId;
use crate::sim::walkers::Walkers;
use crate::sim::world::World;

/// The version of the table's format.
const FORMAT: u32 = 1;

/// A vehicle's table of passengers. It names them, so it means the same in every simulation of a scene.
///
/// ```
/// use surefoot::level::Level;
/// use surefoot::sim::{Simulation, TickRate};
///
/// let level = Level::from_toml("yard", "
///     character.spawn = [5, 0, 0]
///     box = [{ center = [0, -1, 0], size = [20, 2, 20] }]
///     vehicle = [{ name = 'cart', position = [0, 0, 0], size = [2, 1, 4], seat = [{ feet = [-0.5, 0.6, -1] }] }]
/// ")?;
/// let mut simulation = Simulation::new(&level, TickRate::default())?;
/// let mut table = simulation.find("cart").and_then(|cart| simulation.passengers(cart)).ok_or("no cart")?;
/// table.roles[0] = Some("player".into());
/// simulation.set_passengers(&table)?;
/// assert_eq!(simulation.frame().on.as_deref(), Some("cart"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passengers {
    /// The version of this format: 1.
    pub format: u32,
    /// The vehicle's name.
    pub vehicle: String,
    /// The name of the walker in each role.
    pub roles: Vec<Option<String>>,
}

/// Why a table of passengers does not fit a simulation. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PassengersError {
    /// It has another version.
    #[error("the table has format {0}, and this version of surefoot reads format {FORMAT}")]
    Format(u32),
    /// The scene has no such vehicle, or gives it another number of roles.
    #[error("the scene has no vehicle `{0}` with {1} roles")]
    Vehicle(String, usize),
    /// A name is not that of a walker, or is in two roles.
    #[error("`{0}` is not a walker of the scene, or is listed twice")]
    Passenger(String),
}

impl Passengers {
    /// The table of `vehicle`, if that is one.
    pub(in crate::sim) fn of(world: &World, vehicle: BodyId) -> Option<Self> {
        let name = |role| world.references.occupant(vehicle, role).map(|id| world.name(id).to_string());
        let plan = world.bodies.get(vehicle)?.vehicle()?;
        Some(Self { format: FORMAT, vehicle: plan.name.clone(), roles: (0..plan.seats.len()).map(name).collect() })
    }

    /// Seats the passengers of this table, and ejects anyone else.
    pub(in crate::sim) fn apply(&self, world: &mut World, walkers: &mut Walkers) -> Result<(), PassengersError> {
        let (vehicle, wanted) = self.look_up(world, walkers)?;
        for (role, &wanted) in wanted.iter().enumerate() {
            if let Some(seated) = world.references.occupant(vehicle, role).filter(|&seated| Some(seated) != wanted) {
                eject(world, walkers, seated);
            }
        }
        for (role, passenger) in wanted.into_iter().enumerate() {
            if let Some(passenger) = passenger {
                take_seat(world, &mut walkers[passenger], vehicle, role, true);
            }
        }
        world.regroup();
        Ok(())
    }

    fn look_up(&self, world: &World, walkers: &Walkers) -> Result<(BodyId, Vec<Option<BodyId>>), PassengersError> {
        if self.format != FORMAT {
            return Err(PassengersError::Format(self.format));
        }
        let fits = |&id: &BodyId| world.bodies[id].vehicle().is_some_and(|plan| plan.seats.len() == self.roles.len());
        let unknown = || PassengersError::Vehicle(self.vehicle.clone(), self.roles.len());
        let vehicle = world.bodies.find(&self.vehicle).filter(fits).ok_or_else(unknown)?;

        let mut passengers = Vec::new();
        for name in &self.roles {
            let is_new_walker = |&id: &BodyId| walkers.get(id).is_some() && !passengers.contains(&Some(id));
            let find = |name: &String| {
                world.bodies.find(name).filter(is_new_walker).ok_or(PassengersError::Passenger(name.clone()))
            };
            passengers.push(name.as_ref().map(find).transpose()?);
        }
        Ok((vehicle, passengers))
    }
}
