//! Calls students' functions, and survives what they do.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use super::Code;
use super::report::{Failure, TO_DO};

thread_local! {
    static IN_STUDENT_CODE: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Panic> = RefCell::default();
}

/// The longest panic message that is kept, in characters.
const LONGEST_MESSAGE: usize = 300;

/// How the message of a `todo!()` starts.
const STUB_MESSAGE: &str = "not yet implemented";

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
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if IN_STUDENT_CODE.get() || is_stub(info.payload()) { note(info) } else { usual(info) }
            }));
        });
        Arc::new(Self { code, switched_off, faults: Mutex::default(), first_fault: Mutex::default() })
    }

    /// What `call` returns, unless it panics or the result is not `finite`. That is then kept as a fault of `function`.
    pub fn call<T: Debug>(
        &self,
        function: &'static str,
        call: impl FnOnce() -> T,
        finite: fn(&T) -> bool,
    ) -> Option<T> {
        if self.switched_off.contains(&function) {
            return None;
        }
        IN_STUDENT_CODE.set(true);
        let result = panic::catch_unwind(AssertUnwindSafe(call));
        IN_STUDENT_CODE.set(false);

        let fault = match result {
            Ok(value) if finite(&value) => return Some(value),
            Ok(value) => Failure::new("not-a-number", format!("`{function}` returned {value:?}, which is not finite")),
            Err(_) => LAST_PANIC.take().explain(function),
        };
        locked(&self.first_fault).get_or_insert_with(|| fault.clone());
        locked(&self.faults).insert(function, fault);
        None
    }

    /// The first thing that went wrong, as what follows is usually its consequence.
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
            Failure::new(&format!("{TO_DO}{function}"), format!("write `{function}`, at {place}"))
        } else {
            Failure::new("panic", format!("`{function}` panicked at {place}: {message}"))
        }
    }
}

/// Whether a panic came from one of the stubs that stand for the solutions in a kit's engine.
pub fn is_stub(payload: &dyn Any) -> bool {
    payload.downcast_ref::<&str>() == Some(&STUB_MESSAGE)
}

fn note(info: &PanicHookInfo) {
    let message = info.payload_as_str().unwrap_or("no message").chars().take(LONGEST_MESSAGE).collect();
    let place = info.location().map(|place| format!("{}:{}", place.file(), place.line())).unwrap_or_default();
    LAST_PANIC.set(Panic { message, place });
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
