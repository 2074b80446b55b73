//! The tasks that bots try from one spot, at each stage of the search.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vec3;

use super::open_ground::OpenGround;
use super::targets::Reach;
use super::{Search, Stage};
use crate::check::audit::bot::{Aboard, Bot, BotRun};
use crate::check::audit::graph::Spot;
use crate::check::audit::params::WALK;
use crate::check::audit::query::{Contact, Hit};
use crate::check::audit::snags;
use crate::check::audit::task::{AXES, Action, Aim, AirMoves, Jump, Ride, Stance, Task, headings};
use crate::check::audit::volumes::Volume;
use crate::check::audit::world::BotWorld;
use crate::level::{Rng, VolumeKind};

/// How many random headings are walked from a spot, besides the axes. The sweep controller slides round
/// corners and needs the fewest. The ray controller cannot slide.
const SWEEP_HEADINGS: u32 = 2;
const HEADINGS: u32 = 4;
const RAY_HEADINGS: u32 = 12;
const ESCAPE_HEADINGS: u32 = 8;

/// The fraction of spots that look for a ledge overhead, although nothing is in their way.
const IDLE_LOOKS: f32 = 0.125;

/// The fraction of the spots at a border that jump at it with nowhere to land, to see whether it holds. With
/// Rapier's controller, which often does not, all do.
const BLIND_JUMPS: f32 = 0.0625;

/// An escape sprints at this many times the speed of a run, as in the window, after up to this many seconds of run-up.
const SPRINT: f32 = 2.0;
const ESCAPE_RUN_UP: f32 = 0.25;

/// A leap is made once between two cubes of this many spacings. A deck or a volume is tried once from a wider cube.
const CUBE: f32 = 2.0;
const WIDE_CUBE: f32 = 4.0;

/// An opening is worth a crawl or a dive if it goes on this many radii beyond the walk that it blocked.
const OPENING: f32 = 4.0;

/// The turning point and the end of a jump round a wall: so many radii out over the edge, and so many along it.
const SWERVE: [(f32, f32); 2] = [(3.0, 3.5), (-2.0, 6.0)];

/// A ladder is tried from spots within this many radii, and left at up to this many heights.
const LADDER_REACH: f32 = 3.0;
const LADDER_EXITS: f32 = 32.0;

/// Something that is tried once: a goal, and the cube that it was tried from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attempt(Goal, [i32; 3]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    Ground([i32; 3]),
    /// Nobody stands on a steep face, but one may lead into a crevice. It is tried from one side only.
    SteepFace,
    Volume(usize),
    Deck(usize),
}

pub struct Round<'a, 'w> {
    search: &'a Search<'w>,
    world: &'w BotWorld,
    bot: &'a mut Bot<'w>,
    spot: &'a Spot,
    is_escape: bool,
    rng: Rng,
    runs: Vec<BotRun>,
    attempts: Vec<Attempt>,
}

impl<'a, 'w> Round<'a, 'w> {
    pub(super) fn run(
        search: &'a Search<'w>,
        bot: &'a mut Bot<'w>,
        index: usize,
        stage: Stage,
        rng: Rng,
    ) -> (Vec<BotRun>, Vec<Attempt>) {
        let (spot, is_escape) = (&search.graph.spots[index], stage == Stage::Escape);
        let (runs, attempts) = Default::default();
        let mut round = Self { search, world: search.world, bot, spot, is_escape, rng, runs, attempts };
        match (stage, spot.aboard) {
            (Stage::Walk, None) => round.walk_around(),
            (Stage::Walk, Some(aboard)) => {
                round.ride_on(aboard, search.graph.is_first_in_its_cell(index, aboard.berth))
            }
            (Stage::Leap, None) => round.leap_around(),
            (Stage::Escape, None) => round.escape(),
            (_, Some(aboard)) => round.get_off(aboard),
        }
        (round.runs, round.attempts)
    }

