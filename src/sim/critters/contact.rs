//! What a rule is told, and what it answers.

use parry3d::math::Vec3;

/// Two bodies that touch, as the rule that handles them sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contact<'a> {
    /// The one whose rule this is.
    pub own: Party<'a>,
    /// The one that it outranks.
    pub other: Party<'a>,
    /// The unit vector across the contact, from `own` toward `other`.
    pub normal: Vec3,
    /// From the centre of `own` to the centre of `other`, or to the nearest point of a wall, in metres.
    pub offset: Vec3,
    /// Whether `other` is among the `targets` of `own`.
    pub is_target: bool,
}

/// One side of a [`Contact`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Party<'a> {
    /// Its name. A wall has none.
    pub name: &'a str,
    /// The name of its kind. Every walker is a `"player"`, and all level geometry is `"wall"`.
    pub kind: &'a str,
    /// Whether it is a critter, a walker or a wall.
    pub class: PartyClass,
    /// In m/s.
    pub velocity: Vec3,
    /// In metres.
    pub radius: f32,
    /// From its top to its bottom, in metres. A walker is an upright capsule; a critter is as high as it is wide.
    pub height: f32,
    /// 1 / mass, or 0 if critters cannot move it.
    pub inverse_mass: f32,
    /// How many more hits it can take.
    pub health: u32,
    /// Whether it is a walker that is `sensitive`.
    pub sensitive: bool,
}

/// What a [`Party`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartyClass {
    /// A sphere of any [`Kind`](super::Kind).
    Critter,
    /// A player, an NPC or a mount.
    Walker,
    /// The level, a platform, a vehicle or an item.
    Wall,
}

/// What a contact does to the two.
///
/// The bounce holds whenever they close on each other. The rest happens once, and not again until they have parted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Effect {
    /// Whether they are solid to each other. If not, they pass into each other.
    pub bounces: bool,
    /// An impulse that `other` gets, in kg·m/s, after any bounce. `own` gets the opposite one.
    pub push: Vec3,
    /// What becomes of the one whose rule it is.
    pub own: Fate,
    /// What becomes of the one that it outranks.
    pub other: Fate,
}

impl Effect {
    /// They did not collide.
    pub const NONE: Self = Self { bounces: false, push: Vec3::ZERO, own: Fate::Unharmed, other: Fate::Unharmed };
    /// They bounce as balls do, and that is all.
    pub const BOUNCE: Self = Self { bounces: true, ..Self::NONE };

    /// This effect, with a fate for the one whose rule it is.
    pub const fn to_own(self, own: Fate) -> Self {
        Self { own, ..self }
    }

    /// This effect, with a fate for the other.
    pub const fn to_other(self, other: Fate) -> Self {
        Self { other, ..self }
    }

    /// This effect, with an impulse for the other. One that is not finite counts as none.
    pub fn pushing(self, push: Vec3) -> Self {
        Self { push, ..self }
    }

    /// Whether it does anything but bounce.
    pub(super) fn acts(&self) -> bool {
        Self { bounces: false, ..*self } != Self::NONE
    }
}

/// What a contact does to one body. Nothing harms a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Nothing.
    Unharmed,
    /// It loses 1 health, and dies if that was its last.
    Hurt,
    /// It dies, whatever its health.
    Dies,
    /// It is gone, with a `swallowed` event in place of `died`.
    Swallowed,
}
