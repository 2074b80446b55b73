//! Tells a hole from the level's open edge: a hole is small, and has the level on all sides.

use std::collections::{BTreeMap, BinaryHeap, HashSet};

use parry3d::math::{Vec2, Vec3};

use super::finding::{Cause, Cluster, Footprint, Incident, Span, Symptom};
use super::params::BotParams;
use super::task::Task;
use super::world::BotWorld;

/// A void that reaches more than this many radii from a fall is there by design: 12 m for the built-in figure.
const WIDEST: i32 = 40;

/// Falls are gathered in cubes of this many radii.
const CUBE: f32 = 3.0;

/// The edge of a hole is found to the radius over two to this power.
const BISECTIONS: u32 = 5;

/// The first place with nothing under it, on the `air_path` that took a bot out of the level.
pub fn brink(air_path: &[Vec3], world: &BotWorld) -> Option<Vec3> {
    let is_over_nothing = |feet: &&Vec3| world.query.is_over_nothing(**feet + Vec3::Y * world.params.radius);
    let brink = *air_path.iter().rev().take_while(is_over_nothing).last()?;
    (!world.platforms.may_pass(brink)).then_some(brink)
}

/// The walks that left the level: the first in each cube, and how many there were.
pub struct Falls {
    cubes: BTreeMap<[i32; 3], (Vec3, Task, u64)>,
    cube_size: f32,
}

impl Falls {
    pub fn new(params: &BotParams) -> Self {
        Self { cubes: BTreeMap::new(), cube_size: CUBE * params.radius }
    }

    pub fn add(&mut self, brink: Vec3, task: Task) {
        self.cubes.entry((brink / self.cube_size).round().as_ivec3().to_array()).or_insert((brink, task, 0)).2 += 1;
    }

    /// One cluster for each hole, however many sides it was fallen into from.
    pub fn into_holes(self, world: &BotWorld) -> Vec<Cluster> {
        let mut holes: Vec<(Void, Cluster)> = Vec::new();
        for (at, task, count) in self.cubes.into_values() {
            if let Some((_, cluster)) = holes.iter_mut().find(|(void, _)| void.contains(at)) {
                cluster.count += count;
                cluster.places.push(at);
            } else if let Some(void) = Void::around(at, world) {
                let symptom = Symptom { at, cause: Cause::Hole(void.footprint()) };
                holes.push((void, Cluster { worst: Incident { symptom, task }, count, places: vec![at] }));
            }
        }
        holes.into_iter().map(|(_, cluster)| cluster).collect()
    }
}

/// The cells of a grid, as wide as the character's radius, that have nothing under them.
struct Void<'a> {
    world: &'a BotWorld,
    /// The middle of the cell `[0, 0]`, at the height from which the void is looked into.
    eye: Vec3,
    /// The height of the floor around it.
    floor: f32,
    cells: HashSet<[i32; 2]>,
}

impl<'a> Void<'a> {
    /// The void at `brink`, if it is enclosed.
    fn around(brink: Vec3, world: &'a BotWorld) -> Option<Self> {
        // The view from head height is under any roof or bridge. But the uphill side of a hole is seen only from the sky.
        let from_the_sky = brink.with_y(world.level.bounds.maxs.y + world.params.height);
        let eyes = [brink + Vec3::Y * world.params.height, from_the_sky];
        eyes.into_iter().filter(|&eye| world.query.is_over_nothing(eye)).find_map(|eye| Self::fill(eye, brink, world))
    }

    /// Flood-fills the void under `eye`, as far as ground or walls. `None` if there is no end to it.
    fn fill(eye: Vec3, brink: Vec3, world: &'a BotWorld) -> Option<Self> {
        let mut void = Self { world, eye, floor: brink.y, cells: HashSet::from([[0, 0]]) };
        // The farthest cell first, so that an open edge is soon known to be one.
        let mut pending = BinaryHeap::from([(0, [0, 0])]);
        while let Some((distance, [x, z])) = pending.pop() {
            if distance > WIDEST {
                return None;
            }
            for next in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
                if !void.cells.contains(&next) && void.is_open(void.middle_of([x, z]), void.middle_of(next)) {
                    void.cells.insert(next);
                    pending.push((i32::max(next[0].abs(), next[1].abs()), next));
                }
            }
        }
        Some(void)
    }

    fn middle_of(&self, [x, z]: [i32; 2]) -> Vec3 {
        self.eye + Vec3::new(x as f32, 0.0, z as f32) * self.world.params.radius
    }

    /// Whether the void goes on from one point to another.
    fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let (query, waist) = (&self.world.query, self.floor + self.world.params.height / 2.0);
        query.is_over_nothing(to.with_y(self.eye.y)) && !query.is_blocked(from.with_y(waist), to.with_y(waist))
    }

    fn contains(&self, point: Vec3) -> bool {
        let cell = ((point - self.eye) / self.world.params.radius).round().as_ivec3();
        (0..9).any(|index| self.cells.contains(&[cell.x + index % 3 - 1, cell.z + index / 3 - 1]))
    }

    fn footprint(&self) -> Footprint {
        let pitch = self.world.params.radius;
        let area = self.cells.len() as f32 * pitch * pitch;
        let sum = self.cells.iter().fold([0, 0], |[x, z], cell| [x + cell[0], z + cell[1]]);
        let mean = Vec2::new(sum[0] as f32, sum[1] as f32) / self.cells.len() as f32;
        let middle = self.eye.with_y(self.floor) + Vec3::new(mean.x, 0.0, mean.y) * pitch;
        if !self.is_open(middle, middle) {
            return Footprint { area, sides: None };
        }
        let reach = |way: Vec3| {
            let is_inside = |distance: f32| self.is_open(middle, middle + way * distance);
            let steps = (1..=2 * WIDEST).take_while(|&step| is_inside(step as f32 * pitch)).count();
            (1..=BISECTIONS).map(|halving| pitch / 2_f32.powi(halving as i32)).fold(
                steps as f32 * pitch,
                |known, more| {
                    if is_inside(known + more) { known + more } else { known }
                },
            )
        };
        Footprint::new(area, Span::across(middle, reach), pitch)
    }
}
