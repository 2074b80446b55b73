//! The one function of lab 7, and the memory that it keeps, whose type only the student's own program knows.

use std::any::Any;

use crate::controller::custom::{Body, Command, Settings, World};
use crate::lab::kit::guard::{BadAnswer, Student};
use crate::lab::kit::report::Failure;

/// No level reaches this far from the origin, in metres.
const FARTHEST: f32 = 1e6;

/// A version of the function of this lab.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "it is its function's name and signature")]
pub struct Functions {
    pub tick: fn(&mut Body, &mut Memory, &Command, &Settings, &World, f32),
}

impl Functions {
    pub(in crate::lab) const PLACEHOLDER: Self = Self { tick: |_, _, _, _, _, _| {} };

    #[cfg(feature = "cli")]
    pub(in crate::lab) const SOLVED: Self = Self {
        tick: |body, memory, command, settings, world, seconds| {
            crate::controller::custom::controller::tick(body, memory.get(), command, settings, world, seconds);
        },
    };
}

/// A value of any one type that can be cloned, as the window's timeline must do to rewind.
#[derive(Default)]
pub struct Memory(Option<Box<dyn AnyClone>>);

trait AnyClone: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn AnyClone>;
}

impl<T: Any + Clone + Send + Sync> AnyClone for T {
    fn boxed(&self) -> Box<dyn AnyClone> {
        Box::new(self.clone())
    }
}

impl Memory {
    /// The value, which starts as the default of its type.
    pub fn get<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        let value: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("a program has one type of memory")
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self(self.0.as_deref().map(AnyClone::boxed))
    }
}

impl Student {
    /// What the student's `tick` makes of `body`.
    fn tick(&self, mut body: Body, tick: impl FnOnce(&Functions, &mut Body)) -> Result<Body, Failure> {
        let moved = || {
            tick(&self.code.controller, &mut body);
            body
        };
        self.call("tick", moved, |body| {
            BadAnswer::of_vector(body.feet + body.velocity)
                .or_else(|| BadAnswer::unless(body.feet.length() < FARTHEST, "flung", "which is far outside the level"))
        })
    }
}

#[allow(dead_code, reason = "only a kit's engine calls this")]
pub mod shims {
    pub use super::Memory;
    use super::*;

    pub const PATH: &str = module_path!();

    /// A tick that goes wrong leaves the body as it was.
    pub fn tick(
        body: &mut Body,
        memory: &mut Memory,
        command: &Command,
        settings: &Settings,
        world: &World,
        seconds: f32,
    ) {
        let before = *body;
        *body = crate::lab::kit::dispatch::call(
            "tick",
            |student| student.tick(before, |code, body| (code.tick)(body, memory, command, settings, world, seconds)),
            |_| before,
        );
    }
}
