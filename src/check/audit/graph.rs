//! The graph of the spots where bots have stood, with an edge wherever one spot leads to another.

use std::collections::HashMap;

use parry3d::math::Vec3;

use super::bot::BotRun;
use super::params::BotParams;
use super::platforms::Berth;
use super::rider::Aboard;
use super::task::Task;

/// The grid is shifted by this fraction of a cell, to keep its planes off round numbers, where floors and walls tend to
/// lie.
const OFFSET: f32 = 0.37;

/// Ground within this many cells of a spot has been walked on. Two spots may be at the far sides of their cells.
const NEAR: f32 = 1.2;

/// The first position in a cell that a bot stood on. It represents the whole cell.
pub struct Spot {
    pub feet: Vec3,
    /// For a spot on a platform: where on it, and when.
    pub aboard: Option<Aboard>,
    /// The task that first got here.
    pub arrival: Task,
    /// The spots that bots went on to.
    pub next: Vec<usize>,
    /// Whether the spot is the spawn, or leads back to the spawn by a fall.
    pub is_exit: bool,
    /// Whether a wall or an edge is a short walk away.
    pub is_on_a_border: bool,
    /// How many rounds of tasks have started here.
    pub rounds: u8,
}

pub struct SpotGraph {
    /// In the order in which they were found.
    pub spots: Vec<Spot>,
    /// The layers and the spots of each column of cells.
    columns: HashMap<[i32; 2], Vec<(i32, usize)>>,
    /// The spots on platforms. They are in no column, because they are not ground of the level.
    berths: HashMap<Berth, usize>,
    params: BotParams,
}

impl SpotGraph {
    pub fn new(params: BotParams) -> Self {
        Self { spots: Vec::new(), columns: HashMap::new(), berths: HashMap::new(), params }
    }

    /// Adds the footsteps of a run from the spot `origin`. With no origin, the run began at the spawn.
    pub fn add(&mut self, origin: Option<usize>, run: &BotRun) {
        let mut last = origin;
        let mut visited: Vec<usize> = run.footsteps.iter().map(|&feet| self.spot_at(feet, run.task)).collect();
        visited.extend(run.aboard.map(|aboard| self.spot_aboard(aboard, run.task)));
        for spot in visited {
            match last {
                Some(last) if last == spot || self.spots[last].next.contains(&spot) => {}
                Some(last) => self.spots[last].next.push(spot),
                None => self.spots[spot].is_exit = true,
            }
            last = Some(spot);
        }
        if let Some(last) = last {
            self.spots[last].is_exit |= run.fell_out;
        }
        if let Some(origin) = origin {
            self.spots[origin].is_on_a_border |= run.walk.was_blocked || run.walk.dropped;
        }
    }

    pub fn column_of(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.params.spacing + OFFSET).floor() as i32)
    }

    /// The spots of a column and of its eight neighbours.
    pub fn around(&self, [x, z]: [i32; 2]) -> Vec<Vec3> {
        let columns = (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).filter_map(move |z| self.columns.get(&[x, z])));
        columns.flatten().map(|&(_, spot)| self.spots[spot].feet).collect()
    }

    /// Whether one of the spots `around` a point of the ground is on that same ground.
    pub fn covers(&self, around: &[Vec3], point: Vec3) -> bool {
        around.iter().any(|&feet| {
            let aside = (feet - point).with_y(0.0).length();
            aside <= NEAR * self.params.spacing && (feet.y - point.y).abs() <= self.params.radius + aside
        })
    }

    fn spot_at(&mut self, feet: Vec3, arrival: Task) -> usize {
        let layer = (feet.y / self.params.layer + OFFSET).floor() as i32;
        let column = self.columns.entry(self.column_of(feet)).or_default();
        if let Some(&(_, spot)) = column.iter().find(|&&(known, _)| known == layer) {
            return spot;
        }
        column.push((layer, self.spots.len()));
        self.add_spot(feet, None, arrival)
    }

    fn spot_aboard(&mut self, aboard: Aboard, arrival: Task) -> usize {
        if let Some(&spot) = self.berths.get(&aboard.berth) {
            return spot;
        }
        self.berths.insert(aboard.berth, self.spots.len());
        self.add_spot(aboard.feet, Some(aboard), arrival)
    }

    fn add_spot(&mut self, feet: Vec3, aboard: Option<Aboard>, arrival: Task) -> usize {
        self.spots.push(Spot {
            feet,
            aboard,
            arrival,
            next: Vec::new(),
            is_exit: false,
            is_on_a_border: false,
            rounds: 0,
        });
        self.spots.len() - 1
    }
}
