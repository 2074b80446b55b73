//! Calls students' functions, and catches their panics and their unusable answers.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use parry3d::math::Vec3;

use super::report::Failure;
use crate::lab::Code;

thread_local! {
    static IN_STUDENT_CODE: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Panic> = RefCell::default();
}

/// The longest panic message that is kept, in characters.
const MAX_MESSAGE_LENGTH: usize = 300;

/// How many items of a long answer a message shows.
const MAX_ITEMS_SHOWN: usize = 12;

/// How the message of a `todo!()` starts.
const STUB_MESSAGE: &str = "not yet implemented";

/// Why the engine cannot go on with an answer.
pub struct BadAnswer {
    mistake: &'static str,
    /// Completes "`function` returned this, …".
    complaint: String,
}

impl BadAnswer {
    pub fn unless(is_valid: bool, mistake: &'static str, complaint: &str) -> Option<Self> {
        (!is_valid).then(|| Self { mistake, complaint: complaint.to_owned() })
    }

    pub fn of_number(number: f32) -> Option<Self> {
        Self::unless(number.is_finite(), "not-a-number", "which is not finite")
    }

    pub fn of_vector(vector: Vec3) -> Option<Self> {
        Self::of_number(vector.length())
    }
}

#[derive(Default)]
struct Panic {
    message: String,
    place: String,
}

/// A student's code, and what has gone wrong in it.
pub struct Student {
    pub code: Code,
    /// Functions that are not called, as they would hang or crash the whole process.
    switched_off: Vec<&'static str>,
    faults: Mutex<BTreeMap<&'static str, Failure>>,
    first_fault: Mutex<Option<Failure>>,
}

impl Student {
    pub fn new(code: Code, switched_off: Vec<&'static str>) -> Arc<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let previous_hook = panic::take_hook();
            panic::set_hook(Box::new(
                move |info| if IN_STUDENT_CODE.get() { record_panic(info) } else { previous_hook(info) },
            ));
        });
        Arc::new(Self { code, switched_off, faults: Mutex::default(), first_fault: Mutex::default() })
    }

    /// What `call` returns. A panic, or an answer that `validate` rejects, is recorded as a fault of `function`.
    pub fn call<T: Debug>(
        &self,
        function: &'static str,
        call: impl FnOnce() -> T,
        validate: impl FnOnce(&T) -> Option<BadAnswer>,
    ) -> Result<T, Failure> {
        if self.switched_off.contains(&function) {
            return Err(Failure::fatal("hang", format!("`{function}` is switched off")));
        }
        IN_STUDENT_CODE.set(true);
        let result = panic::catch_unwind(AssertUnwindSafe(call));
        IN_STUDENT_CODE.set(false);

        let fault = match result {
            Ok(answer) => {
                let Some(BadAnswer { mistake, complaint }) = validate(&answer) else { return Ok(answer) };
                Failure::in_scene(mistake, format!("`{function}` returned {}, {complaint}", shortened(&answer)))
            }
            Err(_) => LAST_PANIC.take().explain(function),
        };
        locked(&self.first_fault).get_or_insert_with(|| fault.clone());
        locked(&self.faults).insert(function, fault.clone());
        Err(fault)
    }

    /// The first fault in any function. Later faults are usually its consequences.
    pub fn first_fault(&self) -> Option<Failure> {
        locked(&self.first_fault).clone()
    }

    /// The last thing that went wrong in `function`.
    #[cfg(feature = "view")]
    pub fn fault_of(&self, function: &str) -> Option<Failure> {
        locked(&self.faults).get(function).cloned()
    }
}

impl Panic {
    fn explain(self, function: &str) -> Failure {
        let Self { message, place } = self;
        if message.starts_with(STUB_MESSAGE) {
            Failure::to_do(function, format!("write `{function}`, at {place}"))
        } else {
            Failure::in_scene("panic", format!("`{function}` panicked at {place}: {message}"))
        }
    }
}

fn shortened(answer: &impl Debug) -> String {
    let whole = format!("{answer:?}");
    match whole.match_indices(", ").nth(MAX_ITEMS_SHOWN - 1) {
        Some((end, _)) => format!("{}, and so on", &whole[..end]),
        None => whole,
    }
}

fn record_panic(info: &PanicHookInfo) {
    let message = info.payload_as_str().unwrap_or("no message").chars().take(MAX_MESSAGE_LENGTH).collect();
    let place = info.location().map(|place| format!("{}:{}", place.file(), place.line())).unwrap_or_default();
    LAST_PANIC.set(Panic { message, place });
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
