//! The functions that students write, as tables in which one version can take the place of another.
//!
//! A kit holds no solution, yet a lab's scene needs more functions than the one that is being checked. Each function
//! therefore has a *makeshift*: a wrong answer that is good enough for a simple scene.

use super::{carry, rules, saddle, seating, slide, walk};

/// A version of every function of every lab. The default is the makeshifts.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Code {
    /// Lab 1.
    pub walk: walk::Functions,
    /// Lab 2.
    pub slide: slide::Functions,
    /// Lab 3.
    pub carry: carry::Functions,
    /// Lab 4.
    pub saddle: saddle::Functions,
    /// Lab 5.
    pub seating: seating::Functions,
    /// Lab 6.
    pub rules: rules::Functions,
}

impl Code {
    pub(super) const MAKESHIFT: Self = Self {
        walk: walk::Functions::MAKESHIFT,
        slide: slide::Functions::MAKESHIFT,
        carry: carry::Functions::MAKESHIFT,
        saddle: saddle::Functions::MAKESHIFT,
        seating: seating::Functions::MAKESHIFT,
        rules: rules::Functions::MAKESHIFT,
    };

    #[cfg(feature = "cli")]
    pub(super) const SOLVED: Self = Self {
        walk: walk::Functions::SOLVED,
        slide: slide::Functions::SOLVED,
        carry: carry::Functions::SOLVED,
        saddle: saddle::Functions::SOLVED,
        seating: seating::Functions::SOLVED,
        rules: rules::Functions::SOLVED,
    };
}

impl Default for Code {
    fn default() -> Self {
        Self::MAKESHIFT
    }
}

/// Declares the functions of a lab that the engine calls directly. For each it takes the signature, the makeshift, and
/// a test for answers that the engine could not go on with. It makes:
///
/// - `Functions`, the lab's part of [`Code`];
/// - a method of `Student` for each, by which a check asks the student's version a question;
/// - `relay`, whose functions call whichever version the `Cast` names.
macro_rules! functions {
    (
        $module:ident in $($parent:ident)::+;
        $(fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty {
            makeshift: $makeshift:expr,
            flaw: $flaw:expr $(,)?
        })*
    ) => {
        #[cfg(all(feature = "cli", not(test)))]
        use crate::$($parent)::+::$module as solution;
        #[cfg(all(feature = "cli", test))]
        use crate::$($parent)::+::$module::solution;

        /// A version of each function of this lab.
        #[derive(Clone, Copy)]
        #[allow(missing_docs, clippy::type_complexity, reason = "each is its function's name and signature")]
        pub struct Functions {
            $(pub $name: fn($($type),*) -> $answer,)*
        }

        impl Functions {
            #[allow(unused_variables, reason = "a makeshift leaves things out")]
            pub(in crate::lab) const MAKESHIFT: Self = Self { $($name: |$($argument),*| $makeshift,)* };

            #[cfg(feature = "cli")]
            pub(in crate::lab) const SOLVED: Self = Self { $($name: solution::$name,)* };
        }

        impl crate::lab::guard::Student {
            $(pub fn $name(&self, $($argument: $type),*) -> Result<$answer, crate::lab::report::Failure> {
                self.call(stringify!($name), || (self.code.$module.$name)($($argument),*), $flaw)
            })*
        }

        #[allow(dead_code, reason = "only a kit's engine and the unit tests call these")]
        pub mod relay {
            use super::*;

            $(pub fn $name($($argument: $type),*) -> $answer {
                crate::lab::cast::answer(
                    stringify!($name),
                    |student| student.$name($($argument),*),
                    |code| (code.$module.$name)($($argument),*),
                )
            })*
        }
    };
}
pub(super) use functions;