    fn walk_around(&mut self) {
        let (BotWorld { params, query, .. }, &Spot { feet, stance, .. }) = (self.world, self.spot);
        // The other headings from a spot that hangs on an edge are those of the firm spot beside it.
        let hangs =
            || stance == Stance::Upright && query.below(feet + Vec3::Y * params.radius, 1.5 * params.radius).is_none();
        let count = match (params.is_sweep, params.is_ray) {
            (true, _) if hangs() => 0,
            (true, _) => SWEEP_HEADINGS,
            (_, true) => RAY_HEADINGS,
            _ => HEADINGS,
        };
        let (open_ground, mut is_all_open) = (OpenGround::at(self.spot.footstep(), self.world), true);
        for (index, heading) in AXES.into_iter().chain(headings(count, &mut self.rng)).enumerate() {
            // Whatever lies between four open ways is met from the spots that they lead to.
            if is_all_open && index == AXES.len() {
                break;
            }
            match open_ground.as_ref().and_then(|open| open.walk(self.task(heading, Action::Walk))) {
                Some(run) => self.runs.push(run),
                None => is_all_open &= self.walk(heading) && params.is_sweep,
            }
        }
    }

    /// Walks, and crawls or dives if there is an opening under what is in the way. Says whether the walk met nothing.
    fn walk(&mut self, heading: Vec3) -> bool {
        let (BotWorld { params, query, volumes, .. }, feet) = (self.world, self.spot.feet);
        let run = self.try_task(self.task(heading, Action::Walk));
        if !run.walk.was_blocked {
            return !run.walk.dropped;
        }
        let end = run.footsteps.last().map_or(feet, |end| end.feet);
        let range = WALK * params.spacing + OPENING * params.radius;
        let is_open_at = |point: Vec3| query.obstacle(point, heading, range).is_none();
        if self.spot.stance == Stance::Floating {
            let depths = (0..).map(|step| feet + Vec3::Y * (params.height / 2.0 - step as f32 * params.radius));
            let bed = query.below(feet + Vec3::Y * params.radius, f32::MAX).map_or(f32::MIN, |bed| bed.point.y);
            if depths.take_while(|&point| point.y > bed && volumes.water_level(point).is_some()).any(is_open_at) {
                self.try_task(self.task(heading, Action::Dive { range: range - params.radius }));
            }
        } else if let Some(crouch_height) = params.crouch_height.filter(|_| is_open_at(feet + Vec3::Y * params.knee()))
        {
            let obstacles = snags::obstacles(end, self.world);
            let is_overhead = |contact: &Contact| contact.point.y > end.y + crouch_height - params.radius;
            if self.spot.stance == Stance::Turned || obstacles.iter().any(is_overhead) {
                self.try_task(self.task(heading, Action::Crawl));
            }
        }
        false
    }

    fn leap_around(&mut self) {
        let (spot, params) = (self.spot, &self.world.params);
        let chance = if spot.stance == Stance::Turned { BLIND_JUMPS } else { IDLE_LOOKS };
        let idle = (self.rng.next_f32() < chance).then(|| headings(1, &mut self.rng));
        for heading in spot.borders.iter().copied().chain(idle.into_iter().flatten()) {
            self.leap(heading);
        }
        spot.borders.iter().for_each(|&outward| self.swerve(outward));
        let border = spot.borders.get((self.rng.next_f32() * spot.borders.len() as f32) as usize);
        let chance = if params.is_sweep { BLIND_JUMPS } else { 1.0 };
        if let Some(&heading) = border.filter(|_| params.can_jump() && self.rng.next_f32() < chance) {
            self.try_task(self.task(heading, Action::Jump(Jump::plain(params.run_up))));
        }
        self.try_volumes();
        self.try_decks();
    }

