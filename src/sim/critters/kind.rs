//! A kind of critter is a priority and a rule.

use std::fmt;
use std::sync::Arc;

use parry3d::math::Vec3;

use super::{Contact, Effect, Fate, PartyClass, rules};

type Rule = dyn Fn(&Contact) -> Effect + Send + Sync;

/// A kind of critter: its name in scene files, its priority and its rule.
#[derive(Clone)]
pub struct Kind {
    pub(super) name: Arc<str>,
    pub(super) priority: u32,
    pub(super) rule: Arc<Rule>,
    /// For a critter that has no `color`, in linear RGB.
    pub(super) colour: [f32; 3],
}

impl Kind {
    /// The priority of level geometry, platforms and vehicles.
    pub const WALL: u32 = 500;
    /// The priority of a basket.
    pub const BASKET: u32 = 400;
    /// The priority of a bullet.
    pub const BULLET: u32 = 300;
    /// The priority of every walker.
    pub const PLAYER: u32 = 200;
    /// The priority of a ball.
    pub const BALL: u32 = 100;

    /// A kind whose `rule` handles its contacts with everything of a lower `priority`.
    ///
    /// The rule is asked when two bodies touch. If it lets them pass into each other, it is asked again when one comes
    /// to be wholly inside the other, and on every tick that they overlap. It is also asked about contacts that are
    /// only predicted, so it must depend on nothing but its argument, and do nothing but answer.
    pub fn new(name: &str, priority: u32, rule: impl Fn(&Contact) -> Effect + Send + Sync + 'static) -> Self {
        Self { name: name.into(), priority, rule: Arc::new(rule), colour: [0.45, 0.2, 0.7] }
    }

    /// The kinds that every scene can name.
    pub(super) fn built_in() -> [Self; 3] {
        let ball = Self { colour: [0.85, 0.25, 0.05], ..Self::new("ball", Self::BALL, |_| Effect::BOUNCE) };
        [ball, Self::bullet(), Self { colour: [0.05, 0.45, 0.75], ..Self::new("basket", Self::BASKET, basket) }]
    }

    pub(super) fn bullet() -> Self {
        Self { colour: [0.95, 0.75, 0.1], ..Self::new("bullet", Self::BULLET, bullet) }
    }

    pub(super) fn player() -> Self {
        Self::new("player", Self::PLAYER, player)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (priority {})", self.name, self.priority)
    }
}

fn player(contact: &Contact) -> Effect {
    Effect::BOUNCE.to_own(if contact.own.sensitive { Fate::Hurt } else { Fate::Unharmed })
}

fn bullet(&Contact { own, other, normal, is_target, .. }: &Contact) -> Effect {
    let effect = rules::strike(is_target);
    if effect.bounces || other.class != PartyClass::Walker {
        return effect;
    }
    // It lodges in the walker, which it knocks back if that has a mass.
    effect.pushing(rules::bounce(other.velocity - own.velocity, normal, other.inverse_mass, own.inverse_mass, 0.0))
}

fn basket(&Contact { own, other, offset, .. }: &Contact) -> Effect {
    // A capsule is inside when the spheres at both of its ends are.
    let to_end = Vec3::Y * (other.height / 2.0 - other.radius);
    let inside = [offset - to_end, offset + to_end].iter().all(|&end| rules::swallows(own.radius, end, other.radius));
    Effect::NONE.to_other(if inside { Fate::Swallowed } else { Fate::Unharmed })
}
