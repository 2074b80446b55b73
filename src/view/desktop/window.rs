//! The system's window, through winit: its events, its focus and the captured mouse.
//!
//! kiss3d's own window passes on neither the focus nor the mouse's raw motion, and chooses the surface's format itself.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, DeviceEvents, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{CursorGrabMode, WindowId};

use super::events::Events;
use super::screen::panic_as_error;
use crate::view::ViewError;
use crate::view::shell::Event;

/// The size of a new window, in points. It fits a small laptop, and a software renderer can keep up with it.
const SIZE: LogicalSize<u32> = LogicalSize::new(1120, 630);

/// How often the display is asked for its refresh rate, since the window may have moved to another.
const DISPLAY_CHECK: Duration = Duration::from_secs(1);

thread_local! {
    /// A program can make only one, so it is kept for the next window.
    static EVENT_LOOP: RefCell<Option<EventLoop<()>>> = const { RefCell::new(None) };
}

pub struct Window {
    pub handle: Arc<winit::window::Window>,
    pub has_focus: bool,
    pub close_requested: bool,
    pub dropped_files: Vec<PathBuf>,
    /// The time between the display's pictures in seconds, if the system tells.
    pub refresh_interval: Option<f32>,
    next_display_check: Instant,
    events: Events,
    // Last, as it must run after the window has gone.
    _closer: Closer,
}

impl Window {
    pub fn open(title: &str) -> Result<Self, ViewError> {
        let attributes = winit::window::Window::default_attributes().with_title(title).with_inner_size(SIZE);
        let handle = EVENT_LOOP.with_borrow_mut(|slot| {
            let event_loop = match slot {
                Some(event_loop) => event_loop,
                None => slot.insert(panic_as_error(EventLoop::new)?.map_err(no_window)?),
            };
            if cfg!(target_os = "linux") {
                // By default they would start only after the focus has been handled, too late for `Events`.
                event_loop.listen_device_events(DeviceEvents::Always);
            }
            #[expect(deprecated, reason = "the other way is for loops that never return to their caller")]
            event_loop.create_window(attributes).map_err(no_window)
        })?;
        Ok(Self {
            handle: Arc::new(handle),
            has_focus: false,
            close_requested: false,
            dropped_files: Vec::new(),
            refresh_interval: None,
            next_display_check: Instant::now(),
            events: Events::default(),
            _closer: Closer,
        })
    }

    /// The events since the last call.
    pub fn poll_events(&mut self) -> Vec<Event> {
        // The loop ends when the connection to the display breaks.
        self.close_requested |= matches!(pump(self), Some(PumpStatus::Exit(_)));
        if Instant::now() >= self.next_display_check {
            self.next_display_check = Instant::now() + DISPLAY_CHECK;
            let millihertz = self.handle.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            self.refresh_interval = millihertz.map(|millihertz| 1000.0 / millihertz as f32);
        }
        std::mem::take(&mut self.events.translated)
    }

    pub fn capture_mouse(&mut self, captures: bool) {
        // macOS can only lock the pointer, and X11 can only confine it.
        let modes =
            if captures { [CursorGrabMode::Locked, CursorGrabMode::Confined] } else { [CursorGrabMode::None; 2] };
        let mode = modes.into_iter().find(|&mode| self.handle.set_cursor_grab(mode).is_ok());
        let is_captured = captures && mode.is_some();
        self.events.motion_comes_twice = cfg!(target_os = "linux") && mode == Some(CursorGrabMode::Confined);
        self.handle.set_cursor_visible(!is_captured);
        let answer = if captures && !is_captured { Event::CaptureRefused } else { Event::Captured(is_captured) };
        self.events.translated.push(answer);
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if id != self.handle.id() {
            return;
        }
        match &event {
            WindowEvent::CloseRequested => self.close_requested = true,
            WindowEvent::DroppedFile(path) => self.dropped_files.push(path.clone()),
            WindowEvent::Focused(has_focus) => self.has_focus = *has_focus,
            _ => {}
        }
        self.events.window_event(event, self.handle.scale_factor() as f32);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if self.has_focus {
            self.events.device_event(event);
        }
    }
}

/// Runs the event loop once more when it is dropped. Without that, a closed window stays on the screen.
struct Closer;

impl ApplicationHandler for Closer {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.listen_device_events(DeviceEvents::WhenFocused);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

impl Drop for Closer {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            pump(self);
        }
    }
}

fn pump(handler: &mut impl ApplicationHandler) -> Option<PumpStatus> {
    EVENT_LOOP.with_borrow_mut(|slot| slot.as_mut().map(|it| it.pump_app_events(Some(Duration::ZERO), handler)))
}

fn no_window(cause: impl ToString) -> ViewError {
    // winit's message starts with a place in its own sources.
    ViewError::Graphics(format!("no window opens: {}", cause.to_string().rsplit(": ").next().unwrap_or_default()))
}
