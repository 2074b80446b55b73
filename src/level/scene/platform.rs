//! The `[[platform]]` table.

use parry3d::math::Vec3;
use parry3d::shape::SharedShape;

use super::Source;
use super::names::Names;
use super::table::Table;
use super::values::{ANGLE, COORDINATE, Colour, Flag, LENGTH, List, Pair, Precise, Range, SPEED, Triple};
use crate::level::{Appearance, limits};

/// Half a turn in a tick cannot be told from half a turn the other way, and the longest tick is 0.1 s.
const SPIN: Range = Range::new(-1440.0, 1440.0, " degrees a second");

const PHASE: Range = Range::new(0.0, limits::SCRIPT_SECONDS, " s");

/// A solid thing that follows a path, turns, or comes and goes.
#[derive(Clone, Debug)]
pub struct Platform {
    /// Its name in traces and in other tables.
    pub name: String,
    /// A cuboid or a triangle mesh, around its centre.
    pub shape: SharedShape,
    /// The places of its centre. It starts at the first, and goes back and forth. Never empty.
    pub path: Vec<Vec3>,
    /// Along the path, in m/s.
    pub speed: f32,
    /// How long it rests at each end of the path, in seconds.
    pub pause: f64,
    /// The way it faces at first, in degrees about +Y.
    pub yaw: f32,
    /// In degrees a second about +Y, counter-clockwise seen from above.
    pub spin: f32,
    /// Whether it carries what stands on it.
    pub offers_reference: bool,
    /// For how many seconds it is solid, and for how many it is then gone.
    pub blink: Option<[f64; 2]>,
    /// How it is drawn.
    pub appearance: Appearance,
    pub(in crate::level) plan: BoxPlan,
}

/// The model and the size of a platform or an item, as the scene gives them.
#[derive(Clone, Debug)]
pub(in crate::level) struct BoxPlan {
    pub mesh: Option<Source>,
    pub size: Option<Vec3>,
}

impl BoxPlan {
    pub(super) fn read(table: &mut Table) -> Self {
        Self { mesh: Source::optional(table, "mesh"), size: table.get("size", Triple(LENGTH)) }
    }
}

impl Platform {
    pub(super) fn read(table: &mut Table, names: &mut Names) -> Self {
        let platform = Self {
            name: names.claim(table),
            plan: BoxPlan::read(table),
            shape: SharedShape::cuboid(1.0, 0.1, 1.0),
            path: table.get("path", List(Triple(COORDINATE))).unwrap_or(vec![Vec3::ZERO]),
            speed: table.get("speed", SPEED).unwrap_or(1.0),
            pause: table.get("pause", Precise(PHASE)).unwrap_or_default(),
            yaw: table.get("yaw", ANGLE).unwrap_or_default(),
            spin: table.get("spin", SPIN).unwrap_or_default(),
            offers_reference: table.get("offers_reference", Flag).unwrap_or(true),
            blink: table.get("blink", Pair(Precise(PHASE))),
            appearance: Appearance::tinted(table.get("color", Colour)),
        };
        if platform.path.is_empty() {
            table.refuse("path", "has no points", "Give at least one, as in [[0, 0, 0]].");
        }
        if platform.blink.is_some_and(|[solid, gone]| solid + gone <= 0.0) {
            table.refuse("blink", "takes no time", "Give the seconds that it is solid and gone, as in [3, 1].");
        }
        platform
    }
}
