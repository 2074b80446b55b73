//! The graph of the spots where bots have been at rest, with an edge wherever one spot leads to another.

use std::collections::{HashMap, HashSet};

use parry3d::math::Vec3;

use super::bot::{Aboard, BotRun};
use super::params::BotParams;
use super::platforms::Berth;
use super::query::Hit;
use super::task::{Action, Footstep, Stance, Task};
use super::world::BotWorld;

/// Ground within this many cells of a spot has been walked on. Two spots may be at the far sides of their cells.
const NEAR: f32 = 1.2;

/// Columns are stored in square tiles of this many a side, so that neighbours are found with one look-up.
const TILE: i32 = 8;

/// The first position in a cell that a bot was at rest in. It represents the whole cell.
pub struct Spot {
    pub feet: Vec3,
    pub stance: Stance,
    /// For a spot on a platform: where on it, and when.
    pub aboard: Option<Aboard>,
    /// The task that first got here.
    pub arrival: Task,
    /// The spots that bots went on to.
    pub next: Vec<usize>,
    /// Whether the spot is the spawn, or leads back to the spawn by a fall.
    pub is_exit: bool,
    /// The headings in which a wall or an edge is a short walk away.
    pub borders: Vec<Vec3>,
    /// Whether bots have walked from here.
    pub is_explored: bool,
    /// How many rounds of escapes have started here.
    pub escapes: u8,
}

impl Spot {
    pub fn footstep(&self) -> Footstep {
        Footstep { feet: self.feet, stance: self.stance }
    }
}

/// The layers and the spots of each column of a tile.
type Tile = Vec<Vec<(i32, usize)>>;

pub struct SpotGraph {
    /// In the order in which they were found.
    pub spots: Vec<Spot>,
    tiles: HashMap<[i32; 2], Tile>,
    /// The spots on platforms. They are in no column, because they are not ground of the level.
    berths: HashMap<Berth, usize>,
    /// The first spot in each cell of each deck.
    deck_cells: HashMap<(usize, [i32; 2]), usize>,
    /// The decks, and the stops of each, at which a bot has been aboard.
    ridden: HashSet<(usize, usize)>,
    params: BotParams,
}

impl SpotGraph {
    pub fn new(params: BotParams) -> Self {
        let (spots, tiles, berths, deck_cells, ridden) = Default::default();
        Self { spots, tiles, berths, deck_cells, ridden, params }
    }

    /// Adds the footsteps of a run from the spot `origin`. With no origin, the run began at the spawn.
    pub fn add(&mut self, origin: Option<usize>, run: &BotRun) {
        let mut last = origin;
        let mut footsteps = run.footsteps.clone();
        footsteps.dedup_by_key(|footstep| self.params.cell_of(footstep.feet));
        let mut visited: Vec<usize> = footsteps.iter().map(|&footstep| self.spot_at(footstep, run.task)).collect();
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
        let is_at_a_border = run.task.action == Action::Walk && (run.walk.was_blocked || run.walk.dropped);
        if let Some(origin) = origin.filter(|&origin| is_at_a_border && !self.spots[origin].is_explored) {
            self.spots[origin].borders.push(run.task.walk.normalize());
        }
    }

    pub fn column_of(&self, point: Vec3) -> [i32; 2] {
        let [x, _, z] = self.params.cell_of(point);
        [x, z]
    }

    /// The spots in the column of `point` and in its eight neighbours.
    pub fn around(&self, point: Vec3) -> impl Iterator<Item = usize> {
        self.within(point, 1)
    }

    /// The spots that are up to `reach` columns from that of `point`.
    pub fn within(&self, point: Vec3, reach: i32) -> impl Iterator<Item = usize> {
        let [x, z] = self.column_of(point);
        let mut spots = Vec::new();
        let mut last: Option<([i32; 2], Option<&Tile>)> = None;
        for x in x.saturating_sub(reach)..=x.saturating_add(reach) {
            for z in z.saturating_sub(reach)..=z.saturating_add(reach) {
                let (key, index) = place_in_tile([x, z]);
                let (_, tile) =
                    *last.insert(last.filter(|last| last.0 == key).unwrap_or_else(|| (key, self.tiles.get(&key))));
                if let Some(tile) = tile {
                    spots.extend(tile[index].iter().map(|&(_, spot)| spot));
                }
            }
        }
        spots.into_iter()
    }

