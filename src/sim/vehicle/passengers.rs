//! Who sits where in a vehicle, as plain data that can be saved or sent.

use serde::{Deserialize, Serialize};

use crate::sim::{BodyId, Simulation};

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

impl Simulation {
    /// Who is in each role of `vehicle`; `None` if that is not a vehicle.
    pub fn passengers(&self, vehicle: BodyId) -> Option<Passengers> {
        let name = |role| self.references.occupant(vehicle, role).map(|id| self.bodies[id].name.to_string());
        let plan = &self.vehicle(vehicle)?.plan;
        Some(Passengers {
            format: FORMAT,
            vehicle: plan.name.clone(),
            roles: (0..plan.seats.len()).map(name).collect(),
        })
    }

    /// Makes a vehicle's passengers those of `table`, wherever they are now. Anyone else in it gets out.
    pub fn set_passengers(&mut self, table: &Passengers) -> Result<(), PassengersError> {
        let (vehicle, wanted) = self.look_up(table)?;
        for (role, &wanted) in wanted.iter().enumerate() {
            if let Some(seated) = self.references.occupant(vehicle, role).filter(|&seated| Some(seated) != wanted) {
                self.put_off(seated);
            }
        }
        for (role, passenger) in wanted.into_iter().enumerate() {
            passenger.into_iter().for_each(|passenger| self.take_seat(passenger, vehicle, role, true));
        }
        self.regroup();
        Ok(())
    }

    fn look_up(&self, table: &Passengers) -> Result<(BodyId, Vec<Option<BodyId>>), PassengersError> {
        if table.format != FORMAT {
            return Err(PassengersError::Format(table.format));
        }
        let fits = |&id: &BodyId| self.vehicle(id).is_some() && self.seat_count(id) == table.roles.len();
        let unknown = || PassengersError::Vehicle(table.vehicle.clone(), table.roles.len());
        let vehicle = self.find(&table.vehicle).filter(fits).ok_or_else(unknown)?;

        let mut passengers = Vec::new();
        for name in &table.roles {
            let is_new_walker = |&id: &BodyId| self.is_walker(id) && !passengers.contains(&Some(id));
            let find =
                |name: &String| self.find(name).filter(is_new_walker).ok_or(PassengersError::Passenger(name.clone()));
            passengers.push(name.as_ref().map(find).transpose()?);
        }
        Ok((vehicle, passengers))
    }
}
