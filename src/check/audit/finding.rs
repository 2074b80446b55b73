//! From many incidents to a few findings: one for each kind and place, worst first.

use std::collections::BTreeMap;
use std::fmt;

use parry3d::math::Vec3;
use serde::Serialize;

use super::params::BotParams;
use super::task::Task;

/// Incidents in the same or neighbouring cubes of this many spacings are at one place.
const PLACE: f32 = 2.0;

/// What can be wrong with a level, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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

/// Something that went wrong.
#[derive(Clone, Debug)]
pub struct Symptom {
    pub kind: Kind,
    /// Where the feet were.
    pub at: Vec3,
    /// Orders the symptoms of one kind: an area, a depth or a slope.
    pub size: f32,
    pub detail: String,
}

/// A symptom, and the task that reproduces it.
#[derive(Clone, Debug)]
pub struct Incident {
    pub symptom: Symptom,
    pub task: Task,
}

/// The incidents of one kind at one place.
#[derive(Clone, Debug)]
pub struct Finding {
    pub worst: Incident,
    /// The number of incidents.
    pub count: u64,
    /// The positions of the incidents, thinned out to about one a metre. Never empty.
    pub places: Vec<Vec3>,
}

impl Finding {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        if other.worst.symptom.size > self.worst.symptom.size {
            self.worst = other.worst;
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Symptom { kind, at, detail, .. } = &self.worst.symptom;
        write!(f, "{kind} at {:.2},{:.2},{:.2}: {detail}", at.x, at.y, at.z)
    }
}

/// Keeps one incident for each kind and cube, so memory grows with the ground and not with the bots' work.
pub struct Incidents {
    cubes: BTreeMap<(Kind, [i32; 3]), Finding>,
    cube_size: f32,
}

impl Incidents {
    pub fn new(params: &BotParams) -> Self {
        Self { cubes: BTreeMap::new(), cube_size: PLACE * params.spacing }
    }

    pub fn add(&mut self, incident: Incident) {
        let Symptom { kind, at, .. } = incident.symptom;
        let cube = (kind, (at / self.cube_size).round().as_ivec3().to_array());
        let finding = Finding { worst: incident, count: 1, places: vec![at] };
        match self.cubes.get_mut(&cube) {
            Some(known) => known.merge(finding),
            None => drop(self.cubes.insert(cube, finding)),
        }
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        while let Some(((kind, first), mut finding)) = self.cubes.pop_first() {
            let mut pending = vec![first];
            while let Some([x, y, z]) = pending.pop() {
                for cube in (0..27).map(|index| [x + index % 3 - 1, y + index / 3 % 3 - 1, z + index / 9 - 1]) {
                    if let Some(neighbour) = self.cubes.remove(&(kind, cube)) {
                        finding.places.extend(&neighbour.places);
                        finding.merge(neighbour);
                        pending.push(cube);
                    }
                }
            }
            findings.push(finding);
        }
        findings.sort_by(|a, b| {
            let (first, second) = (&a.worst.symptom, &b.worst.symptom);
            first.kind.cmp(&second.kind).then(second.size.total_cmp(&first.size)).then(b.count.cmp(&a.count))
        });
        findings
    }
}