    /// Whether a `spot` counts as a visit to a point of the ground. A swimmer visits the ground under its water.
    pub fn covers(&self, spot: &Spot, point: Vec3, world: &BotWorld) -> bool {
        let aside = (spot.feet - point).with_y(0.0).length();
        let is_under_water = || world.volumes.water_level(point + Vec3::Y * self.params.radius).is_some();
        aside <= NEAR * self.params.spacing
            && ((spot.feet.y - point.y).abs() <= self.params.radius + aside
                || (spot.stance == Stance::Floating && point.y < spot.feet.y && is_under_water()))
    }

    /// The spots that are on the same surface as `ground`, and near it.
    pub fn spots_on(&self, ground: &Hit) -> impl Iterator<Item = usize> {
        let Hit { point, normal, .. } = *ground;
        self.around(point).filter(move |&spot| {
            let (offset, radius) = (self.spots[spot].feet - point, self.params.radius);
            let is_on_it = (offset.dot(normal) - radius * (1.0 - normal.y)).abs() <= radius / 2.0;
            let floats_over_it = self.spots[spot].stance == Stance::Floating && offset.y > 0.0;
            offset.with_y(0.0).length() <= NEAR * self.params.spacing && (is_on_it || floats_over_it)
        })
    }

    /// Whether a walk of at most so many `cells` leads from the ground at one point to the ground at another.
    pub fn is_a_short_walk(&self, from: Vec3, to: Vec3, cells: usize) -> bool {
        let mut seen = HashSet::new();
        let mut front = Vec::from_iter(self.find(from));
        for _ in 0..cells {
            front = front
                .iter()
                .flat_map(|&spot| &self.spots[spot].next)
                .copied()
                .filter(|&next| seen.insert(next))
                .collect();
        }
        self.around(to)
            .any(|spot| seen.contains(&spot) && self.spots[spot].feet.distance(to) <= NEAR * self.params.spacing)
    }

    /// Whether a bot has been aboard a `deck` at one of its stops.
    pub fn is_ridden(&self, deck: usize, stop: usize) -> bool {
        self.ridden.contains(&(deck, stop))
    }

    /// Whether `spot` is the first that was found in its cell of its deck, at any stop.
    pub fn is_first_in_its_cell(&self, spot: usize, berth: Berth) -> bool {
        self.deck_cells.get(&(berth.deck, berth.cell)) == Some(&spot)
    }

    /// The spot of the cell that `feet` are in.
    pub fn find(&self, feet: Vec3) -> Option<usize> {
        let [x, layer, z] = self.params.cell_of(feet);
        let (key, index) = place_in_tile([x, z]);
        self.tiles.get(&key)?[index].iter().find(|&&(known, _)| known == layer).map(|&(_, spot)| spot)
    }

    fn spot_at(&mut self, footstep: Footstep, arrival: Task) -> usize {
        self.find(footstep.feet).unwrap_or_else(|| {
            let [x, layer, z] = self.params.cell_of(footstep.feet);
            let (key, index) = place_in_tile([x, z]);
            let tile = self.tiles.entry(key).or_insert_with(|| vec![Vec::new(); (TILE * TILE) as usize]);
            tile[index].push((layer, self.spots.len()));
            self.add_spot(footstep, None, arrival)
        })
    }

    fn spot_aboard(&mut self, aboard: Aboard, arrival: Task) -> usize {
        let berth = aboard.berth;
        if let Some(&spot) = self.berths.get(&berth) {
            return spot;
        }
        self.berths.insert(berth, self.spots.len());
        self.deck_cells.entry((berth.deck, berth.cell)).or_insert(self.spots.len());
        self.ridden.insert((berth.deck, berth.stop));
        self.add_spot(Footstep::upright(aboard.feet), Some(aboard), arrival)
    }

    fn add_spot(&mut self, Footstep { feet, stance }: Footstep, aboard: Option<Aboard>, arrival: Task) -> usize {
        self.spots.push(Spot {
            feet,
            stance,
            aboard,
            arrival,
            next: Vec::new(),
            is_exit: false,
            borders: Vec::new(),
            is_explored: false,
            escapes: 0,
        });
        self.spots.len() - 1
    }
}

/// The tile of a column, and the column's index in it.
fn place_in_tile([x, z]: [i32; 2]) -> ([i32; 2], usize) {
    ([x.div_euclid(TILE), z.div_euclid(TILE)], (x.rem_euclid(TILE) * TILE + z.rem_euclid(TILE)) as usize)
}
