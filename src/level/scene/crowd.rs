//! The `[[crowd]]` table: many walkers of one kind, spread over an area, each walking a loop of its own.

use std::f32::consts::TAU;

use parry3d::math::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{FROM_ONE, FROM_ZERO, LENGTH, SPEED, colour, hex_colour, whole};
use super::{Character, Lines, Names, Npc, ScriptEntry};
use crate::level::error::ReadError;
use crate::level::{Appearance, Rng, limits};
use crate::trig;

/// A brisk walk, in m/s.
fn default_speed() -> f32 {
    1.5
}

/// The longest name, in characters. Each walker gets a copy of it.
const LONGEST_NAME: usize = 100;

/// A walker's loop is a polygon with this many sides.
const SIDES: usize = 6;

/// The shortest and the longest time that a side takes, in seconds.
const SIDE_SECONDS: [f32; 2] = [0.8, 2.0];

/// Many walkers of one kind, spread over a horizontal area around `spawn`. Each walks a hexagon of its own for ever.
#[derive(Deserialize, JsonSchema)]
pub(super) struct CrowdTable {
    /// With `"fan"`, the walkers are `fan-1`, `fan-2` and so on.
    name: String,
    #[serde(flatten)]
    character: Character,
    /// How many walkers there are.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ONE)]
    count: usize,
    /// The width along X and the depth along Z that the walkers start in, in metres. They must fit.
    #[schemars(transform = LENGTH)]
    area: [f32; 2],
    /// How fast they walk, in m/s.
    #[serde(default = "default_speed")]
    #[schemars(transform = SPEED)]
    speed: f32,
    /// One colour for all of them. By default, each has its own.
    #[serde(default, rename = "color", deserialize_with = "colour")]
    #[schemars(schema_with = "hex_colour")]
    colour: Option<[f32; 3]>,
    /// The same seed gives the same positions, loops and colours.
    #[serde(default, deserialize_with = "whole")]
    #[schemars(transform = FROM_ZERO)]
    seed: u64,
}

impl CrowdTable {
    /// Checks the table, and returns its walkers.
    pub fn finish(mut self, lines: &Lines, names: &mut Names) -> Result<Vec<Npc>, ReadError> {
        self.character.finish(lines, names, &self.name)?;
        self.check(lines, names)?;
        let mut rng = Rng(self.seed);
        let member = |index: usize| {
            let name = format!("{}-{}", self.name, index + 1);
            names.define_member(lines, &name)?;
            Ok(self.member(index, name, &mut rng))
        };
        (0..self.count).map(member).collect()
    }

    fn check(&self, lines: &Lines, names: &Names) -> Result<(), ReadError> {
        let (key, complaint, remedy) = if self.name.chars().count() > LONGEST_NAME {
            ("name", format!("is longer than {LONGEST_NAME} characters"), "Choose a shorter one.")
        } else if self.character.riding.is_some() || !self.character.slots.is_empty() {
            let key = if self.character.riding.is_some() { "riding" } else { "slots" };
            (key, "is given, but a crowd only walks".to_owned(), "Use an [[npc]] or a [[mount]] for that.")
        } else if self.count > limits::BODIES.saturating_sub(names.count()) {
            ("count", format!("takes the scene past {} bodies", limits::BODIES), "Make the crowd smaller.")
        } else if self.cell().with_y(f32::MAX).min_element() < 2.0 * self.character.radius {
            ("area", format!("has no room for {} walkers", self.count), "Make it larger, or `count` smaller.")
        } else {
            return Ok(());
        };
        Err(lines.error(key, complaint, remedy))
    }

    /// The area is cut into cells that are nearly square, one for each walker.
    fn columns(&self) -> usize {
        let [width, depth] = self.area;
        ((self.count as f32 * width / depth).sqrt().round() as usize).clamp(1, self.count.max(1))
    }

    fn cell(&self) -> Vec3 {
        let ([width, depth], columns) = (self.area, self.columns());
        Vec3::new(width / columns as f32, 0.0, depth / self.count.div_ceil(columns) as f32)
    }

    fn member(&self, index: usize, name: String, rng: &mut Rng) -> Npc {
        let character = Character { spawn: Some(self.spawn(index, rng)), ..self.character.clone() };
        let colour = self.colour.unwrap_or_else(|| bright_colour(rng));
        let appearance = Appearance::tinted(Some(colour));
        Npc { name, character, script: self.random_loop(rng), repeat: true, appearance, is_mount: false }
    }

