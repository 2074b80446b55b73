//! What can be read of a simulation's critters.

use parry3d::glamx::DVec3;
use parry3d::math::Vec3;

use super::Critters;
use super::critter::Critter;
use crate::sim::BodyId;

/// One living critter after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CritterState<'a> {
    /// What stands for it in calls to the simulation.
    pub id: BodyId,
    /// What stands for it in scenes, traces and events.
    pub name: &'a str,
    /// The name of its kind.
    pub kind: &'a str,
    /// Where it is.
    pub centre: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// In metres.
    pub radius: f32,
    /// In linear RGB.
    pub(crate) colour: [f32; 3],
    /// How many more hits it can take.
    pub health: u32,
}

impl Critters {
    pub fn states(&self) -> impl Iterator<Item = CritterState<'_>> {
        self.set.critters.iter().filter(|critter| critter.walker.is_none()).map(|critter| CritterState {
            id: critter.id,
            name: &critter.descriptor.name,
            kind: &critter.descriptor.kind.name,
            centre: critter.path.position.as_vec3(),
            velocity: critter.path.velocity.as_vec3(),
            radius: critter.radius as f32,
            colour: critter.descriptor.colour,
            health: critter.health,
        })
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn momentum(&self) -> Vec3 {
        self.free_critters().map(|critter| critter.path.velocity / critter.inverse_mass).sum::<DVec3>().as_vec3()
    }

    pub fn energy(&self, gravity: f32) -> f32 {
        let energy = |critter: &Critter| {
            let potential = if critter.falls { f64::from(gravity) * critter.path.position.y } else { 0.0 };
            (critter.path.velocity.length_squared() / 2.0 + potential) / critter.inverse_mass
        };
        self.free_critters().map(energy).sum::<f64>() as f32
    }

    fn free_critters(&self) -> impl Iterator<Item = &Critter> {
        self.set.critters.iter().filter(|critter| critter.is_free())
    }
}
