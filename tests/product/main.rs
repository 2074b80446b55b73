//! The product, from outside. These are one test program because each program takes a while to link.

mod architecture;
mod audit;
mod commands;
mod course;
#[cfg(feature = "view")]
mod desktop;
mod docs;
mod examples;
mod fuzz;
mod help;
mod lab;
mod lab_proof;
mod mixed;
mod network;
mod nothing_lost;
mod package;
mod piles;
#[cfg(feature = "deterministic")]
mod pins;
mod properties;
mod replay;
mod support;
#[cfg(feature = "deterministic")]
mod traces;
mod web;
#[cfg(feature = "view")]
mod window;
#[cfg(feature = "deterministic")]
mod wine;