    /// Tries all that there is, since a way out that is missed makes a false trap.
    fn escape(&mut self) {
        let (spot, params) = (self.spot, &self.world.params);
        let way_in = (spot.arrival.start.feet - spot.feet).with_y(0.0).try_normalize().filter(|_| spot.escapes == 0);
        for heading in headings(ESCAPE_HEADINGS, &mut self.rng).chain(way_in) {
            if self.runs.iter().any(|run| run.fell_out || self.ends_free(run)) {
                return;
            }
            self.leap(heading);
            if spot.borders.is_empty() {
                continue;
            }
            self.walk(heading);
            let mut choose = |a: f32, b: f32| if self.rng.next_f32() < 0.5 { a } else { b };
            let (speed, rise, zigzag) = (choose(1.0, SPRINT), choose(0.0, f32::INFINITY), choose(0.0, 1.0) > 0.0);
            let run_up = SPRINT * params.run_up + ESCAPE_RUN_UP * self.rng.next_f32();
            let moves = if zigzag { AirMoves::Zigzag } else { AirMoves::Straight };
            // A sprint may be the only way up a conveyor, even for one who cannot jump.
            if !params.is_ray {
                self.try_task(self.task(heading * speed, Action::Jump(Jump { rise, moves, ..Jump::plain(run_up) })));
            }
        }
        if spot.escapes == 0 {
            spot.borders.iter().for_each(|&outward| self.swerve(outward));
            self.try_volumes();
            self.try_decks();
        }
    }

    /// Jumps for the nearest wanted ground along `heading`, with more and more moves until the bot gets somewhere new.
    fn leap(&mut self, heading: Vec3) {
        let (world, &Spot { feet, stance, .. }) = (self.world, self.spot);
        let params = &world.params;
        if !params.can_jump() && stance != Stance::Floating {
            return;
        }
        // A swimmer's jump always gets its feet to the surface.
        let higher = if stance == Stance::Floating { (params.height - params.jump_height()).max(0.0) } else { 0.0 };
        let (mut jump, mut is_near) = (Jump::plain(params.run_up), true);
        // Rays along the world's axes say nothing of ground that has another up, so there the bot jumps blind.
        if stance != Stance::Turned {
            let Some(ground) = self.find_target(Reach::of_all_moves(params).extended(0.0, higher), feet, heading)
            else {
                return;
            };
            let offset = ground.point - feet;
            jump = Jump { range: offset.dot(heading), rise: offset.y, ..jump };
            is_near = Reach::of_a_jump(params).extended(0.0, higher).includes(offset, params);
        }
        let has_wall_behind = || {
            let waist = feet + Vec3::Y * (params.jump_height() + params.height / 2.0);
            world.query.obstacle(waist, -heading, 2.0 * params.speed).is_some()
        };
        for moves in [AirMoves::None, AirMoves::Straight, AirMoves::Zigzag] {
            let is_worth_it = match moves {
                AirMoves::None => is_near,
                AirMoves::Straight => params.has_air_moves(),
                AirMoves::Zigzag => params.can_wall_jump && jump.rise > params.jump_height() && has_wall_behind(),
            };
            if is_worth_it && self.gets_somewhere(self.task(heading, Action::Jump(Jump { moves, ..jump }))) {
                return;
            }
        }
    }

    /// If there is an edge on the `outward` side, jumps round whatever hides wanted ground farther along that edge.
    fn swerve(&mut self, outward: Vec3) {
        let (BotWorld { params, query, .. }, feet) = (self.world, self.spot.feet);
        if !params.can_jump() || self.spot.stance != Stance::Upright {
            return;
        }
        let knee = feet + Vec3::Y * params.knee();
        for along in [1.0, -1.0].map(|side| outward.cross(Vec3::Y) * side) {
            let [via, to] = SWERVE.map(|(out, on)| knee + (outward * out + along * on) * params.radius);
            let Some(ground) = query.below(to, 2.0 * params.knee()).filter(|ground| self.is_wanted(ground, feet))
            else {
                continue;
            };
            let is_over_an_edge = query.below(via, 2.0 * params.knee()).is_none();
            let is_clear = !query.is_blocked(knee, knee + outward * SWERVE[0].0 * params.radius);
            if is_over_an_edge && is_clear && params.is_walkable(ground.normal.y) && query.has_room(ground.point) {
                self.attempts.push(self.attempt_at(&ground, feet));
                self.try_task(self.task(along, Action::Swerve { via, to }));
            }
        }
    }

