//! Decides which version of each function a kit's engine calls: the student's, or a placeholder.
//!
//! The product calls its own functions directly, and never comes here. In a kit's engine, the file of each lab after
//! the first is replaced by shims of the same names, which call [`call`].

use std::cell::RefCell;
use std::sync::Arc;

use super::guard::Student;
use super::report::Failure;
use crate::lab::Code;

thread_local! {
    static INSTALLED: RefCell<Option<Dispatch>> = const { RefCell::new(None) };
}

/// Says which version of each function is called.
#[derive(Clone)]
pub struct Dispatch {
    pub student: Arc<Student>,
    /// The functions for which the student's version is called.
    pub student_functions: Vec<&'static str>,
    /// Called for the other functions, and whenever the student's version gives no usable answer.
    pub placeholders: Code,
}

/// Keeps a [`Dispatch`] installed until this guard is dropped.
pub struct InstallGuard(());

impl Dispatch {
    /// Makes every simulation on this thread use this dispatch.
    pub fn install(self) -> InstallGuard {
        INSTALLED.set(Some(self));
        InstallGuard(())
    }
}

impl Drop for InstallGuard {
    fn drop(&mut self) {
        INSTALLED.set(None);
    }
}

/// Calls `function` once. The default placeholder is used when no student code is installed.
pub fn call<T>(
    function: &str,
    call_student: impl FnOnce(&Student) -> Result<T, Failure>,
    call_placeholder: impl FnOnce(&Code) -> T,
) -> T {
    INSTALLED.with_borrow(|dispatch| {
        let Some(dispatch) = dispatch else { return call_placeholder(&Code::PLACEHOLDER) };
        if dispatch.student_functions.contains(&function)
            && let Ok(answer) = call_student(&dispatch.student)
        {
            return answer;
        }
        call_placeholder(&dispatch.placeholders)
    })
}
