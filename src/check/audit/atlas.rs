//! Where bots have stood, and which of those places lead to which.

use std::collections::HashMap;

use parry3d::math::Vec3;

use super::bot::Outing;
use super::errand::Errand;
use super::gauge::Gauge;

/// Cells start this share of their size off round numbers, where floors and walls tend to lie.
const OFFSET: f32 = 0.37;

/// Ground within this many cells of a spot has been walked on. Two spots may be at the far sides of their cells.
const NEAR: f32 = 1.2;

/// The first place in a cell that a bot stood on. It stands for the whole cell.
pub struct Spot {
    pub feet: Vec3,
    /// The errand that first got here.
    pub arrival: Errand,
    /// The spots that bots went on to.
    pub next: Vec<usize>,
    /// Whether it is the spawn, or leads back there by a fall or by a platform.
    pub is_way_out: bool,
    /// Whether a wall or an edge is a short walk away.
    pub is_on_a_border: bool,
    /// How many rounds of errands have started here.
    pub rounds: u8,
}

pub struct Atlas {
    /// In the order in which they were found.
    pub spots: Vec<Spot>,
    /// The layers and the spots of each column of cells.
    columns: HashMap<[i32; 2], Vec<(i32, usize)>>,
    gauge: Gauge,
}

impl Atlas {
    pub fn new(gauge: Gauge) -> Self {
        Self { spots: Vec::new(), columns: HashMap::new(), gauge }
    }

    /// Takes in an errand from the spot `origin`, or from the spawn or a landing if there is none.
    pub fn add(&mut self, origin: Option<usize>, outing: &Outing) {
        let mut last = origin;
        for &feet in &outing.footsteps {
            let spot = self.spot_at(feet, outing.errand);
            match last {
                Some(last) if last == spot || self.spots[last].next.contains(&spot) => {}
                Some(last) => self.spots[last].next.push(spot),
                None => self.spots[spot].is_way_out = true,
            }
            last = Some(spot);
        }
        last.into_iter().for_each(|last| self.spots[last].is_way_out |= outing.was_lost);
        let met_a_border = outing.was_hindered || outing.dropped;
        origin.into_iter().for_each(|origin| self.spots[origin].is_on_a_border |= met_a_border);
    }

    pub fn column_of(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.gauge.spacing + OFFSET).floor() as i32)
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
            aside <= NEAR * self.gauge.spacing && (feet.y - point.y).abs() <= self.gauge.radius + aside
        })
    }

    fn spot_at(&mut self, feet: Vec3, arrival: Errand) -> usize {
        let layer = (feet.y / self.gauge.layer + OFFSET).floor() as i32;
        let column = self.columns.entry(self.column_of(feet)).or_default();
        if let Some(&(_, spot)) = column.iter().find(|&&(known, _)| known == layer) {
            return spot;
        }
        column.push((layer, self.spots.len()));
        self.spots.push(Spot { feet, arrival, next: Vec::new(), is_way_out: false, is_on_a_border: false, rounds: 0 });
        self.spots.len() - 1
    }
}
