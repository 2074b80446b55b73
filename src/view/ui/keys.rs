//! The key bar and the prompt: the keys that do something now, under the names of the device that is in use.

use egui::{Key, RichText, Ui};

use super::hud::{CAUTION, TEXT};
use crate::level::{ControllerKind, Setting};
use crate::sim::{BodyKind, Mode};
use crate::view::body_models::fixed_to;
use crate::view::gamepad::button_name;
use crate::view::render_state::RenderState;

/// How many keys a newcomer is shown.
const FEW: usize = 5;

/// What the player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    /// With a mouse that is dragged to look around.
    #[default]
    Keyboard,
    /// With a mouse that the next click captures.
    MouseToCapture,
    CapturedMouse,
    Gamepad,
    /// The page draws its buttons, so no keys are listed.
    Touch,
}

impl Device {
    /// `None` if a gamepad has no button for `key`.
    fn name_of(self, key: Key) -> Option<&'static str> {
        match (self, key) {
            (Self::Gamepad, _) => button_name(key),
            (_, Key::ShiftLeft) => Some("Shift"),
            _ => Some(key.name()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    /// With a host and a bot in this program.
    Practice,
    Joined,
}

/// What decides which keys do something.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub state: RenderState<'a>,
    pub device: Device,
    pub company: Company,
    /// Whether this is a kit's window, which keeps to one controller.
    pub is_restricted: bool,
    pub can_race: bool,
    pub has_script: bool,
    pub first_person: bool,
}

impl Situation<'_> {
    /// Each key's name and what it does, the most useful first.
    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let Self { state: state @ RenderState { simulation, player, .. }, device, company, .. } = *self;
        let vehicle = fixed_to(simulation, player).filter(|root| root.kind == BodyKind::Vehicle);
        let (steers, mode) = (simulation.leads_its_group(player), state.moved_mode());
        // The controller of what the keys move: the player, or a mount.
        let moved = simulation.controller_of(simulation.root_of(player)).filter(|_| steers && vehicle.is_none());
        // In water and on a ladder the prompt has the keys.
        let walks = moved.filter(|_| !matches!(mode, Mode::Swim | Mode::Ladder));
        let has = |setting, controllers: &[ControllerKind]| {
            walks.is_some_and(|kind| controllers.contains(&kind)) && state.moved_setting(setting) > 0.0
        };
        let role = vehicle.as_ref().zip(state.latest.seat).and_then(|(it, seat)| simulation.seats(it.id).get(seat));
        let fires = self.can_use() && role.is_none_or(|role| role.weapons);
        let (is_alone, has_keys) = (company == Company::Alone, device != Device::Gamepad);

