//! The keys that say what a `[[box]]`, a `[[mesh]]` or a `[[platform]]` is like underfoot.

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{Range, VELOCITY};

/// What a solid is like underfoot, for a walker on the sweep controller.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Surface {
    /// Multiplies the acceleration of a walker that stands on it. Ice has about 0.1.
    #[schemars(transform = Range::new(0.0, 100.0, ""))]
    pub grip: f32,
    /// The velocity of its surface along world X and Z, in m/s.
    #[schemars(transform = VELOCITY)]
    pub conveyor: [f32; 2],
    /// Whether it is solid only to feet that come from above.
    pub one_way: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self { grip: 1.0, conveyor: [0.0; 2], one_way: false }
    }
}