    fn try_volumes(&mut self) {
        let (world, feet) = (self.world, self.spot.feet);
        let (params, reach) = (&world.params, Reach::of_all_moves(&world.params));
        let body = Aabb::new(feet, feet + Vec3::Y * (params.height + reach.rise_at(0.0, params)));
        for (index, volume) in world.volumes.near(body.loosened(LADDER_REACH * params.radius)) {
            let is_a_way = matches!(volume.kind, VolumeKind::Ladder | VolumeKind::Gravity);
            let cube = if volume.kind == VolumeKind::Ladder { CUBE } else { WIDE_CUBE };
            if !is_a_way || self.spot.stance == Stance::Turned || !self.is_first(Goal::Volume(index), feet, cube) {
                continue;
            }
            if volume.kind == VolumeKind::Ladder {
                self.climb(volume);
            } else {
                let heading = (volume.pose.translation - feet).with_y(0.0).normalize_or(Vec3::X);
                let jump = Jump { moves: AirMoves::Straight, ..Jump::plain(0.0) };
                self.try_task(self.task(heading, Action::Jump(jump)));
            }
        }
    }

    /// Climbs to the top of a ladder, and to wherever else there is wanted ground beside it.
    fn climb(&mut self, ladder: &Volume) {
        let (params, feet) = (&self.world.params, self.spot.feet);
        let (bottom, top) = (ladder.bounds.mins.y, ladder.bounds.maxs.y);
        let (foot, jump) = (ladder.nearest(feet, params.radius), bottom > feet.y + params.height - params.radius);
        if top > feet.y + params.step_height {
            let heading = (foot - feet).with_y(0.0).normalize_or(Vec3::X);
            self.try_task(self.task(heading, Action::Climb { to: foot.with_y(top + params.height), jump }));
        }
        let pitch = (params.height / 2.0).max((top - bottom) / LADDER_EXITS);
        for to in (0..).map(|exit| foot.with_y(top - exit as f32 * pitch)).take_while(|to| to.y > bottom) {
            for heading in AXES {
                if self.find_target(Reach::of_a_step(params), to, heading).is_some() {
                    self.try_task(self.task(heading, Action::Climb { to, jump }));
                }
            }
        }
    }

    fn try_decks(&mut self) {
        for (deck, tick) in self.world.platforms.boardings(self.spot.feet, &self.world.params) {
            self.board(deck, tick);
        }
    }

    /// Rides on to the next stop. One spot of each cell also walks about the deck.
    fn ride_on(&mut self, Aboard { feet, tick, .. }: Aboard, walks_about: bool) {
        self.try_task(Task::riding(feet, Vec3::ZERO, Ride { tick, aim: Aim::Stay, jump: false }));
        for heading in AXES.into_iter().filter(|_| walks_about) {
            let ride = Ride { tick, aim: Aim::NextCell, jump: false };
            self.try_task(Task::riding(feet, heading * self.world.params.speed, ride));
        }
    }

    /// Walks or jumps off a deck toward wanted ground, and boards any other platform nearby.
    fn get_off(&mut self, Aboard { berth, feet, tick }: Aboard) {
        let BotWorld { params, platforms, moving, .. } = self.world;
        let reach = Reach::of_a_jump(params).extended(platforms.decks[berth.deck].cell_size(params), 0.0);
        for heading in headings(HEADINGS, &mut self.rng).chain(AXES) {
            let task = |jump| Task::riding(feet, heading * params.speed, Ride { tick, aim: Aim::Off, jump });
            let is_worth_it = self.is_escape || self.find_target(reach, feet, heading).is_some();
            if is_worth_it && !self.gets_somewhere(task(false)) && params.can_jump() {
                self.try_task(task(true));
            }
        }
        for deck in platforms.near(feet, tick, &moving.start, params).into_iter().filter(|&deck| deck != berth.deck) {
            self.board(deck, tick);
        }
    }

