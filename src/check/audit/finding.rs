//! From many incidents to a few findings: one for each fault, worst first.

use std::collections::BTreeMap;
use std::fmt;

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::params::BotParams;
use super::task::Task;
use super::wording::{self, Advice};

/// Incidents in the same or neighbouring cubes of this many spacings are at one place.
const PLACE: f32 = 2.0;

/// What can be wrong with a level, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Hole,
    Trap,
    Crush,
    Through,
    Legs,
    Head,
    Steep,
    Snag,
    Jitter,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A length that was measured in the level. A picture shows it as a dimension line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span(pub Vec3, pub Vec3);

impl Span {
    pub fn upward(from: Vec3, height: f32) -> Self {
        Self(from, from + Vec3::Y * height)
    }

    pub fn length(&self) -> f32 {
        self.0.distance(self.1)
    }

    /// The shortest span through `middle`, and the one at right angles to it. `reach` says how far each direction goes.
    pub fn across(middle: Vec3, reach: impl Fn(Vec3) -> f32) -> [Self; 2] {
        /// How many directions are tried in half a turn.
        const DIRECTIONS: u16 = 24;
        let along =
            |direction: Vec3| Self(middle - direction * reach(-direction), middle + direction * reach(direction));
        let directions = (0..DIRECTIONS)
            .map(|turn| Vec3::X.rotate_y(std::f32::consts::PI * f32::from(turn) / f32::from(DIRECTIONS)));
        let spans = directions.map(|direction| (direction, along(direction)));
        let shortest = spans.min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        let (direction, span) = shortest.unwrap_or((Vec3::X, Self(middle, middle)));
        [span, along(direction.cross(Vec3::Y))]
    }
}

/// How large a hole or a trap is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// In square metres.
    pub area: f32,
    /// Its width and length, if it is near enough to a rectangle for those to describe it.
    pub sides: Option<[Span; 2]>,
}

impl Footprint {
    /// `area` was counted in cells that are `pitch` wide. The `sides` are kept if they agree with it.
    pub fn new(area: f32, sides: [Span; 2], pitch: f32) -> Self {
        let [width, length] = sides.map(|side| side.length());
        let is_rectangle = (width * length - area).abs() <= pitch * (width + length + pitch);
        if is_rectangle { Self { area: width * length, sides: Some(sides) } } else { Self { area, sides: None } }
    }
}

/// What keeps the player in a trap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Barrier {
    /// The lowest ledge that leads out, from the ground or from the water's surface.
    Ledge(Span),
    Bank(Span),
    /// Sides of this many degrees.
    Slope(f32),
    Conveyor {
        speed: f32,
    },
    Unknown,
}

/// What is at the place of an incident. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Hole(Footprint),
    Trap(Footprint, Barrier),
    /// `headroom` is what a roof leaves above the deck at its highest.
    Crush {
        platform: String,
        headroom: Option<f32>,
    },
    /// Through the level, or through the platform of this name.
    PassedThrough {
        platform: Option<String>,
    },
    Sank {
        platform: Option<String>,
        depth: f32,
    },
    /// From the floor to the top of a fence, and to the underside of a lintel, that the ray method goes through.
    Fence(Span),
    Lintel(Span),
    SteepClimb {
        slope: f32,
    },
    /// `beyond` is where a smaller character got to.
    Narrow {
        width: Span,
        beyond: Vec3,
    },
    Low {
        height: Span,
        beyond: Vec3,
    },
    /// In a flight of stairs, `next_step` is the far end of the tread above or below.
    HighStep {
        riser: Span,
        next_step: Option<Vec3>,
    },
    /// An edge or a face, at this height above the floor, that stops the player although there is room to go on.
    Catch {
        height: Span,
        is_edge: bool,
    },
    /// The slopes of the two faces that hold the player, in degrees.
    Wedged {
        slopes: Option<[f32; 2]>,
    },
    /// A crack of this width, at which the ray method finds no ground.
    Crack(Span),
    /// `corner` is the angle between the two faces that the player presses into, in degrees.
    Jitter {
        extent: f32,
        corner: Option<f32>,
    },
}

/// Something that went wrong.
#[derive(Clone, Debug)]
pub struct Symptom {
    /// Where the feet were.
    pub at: Vec3,
    pub cause: Cause,
}

impl Symptom {
    pub fn kind(&self) -> Kind {
        match self.cause {
            Cause::Hole(_) => Kind::Hole,
            Cause::Trap(..) => Kind::Trap,
            Cause::Crush { .. } => Kind::Crush,
            Cause::PassedThrough { .. } | Cause::Sank { .. } => Kind::Through,
            Cause::Fence(_) => Kind::Legs,
            Cause::Lintel(_) => Kind::Head,
            Cause::SteepClimb { .. } => Kind::Steep,
            Cause::Jitter { .. } => Kind::Jitter,
            _ => Kind::Snag,
        }
    }

