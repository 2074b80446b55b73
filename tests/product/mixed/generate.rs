//! A random scene: a small yard, a few platforms that move through it, and bodies in their way.

use std::collections::BTreeMap;

use fastrand::Rng;
use surefoot::parry3d::math::Vec3;
use surefoot::sim::TickRate;
use toml::Table;

const RATES: [u32; 8] = [10, 20, 30, 30, 60, 60, 144, 240];

/// A scene lasts this many seconds, or this many ticks if that is shorter.
const SECONDS: f32 = 6.0;
const TICKS: f32 = 600.0;

/// Half the width of the yard, in metres.
const YARD: f32 = 5.0;

/// How often a place is drawn for a body before it may be put outside the yard.
const TRIES: usize = 20;

/// A rectangle that bodies are put on: the middle of its top, and half of its width and depth.
type Area = (Vec3, Vec3);

struct Builder {
    rng: Rng,
    seconds: f32,
    /// The inline tables under each key of the scene.
    tables: BTreeMap<&'static str, Vec<String>>,
    /// Decks, and floor that a platform will come to.
    areas: Vec<Area>,
    /// The centres and half extents of boxes that are filled at the start.
    taken: Vec<(Vec3, Vec3)>,
    /// The tops of the heads of walkers, and of the roofs of cars.
    perches: Vec<Vec3>,
    names: usize,
}

pub fn scene(case: u64) -> (Table, TickRate) {
    let mut rng = Rng::with_seed(case);
    let hz = RATES[rng.u32(..RATES.len() as u32) as usize];
    let seconds = SECONDS.min(TICKS / hz as f32);
    let (tables, taken, perches) = Default::default();
    let areas = vec![(Vec3::ZERO, Vec3::new(YARD - 1.0, 0.0, YARD - 1.0))];
    let mut builder = Builder { rng, seconds, tables, areas, taken, perches, names: 0 };

    builder.yard();
    builder.repeat(1, 3, Builder::platform);
    builder.repeat(0, 3, Builder::obstacle);
    builder.repeat(-2, 2, Builder::vehicle);
    builder.repeat(-1, 2, Builder::mount);
    builder.repeat(0, 2, Builder::item);
    let (character, script) = (builder.walker(), builder.script(false));
    builder.repeat(0, 4, Builder::npc);
    builder.repeat(-1, 3, Builder::ball);

    let lists = builder.tables.iter().map(|(key, tables)| format!("{key} = [{}]\n", tables.join(", ")));
    let text = format!("character = {{ {character} }}\nscript = {script}\n{}", lists.collect::<String>());
    (text.parse().unwrap(), TickRate::new(hz).unwrap())
}

impl Builder {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        ((low + (high - low) * self.rng.f32()) * 100.0).round() / 100.0
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    /// `keys` with this `chance`, or else nothing.
    fn maybe(&mut self, chance: f32, keys: &str) -> String {
        if self.chance(chance) { format!(", {keys}") } else { String::new() }
    }

    /// Adds between `fewest` and `most` of something. A count under zero is none.
    fn repeat(&mut self, fewest: i32, most: i32, add: fn(&mut Self)) {
        (0..self.rng.i32(fewest..=most)).for_each(|_| add(self));
    }

    /// Adds a body that is named for its `kind`, and returns its name.
    fn add(&mut self, key: &'static str, kind: &str, keys: String) -> String {
        self.names += 1;
        let name = format!("{kind}{}", self.names);
        self.tables.entry(key).or_default().push(format!("{{ name = '{name}', {keys} }}"));
        name
    }

    fn add_box(&mut self, centre: Vec3, size: Vec3, more: &str) {
        self.tables.entry("box").or_default().push(format!("{{ center = {centre:.3}, size = {size:.3}{more} }}"));
        self.taken.push((centre, size / 2.0));
    }

    fn point(&mut self, half: Vec3) -> Vec3 {
        Vec3::new(self.between(-half.x, half.x), 0.0, self.between(-half.z, half.z))
    }