        use ControllerKind::{Custom, Rapier, Sweep};
        let key = |key, works: bool| device.name_of(key).filter(|_| works);
        let (walk, look, zoom, step) = match device {
            Device::Gamepad => ("left\u{a0}stick", "right\u{a0}stick", "up\u{a0}down", "left\u{a0}right"),
            Device::CapturedMouse => ("WASD", "mouse", "scroll", ",\u{a0}."),
            Device::MouseToCapture => ("WASD", "click", "scroll", ",\u{a0}."),
            Device::Keyboard | Device::Touch => ("WASD", "drag", "scroll", ",\u{a0}."),
        };
        let keys = [
            (steers.then_some(walk), if vehicle.is_some() { "drive" } else { "walk" }),
            (Some(look), if device == Device::MouseToCapture { "mouse\u{a0}look" } else { "look" }),
            ((device == Device::CapturedMouse).then_some("Esc"), "free\u{a0}the\u{a0}mouse"),
            (key(Key::L, !self.is_restricted && company == Company::Practice), "play\u{a0}alone"),
            (key(Key::Space, has(Setting::JumpSpeed, &[Sweep, Rapier, Custom])), "jump"),
            (key(Key::Tab, !self.is_restricted), "controller"),
            (key(Key::ShiftLeft, walks.is_some()), "run"),
            (key(Key::T, is_alone && self.has_script), "tour"),
            (key(Key::R, true), "respawn"),
            (key(Key::C, has(Setting::CrouchHeight, &[Sweep, Rapier])), "crouch"),
            (key(Key::X, has(Setting::DashSpeed, &[Sweep])), "dash"),
            (key(Key::F, fires), "fire"),
            (key(Key::V, true), if self.first_person { "third\u{a0}person" } else { "first\u{a0}person" }),
            ((!self.first_person).then_some(zoom), "zoom"),
            (key(Key::M, true), if device == Device::Keyboard { "mouse\u{a0}look" } else { "drag\u{a0}to\u{a0}look" }),
            (key(Key::G, true), "slopes"),
            (key(Key::J, true), "solids"),
            (key(Key::O, true), "overlay"),
            (key(Key::B, is_alone && self.can_race), "race"),
            (key(Key::L, !self.is_restricted && is_alone), "lag"),
            (key(Key::P, is_alone && !has_keys), "pause"),
            (is_alone.then_some(step), "step"),
            ((is_alone && has_keys).then_some("[\u{a0}]"), "slow\u{a0}motion"),
            (key(Key::K, is_alone && state.controller() != Custom), "save"),
            (key(Key::I, !self.is_restricted), "less"),
            (key(Key::H, true), "hide"),
        ];
        keys.into_iter().filter_map(|(name, does)| Some((name?, does))).collect()
    }

    /// Whether the player can use things and fire. A kit's ray controller only walks.
    fn can_use(&self) -> bool {
        !(self.is_restricted && self.state.controller() == ControllerKind::Ray)
    }

    /// Lists all the keys that do something, or only the first few.
    pub fn show_keys(&self, ui: &mut Ui, lists_all: bool) {
        if self.device == Device::Touch {
            return;
        }
        let mut line = egui::text::LayoutJob::default();
        let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
        for (key, does) in self.keys().into_iter().take(if lists_all { usize::MAX } else { FEW }) {
            line.append(key, 0.0, format(CAUTION));
            line.append(&format!("\u{a0}{does}   "), 0.0, format(TEXT));
        }
        ui.label(line);
    }

    /// One line on what a newcomer might try.
    pub fn suggestion(&self) -> &'static str {
        match (self.company, self.state.controller()) {
            (_, ControllerKind::Ray) => {
                "Walk up a step, then into a wall. The ray and the waist cylinder decide each move."
            }
            (Company::Alone, _) => {
                "Slide along a wall or jump on a ledge. Then pause, and rewind to see how it was done."
            }
            _ => "Slide along a wall or jump on a ledge. The overlay shows what your controller touches.",
        }
    }

    /// What the use key would do now, or else the keys of the mode that the player is in.
    pub fn prompt(&self) -> Option<RichText> {
        let RenderState { simulation, player, .. } = self.state;
        let [e, c, q, space] =
            [Key::E, Key::C, Key::Q, Key::Space].map(|key| self.device.name_of(key).unwrap_or_default());
        let is_overturned = simulation.carriers(player).any(|carrier| simulation.is_overturned(carrier));
        let put_right = if is_overturned { format!("    {q}: put it back on its wheels") } else { String::new() };
        let text = match (self.state.moved_mode(), simulation.prompt(player).filter(|_| self.can_use())) {
            (Mode::Swim, _) => format!("{c}: dive    {space}: rise, and jump out"),
            (_, Some(prompt)) => format!("{e}: {prompt}{put_right}"),
            (Mode::Ladder, _) => format!("{e}: up    {c}: down    {space}: let go"),
            _ => return None,
        };
        Some(RichText::new(text).size(17.0).color(CAUTION))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::{Command, Simulation, TickRate};

    const FLOOR: &str = "box = [{ center = [0, -1, 0], size = [50, 2, 50] }]\ncharacter.spawn = [0, 0, 0]\n";

    /// The key bar in a scene with a floor, after the use key.
    fn bar(scene: &str, change: impl Fn(&mut Situation)) -> Vec<String> {
        let level = Level::from_toml("test", &format!("{FLOOR}{scene}")).unwrap();
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        simulation.step(&Command { r#use: true, ..Command::default() });
        let frame = simulation.frame();
        let mut situation = Situation {
            state: RenderState::between(&level, &simulation, (&frame, &frame), 1.0),
            device: Device::Keyboard,
            company: Company::Alone,
            is_restricted: false,
            can_race: true,
            has_script: false,
            first_person: false,
        };
        change(&mut situation);
        situation.keys().iter().map(|(key, does)| format!("{key} {does}").replace('\u{a0}', " ")).collect()
    }

    fn moves(bar: Vec<String>) -> Vec<String> {
        let is_a_move =
            |key: &String| ["walk", "drive", "run", "jump", "crouch", "dash"].iter().any(|it| key.ends_with(it));
        bar.into_iter().filter(is_a_move).collect()
    }

    #[test]
    fn each_controller_lists_the_moves_that_it_has() {
        let on = |name| {
            let scene =
                format!("character.controller = '{name}'\ncharacter.dash_speed = 9\ncharacter.crouch_height = 1");
            moves(bar(&scene, |_| {}))
        };
        assert_eq!(on("ray"), ["WASD walk", "Shift run"]);
        assert_eq!(on("rapier"), ["WASD walk", "Space jump", "Shift run", "C crouch"]);
        assert_eq!(on("sweep"), ["WASD walk", "Space jump", "Shift run", "C crouch", "X dash"]);
        assert_eq!(moves(bar("character.controller = 'sweep'", |_| {})), ["WASD walk", "Space jump", "Shift run"]);
    }

    #[test]
    fn a_rider_gets_the_moves_of_the_mount() {
        let scene =
            "character.controller = 'ray'\nmount = [{ name = 'horse', spawn = [1.5, 0, 0], controller = 'sweep' }]";
        assert!(moves(bar(scene, |_| {})).contains(&"Space jump".into()));
    }

    #[test]
    fn a_newcomer_gets_walking_looking_and_the_tour_first() {
        let first = bar("character.controller = 'ray'", |situation| situation.has_script = true);
        assert_eq!(first[..FEW], ["WASD walk", "drag look", "Tab controller", "Shift run", "T tour"]);
        assert!(!bar("", |_| {}).contains(&"T tour".into()));
    }

    #[test]
    fn a_joined_game_has_no_keys_of_the_timeline_and_a_gamepad_has_its_own_names() {
        let joined = bar("character.controller = 'sweep'", |situation| {
            situation.company = Company::Joined;
            situation.device = Device::Gamepad;
        });
        let expected = "left stick walk, right stick look, A jump, Y controller, LT run, Back respawn, RT fire, \
                        RS first person, up down zoom";
        assert_eq!(joined.join(", "), expected);
    }
}