    /// Orders the symptoms of one kind: first by their cause, and then by an area, a depth or a slope.
    fn severity(&self) -> (u8, f32) {
        match self.cause {
            Cause::Hole(footprint) | Cause::Trap(footprint, _) => (0, footprint.area),
            Cause::PassedThrough { .. } | Cause::Wedged { .. } => (4, 0.0),
            Cause::HighStep { riser, next_step } => (if next_step.is_some() { 3 } else { 1 }, riser.length()),
            Cause::Narrow { width: gap, .. } | Cause::Low { height: gap, .. } => (2, -gap.length()),
            Cause::Lintel(gap) => (0, -gap.length()),
            Cause::Fence(span) | Cause::Crack(span) => (0, span.length()),
            Cause::Sank { depth: size, .. } | Cause::SteepClimb { slope: size } => (0, size),
            Cause::Jitter { extent, .. } => (0, extent),
            Cause::Crush { .. } | Cause::Catch { .. } => (0, 0.0),
        }
    }

    pub fn is_worse_than(&self, other: &Self) -> bool {
        self.severity() > other.severity()
    }

    /// The lengths that the finding's words give.
    pub fn spans(&self) -> Vec<Span> {
        match self.cause {
            Cause::Trap(_, Barrier::Ledge(span) | Barrier::Bank(span)) => vec![span],
            Cause::Hole(footprint) | Cause::Trap(footprint, _) => footprint.sides.into_iter().flatten().collect(),
            Cause::Fence(span) | Cause::Lintel(span) | Cause::Crack(span) => vec![span],
            Cause::Narrow { width: span, .. } | Cause::Low { height: span, .. } => vec![span],
            Cause::HighStep { riser: span, .. } | Cause::Catch { height: span, .. } => vec![span],
            _ => Vec::new(),
        }
    }
}

/// A symptom, and the task that reproduces it.
#[derive(Clone, Debug)]
pub struct Incident {
    pub symptom: Symptom,
    pub task: Task,
}

/// The incidents of one fault.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub worst: Incident,
    /// The number of incidents.
    pub count: u64,
    /// The positions of the incidents, thinned out to about one a metre. Never empty.
    pub places: Vec<Vec3>,
}

impl Cluster {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        if other.worst.symptom.is_worse_than(&self.worst.symptom) {
            self.worst = other.worst;
        }
    }
}

/// One fault of the level.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// Where the feet were in the worst incident.
    pub at: Vec3,
    /// The box around all incidents.
    pub bounds: Aabb,
    pub advice: Advice,
    pub incidents: Cluster,
}

impl Finding {
    /// The findings of these `clusters`, worst first.
    pub fn list(mut clusters: Vec<Cluster>, params: &BotParams) -> Vec<Self> {
        clusters.sort_by(|a, b| {
            let (first, second) = (&a.worst.symptom, &b.worst.symptom);
            let ((rank, size), (other_rank, other_size)) = (first.severity(), second.severity());
            let by_severity = other_rank.cmp(&rank).then(other_size.total_cmp(&size));
            first.kind().cmp(&second.kind()).then(by_severity).then(b.count.cmp(&a.count))
        });
        let finding = |incidents: Cluster| {
            let symptom = &incidents.worst.symptom;
            let bounds = Aabb::from_points(incidents.places.iter().copied().chain([symptom.at]));
            Self {
                kind: symptom.kind(),
                at: symptom.at,
                bounds,
                advice: wording::advice(&symptom.cause, params),
                incidents,
            }
        };
        clusters.into_iter().map(finding).collect()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}: {}", self.kind, wording::place(self.at, ","), self.advice.detail)
    }
}

/// Keeps one incident for each kind and cube, so memory grows with the ground and not with the bots' work.
pub struct Incidents {
    cubes: BTreeMap<(Kind, [i32; 3]), Cluster>,
    cube_size: f32,
}

impl Incidents {
    pub fn new(params: &BotParams) -> Self {
        Self { cubes: BTreeMap::new(), cube_size: PLACE * params.spacing }
    }

    pub fn add(&mut self, incident: Incident) {
        let (kind, at) = (incident.symptom.kind(), incident.symptom.at);
        // The steps of one flight are joined, however long its treads are.
        let tread = match incident.symptom.cause {
            Cause::HighStep { next_step: Some(end), .. } => vec![at.midpoint(end), end],
            _ => Vec::new(),
        };
        for (index, place) in std::iter::once(at).chain(tread).enumerate() {
            let cube = (kind, (place / self.cube_size).round().as_ivec3().to_array());
            let cluster = Cluster { worst: incident.clone(), count: u64::from(index == 0), places: vec![place] };
            match self.cubes.get_mut(&cube) {
                Some(known) => known.merge(cluster),
                None => drop(self.cubes.insert(cube, cluster)),
            }
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Symptom) -> bool) {
        self.cubes.retain(|_, cluster| keep(&cluster.worst.symptom));
    }

    /// Joins the incidents of neighbouring cubes.
    pub fn into_clusters(mut self) -> Vec<Cluster> {
        let mut clusters = Vec::new();
        while let Some(((kind, first), mut cluster)) = self.cubes.pop_first() {
            let mut pending = vec![first];
            while let Some([x, y, z]) = pending.pop() {
                for cube in (0..27).map(|index| [x + index % 3 - 1, y + index / 3 % 3 - 1, z + index / 9 - 1]) {
                    if let Some(neighbour) = self.cubes.remove(&(kind, cube)) {
                        cluster.places.extend(&neighbour.places);
                        cluster.merge(neighbour);
                        pending.push(cube);
                    }
                }
            }
            clusters.push(cluster);
        }
        clusters
    }
}