    /// Walks onto a `deck` that is near on this `tick` or, if that fails, jumps.
    fn board(&mut self, deck: usize, tick: u64) {
        let (feet, (stop, _)) = (self.spot.feet, self.world.platforms.decks[deck].next_stop(tick));
        let is_known = !self.is_escape && self.search.graph.is_ridden(deck, stop);
        // One round tries several stops, so only the attempts of other rounds count.
        let attempt = Attempt(Goal::Deck(deck), self.cube(feet, WIDE_CUBE));
        if is_known || !self.is_untried(attempt) {
            return;
        }
        self.attempts.push(attempt);
        let task = |jump| Task::riding(feet, Vec3::ZERO, Ride { tick, aim: Aim::Deck(deck), jump });
        let is_aboard = self.try_task(task(false)).aboard.is_some_and(|aboard| aboard.berth.deck == deck);
        if !is_aboard && self.world.params.can_jump() {
            self.try_task(task(true));
        }
    }

    /// The nearest wanted ground in `reach`.
    fn find_target(&mut self, reach: Reach, feet: Vec3, heading: Vec3) -> Option<Hit> {
        let phase = self.rng.next_f32();
        let ground = reach.find(feet, heading, phase, self.world, |ground| self.is_wanted(ground, feet))?;
        self.attempts.push(self.attempt_at(&ground, feet));
        Some(ground)
    }

    /// Whether no bot has been on `ground`, or has tried to from near `feet`. In an escape, whether it has a way out.
    fn is_wanted(&self, ground: &Hit, feet: Vec3) -> bool {
        let mut spots = self.search.graph.spots_on(ground);
        if self.is_escape {
            return spots.any(|spot| !self.search.is_stranded[spot]);
        }
        let attempt = self.attempt_at(ground, feet);
        spots.next().is_none() && self.is_untried(attempt) && !self.attempts.contains(&attempt)
    }

    fn attempt_at(&self, ground: &Hit, feet: Vec3) -> Attempt {
        if self.world.params.is_walkable(ground.normal.y) {
            Attempt(Goal::Ground(self.cube(ground.point, CUBE)), self.cube(feet, CUBE))
        } else {
            Attempt(Goal::SteepFace, self.cube(ground.point, WIDE_CUBE))
        }
    }

    /// Runs `task`, and says whether it ended on wanted ground.
    fn gets_somewhere(&mut self, task: Task) -> bool {
        self.try_task(task);
        let run = &self.runs[self.runs.len() - 1];
        let is_new = run.footsteps.last().is_some_and(|end| self.search.graph.find(end.feet).is_none());
        is_new || (self.is_escape && self.ends_free(run))
    }

    /// Whether a `run` of an escape ended on a spot that has a way out.
    fn ends_free(&self, run: &BotRun) -> bool {
        let end = run.footsteps.last().and_then(|end| self.search.graph.find(end.feet));
        end.is_some_and(|spot| !self.search.is_stranded[spot])
    }

    /// Whether this is the first attempt at `goal` from the cube of this `size` around `feet`.
    fn is_first(&mut self, goal: Goal, feet: Vec3, size: f32) -> bool {
        let attempt = Attempt(goal, self.cube(feet, size));
        self.attempts.push(attempt);
        self.is_untried(attempt)
    }

    fn is_untried(&self, attempt: Attempt) -> bool {
        self.is_escape || !self.search.attempts.contains(&attempt)
    }

    fn cube(&self, point: Vec3, size: f32) -> [i32; 3] {
        (point / (size * self.world.params.spacing)).round().as_ivec3().to_array()
    }

    fn task(&self, heading: Vec3, action: Action) -> Task {
        Task { start: self.spot.footstep(), walk: heading * self.world.params.speed, action }
    }

    fn try_task(&mut self, task: Task) -> &BotRun {
        self.runs.push_mut(self.bot.run(task))
    }
}
