//! Gamepads on Linux, through the kernel's joystick files. These are plain files, and need no library.
//!
//! The codes are those of `linux/input-event-codes.h`, and an event is the `js_event` of `linux/joystick.h`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use parry3d::math::Vec2;

use crate::view::gamepad::{Button, Gamepad};

/// How often new gamepads are looked for.
const SCAN_INTERVAL: Duration = Duration::from_secs(1);

const EVENT_BUTTON: u8 = 0x01;
const EVENT_AXIS: u8 = 0x02;
/// Marks the events that give the state when the file is opened.
const EVENT_INIT: u8 = 0x80;

const ABS_X: usize = 0x00;
const ABS_Y: usize = 0x01;
const ABS_Z: usize = 0x02;
const ABS_RX: usize = 0x03;
const ABS_RY: usize = 0x04;
const ABS_RZ: usize = 0x05;
const ABS_GAS: usize = 0x09;
const ABS_BRAKE: usize = 0x0a;
const ABS_HAT0X: usize = 0x10;
const ABS_HAT0Y: usize = 0x11;

/// Buttons are numbered from this code upward.
const BTN_JOYSTICK: usize = 0x120;
const BTN_SOUTH: usize = 0x130;
const BTN_NORTH: usize = 0x133;
const BTN_WEST: usize = 0x134;

const BUTTONS: [(usize, Button); 14] = [
    (BTN_SOUTH, Button::South),
    (0x131, Button::East),
    (0x136, Button::LeftBumper),
    (0x137, Button::RightBumper),
    (0x138, Button::LeftTrigger),
    (0x139, Button::RightTrigger),
    (0x13a, Button::Back),
    (0x13b, Button::Start),
    (0x13d, Button::LeftStick),
    (0x13e, Button::RightStick),
    (0x220, Button::Up),
    (0x221, Button::Down),
    (0x222, Button::Left),
    (0x223, Button::Right),
];

/// Sony's and Nintendo's drivers report north and west by their place. Other pads report an Xbox's X, which is in the
/// west, as `BTN_NORTH`.
const VENDORS_BY_PLACE: [&str; 2] = ["054c", "057e"];

pub struct Gamepads {
    /// The folder that has `dev` and `sys`.
    root: PathBuf,
    /// By the name of the file, such as `js0`. A pad's thread holds a weak reference until the pad is unplugged.
    open: BTreeMap<PathBuf, Arc<Mutex<Gamepad>>>,
    next_scan: Instant,
}

impl Gamepads {
    pub fn new() -> Self {
        Self::under("/".into())
    }

    fn under(root: PathBuf) -> Self {
        Self { root, open: BTreeMap::new(), next_scan: Instant::now() }
    }

    pub fn poll(&mut self) -> Option<Gamepad> {
        self.open.retain(|_, state| Arc::weak_count(state) > 0);
        if Instant::now() >= self.next_scan {
            self.next_scan = Instant::now() + SCAN_INTERVAL;
            self.scan();
        }
        self.open.values().filter_map(|state| Some(*state.lock().ok()?)).reduce(Gamepad::merged)
    }

    fn scan(&mut self) {
        for entry in fs::read_dir(self.root.join("dev/input")).into_iter().flatten().flatten() {
            let name = PathBuf::from(entry.file_name());
            if name.to_string_lossy().starts_with("js")
                && !self.open.contains_key(&name)
                && let Some(pad) = Pad::describe(&self.root.join("sys/class/input").join(&name).join("device"))
                && let Ok(file) = File::open(entry.path())
            {
                let state = Arc::downgrade(self.open.entry(name).or_default());
                std::thread::spawn(move || pad.follow(file, &state));
            }
        }
    }
}

struct Pad {
    /// The code and the value of each axis and button, in the order that events number them.
    axes: Vec<(usize, f32)>,
    buttons: Vec<(usize, f32)>,
    reports_by_place: bool,
}

impl Pad {
    /// From its folder in `/sys`. `None` if it is no gamepad: some mice and tablets have a joystick file too.
    fn describe(device: &Path) -> Option<Self> {
        let read = |name| fs::read_to_string(device.join(name)).ok();
        let axes = set_bits(&read("capabilities/abs")?)?;
        let keys = set_bits(&read("capabilities/key")?)?;
        keys.contains(&BTN_SOUTH).then_some(Self {
            axes: axes.into_iter().map(|code| (code, 0.0)).collect(),
            buttons: keys.iter().filter(|&&code| code >= BTN_JOYSTICK).map(|&code| (code, 0.0)).collect(),
            reports_by_place: VENDORS_BY_PLACE.contains(&read("id/vendor")?.trim()),
        })
    }

    /// Keeps `state` up to date, until the pad is unplugged or the window has closed.
    fn follow(mut self, mut file: File, state: &Weak<Mutex<Gamepad>>) -> Option<()> {
        let mut event = [0; 8];
        loop {
            file.read_exact(&mut event).ok()?;
            self.apply(event);
            *state.upgrade()?.lock().ok()? = self.state();
        }
    }

    /// The first four bytes are the time.
    fn apply(&mut self, [_, _, _, _, first, second, kind, number]: [u8; 8]) {
        let value = f32::from(i16::from_ne_bytes([first, second]));
        let (slot, value) = match kind & !EVENT_INIT {
            EVENT_BUTTON => (self.buttons.get_mut(usize::from(number)), value),
            EVENT_AXIS => (self.axes.get_mut(usize::from(number)), value / f32::from(i16::MAX)),
            _ => return,
        };
        if let Some((_, slot)) = slot {
            *slot = value;
        }
    }

