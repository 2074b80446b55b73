//! The functions that students write, as tables of function pointers.
//!
//! A kit holds no solution, yet a lab's scene needs more functions than the one that is being checked. Each function
//! therefore has a *placeholder*: a wrong answer that is good enough for a simple scene.

use crate::lab::checks::{
    lab1_walk, lab2_slide, lab3_platforms, lab4_mounts, lab5_vehicles, lab6_critters, lab7_controller, lab8_network,
};

/// A version of every function of every lab. The default is the placeholders.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Code {
    /// Lab 1.
    pub walk: lab1_walk::Functions,
    /// Lab 2.
    pub slide: lab2_slide::Functions,
    /// Lab 3.
    pub carry: lab3_platforms::Functions,
    /// Lab 4.
    pub saddle: lab4_mounts::Functions,
    /// Lab 5.
    pub seating: lab5_vehicles::Functions,
    /// Lab 6.
    pub rules: lab6_critters::Functions,
    /// Lab 7.
    pub controller: lab7_controller::Functions,
    /// Lab 8.
    pub netcode: lab8_network::Functions,
    /// The numbers of the other labs whose functions here are the student's too.
    pub borrowed: &'static [usize],
}

impl Code {
    pub(in crate::lab) const PLACEHOLDER: Self = Self {
        walk: lab1_walk::Functions::PLACEHOLDER,
        slide: lab2_slide::Functions::PLACEHOLDER,
        carry: lab3_platforms::Functions::PLACEHOLDER,
        saddle: lab4_mounts::Functions::PLACEHOLDER,
        seating: lab5_vehicles::Functions::PLACEHOLDER,
        rules: lab6_critters::Functions::PLACEHOLDER,
        controller: lab7_controller::Functions::PLACEHOLDER,
        netcode: lab8_network::Functions::PLACEHOLDER,
        borrowed: &[],
    };

    #[cfg(feature = "cli")]
    pub(in crate::lab) const SOLVED: Self = Self {
        walk: lab1_walk::Functions::SOLVED,
        slide: lab2_slide::Functions::SOLVED,
        carry: lab3_platforms::Functions::SOLVED,
        saddle: lab4_mounts::Functions::SOLVED,
        seating: lab5_vehicles::Functions::SOLVED,
        rules: lab6_critters::Functions::SOLVED,
        controller: lab7_controller::Functions::SOLVED,
        netcode: lab8_network::Functions::SOLVED,
        borrowed: &[],
    };
}

impl Default for Code {
    fn default() -> Self {
        Self::PLACEHOLDER
    }
}

/// Declares the functions of a lab that the engine calls directly. Each has its signature, its placeholder, and
/// a test that rejects answers that the engine could not go on with. The macro makes:
///
/// - `Functions`, the lab's part of [`Code`];
/// - a method of `Student` for each function, by which a check calls the student's version directly;
/// - `shims`, whose functions call whichever version the installed `Dispatch` names.
macro_rules! functions {
    (
        $module:ident in $($parent:ident)::+;
        $(fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty {
            placeholder: $placeholder:expr,
            validate: $validate:expr $(,)?
        })*
    ) => {
        #[cfg(feature = "cli")]
        use crate::$($parent)::+::$module as solution;

        /// A version of each function of this lab.
        #[derive(Clone, Copy)]
        #[allow(missing_docs, clippy::type_complexity, reason = "each is its function's name and signature")]
        pub struct Functions {
            $(pub $name: fn($($type),*) -> $answer,)*
        }

        impl Functions {
            #[allow(unused_variables, reason = "a placeholder leaves things out")]
            pub(in crate::lab) const PLACEHOLDER: Self = Self { $($name: |$($argument),*| $placeholder,)* };

            #[cfg(feature = "cli")]
            pub(in crate::lab) const SOLVED: Self = Self { $($name: solution::$name,)* };
        }

        impl crate::lab::kit::guard::Student {
            $(pub fn $name(&self, $($argument: $type),*) -> Result<$answer, crate::lab::kit::report::Failure> {
                self.call(stringify!($name), || (self.code.$module.$name)($($argument),*), $validate)
            })*
        }

        #[allow(dead_code, reason = "only a kit's engine calls these")]
        pub mod shims {
            use super::*;

            pub const PATH: &str = module_path!();

            $(pub fn $name($($argument: $type),*) -> $answer {
                crate::lab::kit::dispatch::call(
                    stringify!($name),
                    |student| student.$name($($argument),*),
                    |code| (code.$module.$name)($($argument),*),
                )
            })*
        }
    };
}
pub(in crate::lab) use functions;
