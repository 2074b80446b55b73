//! Says whose version of each function the engine calls: the student's, or a makeshift.
//!
//! The product calls its own functions, and pays nothing for this. In a kit's engine and in the unit tests, the file of
//! each lab after the first is replaced by that lab's `relay.rs`, which comes here.

use std::cell::RefCell;
use std::sync::Arc;

use super::Code;
use super::guard::Student;
use super::report::Failure;

thread_local! {
    static CAST: RefCell<Option<Cast>> = const { RefCell::new(None) };
}

/// What is called where no cast is on stage.
#[cfg(not(all(test, feature = "cli")))]
static USUAL: Code = Code::MAKESHIFT;
#[cfg(all(test, feature = "cli"))]
static USUAL: Code = Code::SOLVED;

#[derive(Clone)]
pub struct Cast {
    pub student: Arc<Student>,
    /// The functions for which the student's version is called.
    pub own: Vec<&'static str>,
    /// For the rest, and for a call to which the student's version gives no answer.
    pub makeshifts: Code,
}

/// Keeps a cast on stage until it is dropped.
pub struct OnStage(());

impl Cast {
    /// Has every simulation on this thread use this cast.
    pub fn take_stage(self) -> OnStage {
        CAST.set(Some(self));
        OnStage(())
    }
}

impl Drop for OnStage {
    fn drop(&mut self) {
        CAST.set(None);
    }
}

/// The answer to one call of `function`.
pub fn answer<T>(function: &str, ask: impl FnOnce(&Student) -> Result<T, Failure>, call: impl FnOnce(&Code) -> T) -> T {
    CAST.with_borrow(|cast| {
        let Some(cast) = cast else { return call(&USUAL) };
        let own = cast.own.contains(&function).then(|| ask(&cast.student).ok()).flatten();
        own.unwrap_or_else(|| call(&cast.makeshifts))
    })
}