    /// A random position in the walker's own cell that leaves its neighbours room.
    fn spawn(&self, index: usize, rng: &mut Rng) -> Vec3 {
        let ([width, depth], columns, cell) = (self.area, self.columns(), self.cell());
        let corner = self.character.spawn.unwrap_or_default() - Vec3::new(width, 0.0, depth) / 2.0;
        let middle = corner + cell * Vec3::new((index % columns) as f32 + 0.5, 0.0, (index / columns) as f32 + 0.5);
        middle + (cell - 2.0 * self.character.radius) * Vec3::new(rng.next_f32() - 0.5, 0.0, rng.next_f32() - 0.5)
    }

    /// A walk that ends where it began, unless something is in the way, so that the crowd stays together.
    fn random_loop(&self, rng: &mut Rng) -> Vec<ScriptEntry> {
        let [shortest, longest] = SIDE_SECONDS;
        let seconds = f64::from(shortest + (longest - shortest) * rng.next_f32());
        let first = rng.next_f32() * TAU;
        let turn = (TAU / SIDES as f32).copysign(rng.next_f32() - 0.5);
        let side = |side: usize| {
            let (sine, cosine) = trig::sin_cos(first + turn * side as f32);
            ScriptEntry { seconds, walk: [cosine * self.speed, sine * self.speed], ..ScriptEntry::default() }
        };
        (0..SIDES).map(side).collect()
    }
}

/// A colour of a random hue, in linear RGB.
fn bright_colour(rng: &mut Rng) -> [f32; 3] {
    let hue = rng.next_f32();
    [0.0, 1.0, 2.0].map(|third| trig::pow(0.6 + 0.35 * trig::cos((hue + third / 3.0) * TAU), 2.0))
}

#[cfg(test)]
mod tests {
    use parry3d::math::Vec3;

    use crate::level::{Level, Npc};

    fn crowd(keys: &str) -> Result<Vec<Npc>, String> {
        let text = format!("[[box]]\ncenter = [0, 0, 0]\nsize = [9, 1, 9]\n[[crowd]]\nname = 'fan'\n{keys}");
        Level::from_toml("stadium", &text).map(|level| level.scene.npcs).map_err(|error| error.to_string())
    }

    fn spawns(keys: &str) -> Vec<Vec3> {
        crowd(keys).unwrap().iter().map(|npc| npc.character.spawn.unwrap()).collect()
    }

    #[test]
    fn its_walkers_start_apart_and_inside_the_area() {
        let spawns = spawns("count = 150\narea = [20, 8]\nspawn = [100, 2, 0]\nradius = 0.4");
        assert_eq!(spawns.len(), 150);
        for (index, feet) in spawns.iter().enumerate() {
            assert!((feet.x - 100.0).abs() <= 9.601 && feet.y == 2.0 && feet.z.abs() <= 3.601, "{feet}");
            assert!(spawns[..index].iter().all(|other| other.distance(*feet) >= 0.799), "{feet}");
        }
    }

    #[test]
    fn the_seed_alone_decides_where_they_start() {
        let with_seed = |seed: u32| spawns(&format!("count = 9\narea = [9, 9]\nseed = {seed}"));
        assert_eq!(with_seed(1), with_seed(1));
        assert_ne!(with_seed(1), with_seed(2));
    }

    #[test]
    fn each_has_a_name_and_paces_a_closed_loop_at_the_speed() {
        for (npc, name) in crowd("count = 2\narea = [9, 9]\nspeed = 3").unwrap().iter().zip(["fan-1", "fan-2"]) {
            let velocities = npc.script.iter().map(|entry| Vec3::new(entry.walk[0], 0.0, entry.walk[1]));
            assert!(npc.name == name && npc.repeat && !npc.script.is_empty());
            assert!(velocities.clone().all(|velocity| (velocity.length() - 3.0).abs() < 1e-5));
            assert!(velocities.sum::<Vec3>().length() < 1e-4);
        }
    }

    #[test]
    fn refuses_what_cannot_be_a_crowd() {
        for (keys, complaint) in [
            ("area = [9, 9]", "`count` in [[crowd]] is missing"),
            ("count = 9", "`area` in [[crowd]] is missing"),
            ("count = 400\narea = [9, 9]", "has no room for 400 walkers"),
            ("count = 1000000000\narea = [99999, 99999]", "past 100000 bodies"),
            ("count = 2\narea = [9, 9]\nriding = 'player'", "a crowd only walks"),
            ("count = 2\narea = [9, 9]\n[[npc]]\nname = 'fan-2'", "`fan-2`"),
        ] {
            let error = crowd(keys).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
