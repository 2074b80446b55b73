//! What a clip can be for, and how it is recognised by its name.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::words::Words;

/// What a clip is used for. It prints as a scene's `clips` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Idle,
    Walk,
    Run,
    Sprint,
    Jump,
    Fall,
    Land,
    Crouch,
    CrouchWalk,
    Climb,
    Swim,
    SwimIdle,
    Mantle,
    Dash,
    Wall,
    Ride,
    Sit,
}

/// What moves a clip on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    /// The clock, round and round.
    Loop,
    /// The distance that is covered, so that feet do not skate.
    Distance,
    /// The clock, once.
    Once,
}

/// A clip has the role of the first phrase whose words are all in its name. So `Jump_Idle` is a fall and no idle. Among
/// the clips of one role, an earlier phrase wins.
const PHRASES: &[(Role, &[&str])] = &[
    (Role::Land, &["land"]),
    (Role::Wall, &["wall slide", "wall cling", "wall hang"]),
    (Role::Fall, &["fall", "jump idle", "jump loop", "jump air", "midair", "in air"]),
    (Role::Mantle, &["mantle", "ledge climb", "vault"]),
    (Role::Ride, &["ride", "horseback"]),
    (Role::Sit, &["sit chair idle", "sit idle", "drive", "seat", "sit"]),
    (Role::SwimIdle, &["swim idle", "tread", "float"]),
    (Role::Swim, &["swim"]),
    (Role::Climb, &["ladder", "climb"]),
    (Role::CrouchWalk, &["crouch walk", "crouch forward", "crouch fwd", "crouch run", "sneak"]),
    (Role::Crouch, &["crouch idle", "crouch", "duck"]),
    (Role::Dash, &["dash", "dodge forward", "roll"]),
    (Role::Jump, &["jump start", "jump up", "jump"]),
    (Role::Sprint, &["sprint", "gallop"]),
    (Role::Run, &["run", "jog", "trot", "canter"]),
    (Role::Walk, &["walk"]),
    (Role::Idle, &["idle", "stand", "breathe", "survey", "rest", "static"]),
];

/// A clip with one of these words has no role.
const UNWANTED: &str = "attack death die dead hit lie";

impl Role {
    pub const ALL: [Self; 17] = {
        use Role::*;
        [
            Idle, Walk, Run, Sprint, Jump, Fall, Land, Crouch, CrouchWalk, Climb, Swim, SwimIdle, Mantle, Dash, Wall,
            Ride, Sit,
        ]
    };

    /// For each role that one of the `names` suits, the index of the name that suits it best.
    pub(super) fn find_all<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<Self, usize> {
        let ranked = names.enumerate().filter_map(|(index, name)| {
            let words = Some(Words::of(name)).filter(|words| !words.have_any(UNWANTED))?;
            let phrases = PHRASES.iter().flat_map(|&(role, phrases)| phrases.iter().map(move |phrase| (role, phrase)));
            let (rank, (role, phrase)) = phrases.enumerate().find(|(_, (_, phrase))| words.have_all(phrase))?;
            Some((rank, words.letters_besides(phrase), index, role))
        });
        // The best comes last, and so stays in the map.
        BTreeSet::from_iter(ranked).into_iter().rev().map(|(.., index, role)| (role, index)).collect()
    }

    /// The roles whose clips stand in for a missing one, best first. After them come the idle and the walk.
    pub(super) fn fallbacks(self) -> &'static [Self] {
        use Role::*;
        match self {
            Idle | Land => &[],
            Walk => &[Run, Sprint],
            Run => &[Sprint, Walk],
            Sprint => &[Run, Walk],
            Jump => &[Fall, Run, Walk],
            Fall => &[Jump, Run, Walk],
            Crouch => &[CrouchWalk],
            CrouchWalk | Climb => &[Walk, Run],
            Swim => &[SwimIdle, Walk, Run],
            SwimIdle => &[Swim, Fall],
            Mantle => &[Jump, Climb],
            Dash => &[Sprint, Run, Walk],
            Wall => &[Fall, Jump],
            Ride => &[Sit],
            Sit => &[Ride],
        }
    }

    pub fn playback(self) -> Playback {
        use Role::*;
        match self {
            Idle | Fall | Crouch | SwimIdle | Wall | Ride | Sit => Playback::Loop,
            Walk | Run | Sprint | CrouchWalk | Climb | Swim => Playback::Distance,
            Jump | Land | Mantle | Dash => Playback::Once,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(names: &[&'static str], roles: &[Role]) -> Vec<&'static str> {
        let found = Role::find_all(names.iter().copied());
        roles.iter().map(|role| found.get(role).map_or("", |&index| names[index])).collect()
    }

    #[test]
    fn the_plainest_name_of_each_role_is_found() {
        use Role::*;
        let pack = [
            "2H_Melee_Idle",
            "Jump_Full_Long",
            "Jump_Idle",
            "Jump_Land",
            "Jump_Start",
            "Lie_Idle",
            "Idle",
            "Running_Strafe_Left",
            "Running_A",
            "Sit_Chair_Down",
            "Sit_Floor_Idle",
            "Sit_Chair_Idle",
            "Walking_Backwards",
            "Walking_A",
        ];
        assert_eq!(
            found(&pack, &[Idle, Walk, Run, Jump, Fall, Land, Sit, Swim]),
            ["Idle", "Walking_A", "Running_A", "Jump_Start", "Jump_Idle", "Jump_Land", "Sit_Chair_Idle", ""]
        );
        let others = [
            "RunRig|CrouchWalk",
            "RunRig|WALK|baselayer",
            "Falling Idle",
            "swimming",
            "riding.001",
            "runcycle",
            "Runes",
        ];
        assert_eq!(found(&others, &[CrouchWalk, Walk, Fall, Swim, Ride, Run]), others[..6]);
        assert_eq!(found(&["Runes", "Run_Attack", "Situation", "Island"], &[Run, Sit, Land]), ["", "", ""]);
    }

    #[test]
    fn the_list_of_roles_is_in_the_order_of_their_numbers() {
        assert!(Role::ALL.iter().enumerate().all(|(index, &role)| role as usize == index));
    }
}