    fn state(&self) -> Gamepad {
        let find = |among: &[(usize, f32)], code| among.iter().find(|it| it.0 == code).map(|it| it.1);
        let axis = |code| find(&self.axes, code).unwrap_or_default();
        // A pad with no driver of its own, such as an Xbox's over Bluetooth, has its right stick on Z and RZ.
        let [right_x, right_y, left_trigger, right_trigger] = match find(&self.axes, ABS_RX) {
            Some(_) => [ABS_RX, ABS_RY, ABS_Z, ABS_RZ].map(axis),
            None => [ABS_Z, ABS_RZ, ABS_BRAKE, ABS_GAS].map(axis),
        };
        let (north, west) = if self.reports_by_place { (BTN_NORTH, BTN_WEST) } else { (BTN_WEST, BTN_NORTH) };
        let buttons = BUTTONS.into_iter().chain([(north, Button::North), (west, Button::West)]);

        let (left_stick, right_stick) = (Vec2::new(axis(ABS_X), -axis(ABS_Y)), Vec2::new(right_x, -right_y));
        let sticks = Gamepad { left_stick, right_stick, buttons: 0 };
        // A trigger rests at -1, so above 0 it is more than half pulled.
        buttons
            .fold(sticks, |state, (code, button)| state.with(button, find(&self.buttons, code) == Some(1.0)))
            .with(Button::LeftTrigger, left_trigger > 0.0)
            .with(Button::RightTrigger, right_trigger > 0.0)
            .with(Button::Left, axis(ABS_HAT0X) < 0.0)
            .with(Button::Right, axis(ABS_HAT0X) > 0.0)
            .with(Button::Up, axis(ABS_HAT0Y) < 0.0)
            .with(Button::Down, axis(ABS_HAT0Y) > 0.0)
    }
}

/// The bits that are set in a bitmap of `/sys`: machine words in hexadecimal, the highest first.
fn set_bits(bitmap: &str) -> Option<Vec<usize>> {
    let (mut bits, width) = (Vec::new(), usize::BITS as usize);
    for (index, word) in bitmap.split_whitespace().rev().enumerate() {
        let word = usize::from_str_radix(word, 16).ok()?;
        bits.extend((0..width).filter(|bit| (word >> bit) & 1 == 1).map(|bit| index * width + bit));
    }
    Some(bits)
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::io::Write;

    use super::*;

    /// The vendor, and the bitmaps of axes and keys.
    const XBOX: [&str; 3] = ["045e", "3003f", "7cdb000000000000 0 0 0 0"];
    const XBOX_OVER_BLUETOOTH: [&str; 3] = ["045e", "30627", "7fff000000000000 0 100040000000 0 0"];
    const PLAYSTATION: [&str; 3] = ["054c", "3003f", "7fdb000000000000 0 0 0 0"];
    const TABLET: [&str; 3] = ["80ee", "3", "1f0000 0 0 0 0"];

    fn write_description(device: &Path, texts: [&str; 3]) {
        for (name, text) in ["id/vendor", "capabilities/abs", "capabilities/key"].into_iter().zip(texts) {
            fs::create_dir_all(device.join(name).parent().unwrap()).unwrap();
            fs::write(device.join(name), format!("{text}\n")).unwrap();
        }
    }

    fn describe(texts: [&str; 3]) -> Option<Pad> {
        let device = tempfile::tempdir().unwrap();
        write_description(device.path(), texts);
        Pad::describe(device.path())
    }

    fn event(kind: u8, number: u8, value: i16) -> [u8; 8] {
        let [first, second] = value.to_ne_bytes();
        [0, 0, 0, 0, first, second, kind, number]
    }

    #[test]
    fn pads_of_three_layouts_give_the_same_state() {
        let expected = Gamepad { left_stick: Vec2::Y, right_stick: Vec2::X, buttons: 0 };
        let expected = expected.with(Button::West, true).with(Button::RightTrigger, true).with(Button::Up, true);
        for (texts, west, right_x, trigger) in [(XBOX, 2, 3, 5), (XBOX_OVER_BLUETOOTH, 3, 2, 4), (PLAYSTATION, 3, 3, 5)]
        {
            let mut pad = describe(texts).unwrap();
            pad.apply(event(EVENT_BUTTON | EVENT_INIT, west, 1));
            for (axis, sign) in [(1, -1), (right_x, 1), (trigger, 1), (7, -1), (200, 1)] {
                pad.apply(event(EVENT_AXIS, axis, sign * i16::MAX));
            }
            assert_eq!(pad.state(), expected, "{texts:?}");
        }
    }

    #[test]
    fn a_virtual_machines_tablet_is_no_gamepad() {
        assert!(describe(TABLET).is_none());
    }

    #[test]
    fn a_pad_is_found_when_it_is_plugged_in_and_let_go_when_it_is_pulled_out() {
        let root = tempfile::tempdir().unwrap();
        let mut gamepads = Gamepads::under(root.path().into());
        assert_eq!(gamepads.poll(), None);
        let mut wait_for = |state| {
            let has_come = (0..6000).any(|_| {
                std::thread::sleep(Duration::from_millis(5));
                gamepads.poll() == state
            });
            assert!(has_come, "never {state:?}");
        };

        // A named pipe stands for the kernel's file.
        let file = root.path().join("dev/input/js0");
        write_description(&root.path().join("sys/class/input/js0/device"), XBOX);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
        let mut kernel = File::options().read(true).write(true).open(&file).unwrap();
        kernel.write_all(&event(EVENT_BUTTON, 0, 1)).unwrap();
        wait_for(Some(Gamepad::default().with(Button::South, true)));

        fs::remove_file(&file).unwrap();
        drop(kernel);
        wait_for(None);
    }
}