    /// Where to stand a box of this `size`: in a platform's way if possible, and clear of all that is there already.
    fn place(&mut self, size: Vec3) -> Vec3 {
        let mut tries = 0;
        loop {
            tries += 1;
            let (middle, extent) =
                if tries <= TRIES { self.pick(&self.areas.clone()) } else { (Vec3::ZERO, Vec3::splat(3.0 * YARD)) };
            let feet = middle + self.point(extent);
            if self.take(feet, size) {
                return feet;
            }
        }
    }

    /// Fills a box of this `size` that stands at `feet`, if it is empty.
    fn take(&mut self, feet: Vec3, size: Vec3) -> bool {
        let (middle, half) = (feet + Vec3::Y * size.y / 2.0, size / 2.0);
        let is_apart =
            |&(centre, other): &(Vec3, Vec3)| ((middle - centre).abs() - half - other).max_element() > -0.001;
        let is_empty = self.taken.iter().all(is_apart);
        self.taken.extend(is_empty.then_some((middle, half)));
        is_empty
    }

    /// A thin or a thick floor, most of four walls, and sometimes a roof.
    fn yard(&mut self) {
        let thickness = self.pick(&[0.05, 0.2, 2.0]);
        self.add_box(Vec3::NEG_Y * thickness / 2.0, Vec3::new(40.0, thickness, 40.0), "");
        for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            if self.chance(0.7) {
                let size = Vec3::new(2.0 * YARD, 6.0, 2.0 * YARD) * (1.0 - side.abs()) + side.abs() * thickness;
                self.add_box(side * (YARD + thickness / 2.0) + Vec3::Y * 3.0, size, "");
            }
        }
        if self.chance(0.5) {
            let height = self.between(3.2, 4.5);
            self.add_box(Vec3::Y * (height + thickness / 2.0), Vec3::new(2.0 * YARD, thickness, 2.0 * YARD), "");
        }
    }

    /// A step, a block, a thin wall, a beam or a ramp.
    fn obstacle(&mut self) {
        let (width, depth, yaw) = (self.between(0.5, 3.0), self.between(0.5, 3.0), self.between(0.0, 90.0));
        let (size, above, pitch) = match self.rng.u32(..5) {
            0 => (Vec3::new(width, self.between(0.1, 0.4), depth), 0.0, 0.0),
            1 => (Vec3::new(width, self.between(0.5, 2.5), depth), 0.0, 0.0),
            2 => (Vec3::new(2.0 * width, 3.0, 0.04), 0.0, 0.0),
            3 => (Vec3::new(2.0 * width, 0.2, depth), self.between(1.2, 2.8), 0.0),
            _ => (Vec3::new(width + 1.0, 0.1, 4.0), 0.0, self.between(10.0, 50.0)),
        };
        let centre = self.point(Vec3::splat(YARD - 1.0)) + Vec3::Y * (above + size.y / 2.0);
        let yaw = self.pick(&[0.0, 90.0, yaw]);
        self.add_box(centre, size, &format!(", rotation = [{pitch}, {yaw}, 0]"));
        let rotation = surefoot::parry3d::glamx::Mat3::from_rotation_y(yaw.to_radians());
        let rise = Vec3::Y * size.z * pitch.to_radians().sin();
        self.taken.push((centre, (rotation.abs() * size + rise) / 2.0));
    }

    fn platform(&mut self) {
        let (middle, across) = (self.point(Vec3::splat(YARD - 2.5)), self.between(2.0, 5.0));
        let slant = Vec3::X.rotate_y(self.between(0.0, 6.0));
        let way = self.pick(&[Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, slant]);
        let (deck, spin) = (Vec3::new(across, 0.2, self.between(2.0, 5.0)), self.pick(&[20, -45, 90, -180, 360]));
        let (low, high) = (self.pick(&[-0.1, 0.1, 0.1, 0.6]), self.between(2.0, 5.0));
        let at = |height: f32| middle + Vec3::Y * height;
        let (size, path, spin) = match self.rng.u32(..7) {
            // A lift, a press, a ferry, a ram, a turntable, a bar that sweeps the floor, and a deck that does it all.
            0 => (deck, vec![at(low), at(high)], 0),
            1 => (deck.with_y(self.pick(&[0.2, 1.0])), vec![at(3.0), at(self.between(0.0, 1.2))], 0),
            2 => (deck, vec![at(low), at(low) + way * self.between(3.0, 9.0)], 0),
            3 | 4 => {
                let (thickness, height) = (self.pick(&[0.1, 0.5, 1.5]), self.pick(&[0.3, 1.0, 2.5, 2.5]));
                let size = if way.x.abs() > 0.7 {
                    Vec3::new(thickness, height, across)
                } else {
                    Vec3::new(across, height, thickness)
                };
                let centre = at(height / 2.0 + self.pick(&[0.0, 0.0, 0.3, 1.2]));
                (size, vec![centre - way * 2.0, centre + way * self.between(2.0, 7.0)], 0)
            }
            5 if self.chance(0.5) => (deck, vec![at(low)], spin),
            5 => (Vec3::new(across + 1.0, 1.6, 0.2), vec![at(0.8)], spin),
            _ => (deck, vec![at(low), at(high / 2.0) + way * 3.0, at(low) + slant * 3.0], spin / 4),
        };
        let (speed, pause) = (self.pick(&[0.5, 1.0, 2.0, 2.0, 4.0, 8.0]), self.pick(&[0.0, 0.3, 1.0]));
        let blink = format!("blink = [{}, {}]", self.between(0.3, 2.0), self.between(0.2, 1.5));
        let more = self.maybe(0.2, &blink) + &self.maybe(0.1, "offers_reference = false");
        let points: Vec<String> = path.iter().map(|point| format!("{point:.2}")).collect();
        let keys = format!(
            "size = {size:.2}, path = [{}], speed = {speed}, pause = {pause}, spin = {spin}",
            points.join(", ")
        );
        self.add("platform", "platform", keys + &more);

        self.taken.push((path[0], size / 2.0));
        let is_deck = size.y == 0.2 && path[0].y < 1.0;
        let ahead = path[0].midpoint(path[path.len() - 1]).with_y(0.0);
        let area =
            if is_deck { (path[0] + Vec3::Y * 0.1, size / 2.0) } else { (ahead, (size / 2.0).max(Vec3::splat(1.5))) };
        self.areas.extend([area; 2]);
    }

    fn controller(&mut self) -> &'static str {
        self.pick(&["sweep", "sweep", "sweep", "sweep", "rapier", "ray"])
    }

    /// The keys of a walker on foot. A few start on a head or a roof.
    fn walker(&mut self) -> String {
        let (radius, height) = self.pick(&[(0.3, 1.8), (0.3, 1.8), (0.3, 1.8), (0.2, 0.9), (0.45, 2.1)]);
        let perch = if self.chance(0.2) { self.perches.pop() } else { None };
        let size = Vec3::new(2.0 * radius, height, 2.0 * radius);
        let feet = perch.filter(|&feet| self.take(feet, size)).unwrap_or_else(|| self.place(size));
        self.perches.push(feet + Vec3::Y * height);
        let weapon =
            format!("weapon = {{ radius = {}, speed = {} }}", self.pick(&[0.05, 0.25, 0.5]), self.pick(&[10, 40, 200]));
        format!("controller = '{}', spawn = {feet:.2}, radius = {radius}, height = {height}", self.controller())
            + &self.maybe(0.5, &format!("crouch_height = {:.2}", height * 0.6))
            + &self.maybe(0.2, "acceleration = 20, air_control = 0.3")
            + &self.maybe(0.1, "mass = 20")
            + &self.maybe(0.05, "accepts_reference = false")
            + &self.maybe(0.5, &weapon)
    }

    /// A script that lasts as long as the scene. Much of it stands still, so that the platforms find somebody.
    fn script(&mut self, drives: bool) -> String {
        let (mut entries, mut left) = (Vec::new(), self.seconds);
        let restless = self.pick(&[0.0, 0.4, 0.8]);
        while left > 0.0 {
            let seconds = self.between(0.2, 1.5);
            let heading = Vec3::X.rotate_y(self.between(0.0, 360.0).to_radians());
            let walk = heading * self.pick(&[1.0, 4.0, 4.0, 8.0]);
            let drive = format!("drive = [{}, {}]", self.pick(&[1.0, 1.0, 0.4, -1.0]), self.pick(&[0, 0, 1, -1]));
            let keys = self.maybe(restless, &format!("walk = [{:.2}, {:.2}]", walk.x, walk.z))
                + &self.maybe(if drives { 0.7 } else { 0.0 }, &drive)
                + &self.maybe(0.15, "jump = true")
                + &self.maybe(0.15, "crouch = true")
                + &self.maybe(0.12, "use = true")
                + &self.maybe(0.1, &format!("fire = true, aim = {heading:.2}"));
            entries.push(format!("{{ seconds = {seconds}{keys} }}"));
            left -= seconds;
        }
        format!("[{}]", entries.join(", "))
    }

    fn npc(&mut self) {
        let keys = format!("{}, script = {}", self.walker(), self.script(false));
        let name = self.add("npc", "walker", keys);
        if self.chance(0.15) {
            self.add("item", "item", format!("held_by = '{name}'"));
        }
    }

    fn add_rider(&mut self, carrier: &str, drives: bool) {
        let keys =
            format!("controller = '{}', riding = '{carrier}', script = {}", self.controller(), self.script(drives));
        self.add("npc", "rider", keys);
    }

    fn mount(&mut self) {
        let (feet, yaw) = (self.place(Vec3::new(1.2, 3.0, 1.2)), self.between(-180.0, 180.0));
        let two_slots = self.chance(0.2);
        let slots = if two_slots { ", slots = [[0, 1.2, -0.3], [0, 1.2, 0.4]]" } else { "" };
        let keys = format!("controller = '{}', spawn = {feet:.2}, yaw = {yaw}{slots}", self.controller());
        let name = self.add("mount", "horse", keys);
        for _ in 0..usize::from(self.chance(0.8)) + usize::from(two_slots) {
            self.add_rider(&name, false);
        }
    }

    fn vehicle(&mut self) {
        let (size, yaw) =
            (self.pick(&[Vec3::new(2.0, 1.0, 4.0), Vec3::new(1.4, 0.8, 2.2)]), self.pick(&[0, 90, 180, -90]));
        let feet = self.place(if yaw % 180 == 0 { size } else { Vec3::new(size.z, size.y, size.x) }.with_y(2.4));
        // Its passengers need room overhead, but its roof is free behind them.
        if let Some((middle, half)) = self.taken.last_mut() {
            half.y = 0.7 * size.y;
            middle.y = feet.y + half.y;
        }
        self.perches.push(feet + Vec3::new(0.0, 1.4 * size.y, 0.8).rotate_y((yaw as f32).to_radians()));
        let seats = "seat = [{ feet = [-0.3, 0.6, -0.5], weapons = true }, { feet = [0.3, 0.6, -0.5] }]";
        let top_speed = self.pick(&[3, 8, 14]);
        let keys = format!("position = {feet:.2}, yaw = {yaw}, size = {size:.2}, top_speed = {top_speed}, {seats}");
        let name = self.add("vehicle", "car", keys);
        if self.chance(0.7) {
            self.add_rider(&name, true);
        }
    }

    fn item(&mut self) {
        let size = self.pick(&[Vec3::ONE, Vec3::splat(0.5), Vec3::new(0.1, 0.1, 1.0), Vec3::new(1.5, 0.3, 0.8)]);
        let (width, yaw) = (size.with_y(0.0).length(), self.pick(&[0, 0, 30, 45]));
        let centre = self.place(Vec3::new(width, size.y, width)) + Vec3::Y * size.y / 2.0;
        self.add("item", "item", format!("position = {centre:.2}, size = {size:.2}, yaw = {yaw}"));
    }

    fn ball(&mut self) {
        let (radius, bounce) = (self.pick(&[0.1, 0.25, 0.5]), self.pick(&[0.0, 0.3, 0.7, 1.0]));
        let centre = self.place(Vec3::splat(2.0 * radius)) + Vec3::Y * radius;
        let velocity = format!("velocity = {:.2}", self.point(Vec3::splat(8.0)).with_y(self.between(0.0, 5.0)));
        let keys =
            format!("position = {centre:.2}, radius = {radius}, bounce = {bounce}") + &self.maybe(0.4, &velocity);
        self.add("critter", "ball", keys);
    }
}
