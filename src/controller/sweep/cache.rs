//! What one character keeps between ticks in order to be quick.

use std::fmt;

use super::nearby::{Hit, Nearby, Support};
use crate::controller::Probe;

/// The triangles around one character, and room to work in.
///
/// It is not state. A new one gives the same results to the bit, only more slowly, so it need not be saved or sent.
#[derive(Default)]
pub struct Cache {
    pub(super) nearby: Nearby,
    pub(super) touches: Vec<Hit>,
    /// Supports that may be steps, each with its score.
    pub(super) edges: Vec<(f32, Support)>,
    pub(super) probes: Option<Vec<Probe>>,
}

impl Cache {
    /// Starts or stops keeping what the controller looks at.
    pub fn set_probing(&mut self, probing: bool) {
        if probing != self.probes.is_some() {
            self.probes = probing.then(Vec::new);
        }
    }

    /// What the controller looked at during the last tick; empty unless probing is on.
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }
}

impl Clone for Cache {
    /// Keeps the probes. The clone gathers its own triangles.
    fn clone(&self) -> Self {
        Self { probes: self.probes.clone(), ..Self::default() }
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("probes", &self.probes).finish_non_exhaustive()
    }
}
