//! What one character keeps between ticks in order to be fast.

use std::fmt;

use super::Contact;
use super::contact::Contacts;
use super::repeat::BlockedMove;
use crate::controller::Probe;
use crate::controller::collision::{Hit, Nearby, Support};

/// The triangles around one character, scratch space, and the contacts and probes of the last tick.
///
/// It is not state. A new one gives the same results to the bit, only more slowly, so it need not be saved or sent.
#[derive(Default)]
pub struct Cache {
    pub(super) nearby: Nearby,
    /// What the capsule touches while it lands.
    pub(super) touches: Vec<Hit>,
    /// Edges and steep faces that may be steps, each with its score.
    pub(super) step_edges: Vec<(f32, Support)>,
    /// The obstacles of all tries at one substep. Only those of the try that is taken become contacts.
    pub(super) obstacles: Vec<Contact>,
    pub(super) contacts: Contacts,
    pub(super) probes: Option<Vec<Probe>>,
    /// Whether the last move slid along a wall.
    pub(super) was_sliding: bool,
    /// Whether the last move got nowhere, and `blocked_move` holds it.
    pub(in crate::controller) was_blocked: bool,
    pub(super) blocked_move: Option<Box<BlockedMove>>,
}

impl Cache {
    /// What the character hit during the last tick, in order, and what it stands on.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.as_slice()
    }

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

    /// Forgets the contacts and probes of the last tick.
    #[inline]
    pub(in crate::controller) fn start_tick(&mut self) {
        self.contacts.clear();
        if let Some(probes) = &mut self.probes {
            probes.clear();
        }
    }
}

impl Clone for Cache {
    /// Keeps the contacts and the probes. The clone gathers its own triangles.
    fn clone(&self) -> Self {
        Self { contacts: self.contacts.clone(), probes: self.probes.clone(), ..Self::default() }
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache")
            .field("contacts", &self.contacts())
            .field("probes", &self.probes)
            .finish_non_exhaustive()
    }
}
