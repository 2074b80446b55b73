//! The checks, in one folder for each lab. Each folder's `mod.rs` has the table of its checks.

mod common;
mod fixed;
pub mod lab1_walk;
pub mod lab2_slide;
pub mod lab3_platforms;
pub mod lab4_mounts;
pub mod lab5_vehicles;
pub mod lab6_critters;
pub mod lab7_controller;
pub mod lab8_network;
#[cfg(all(test, feature = "cli"))]
mod tests;

use super::Lab;

/// Every lab, in the order of the course.
pub const LABS: &[Lab] = &[
    lab1_walk::LAB,
    lab2_slide::LAB,
    lab3_platforms::LAB,
    lab4_mounts::LAB,
    lab5_vehicles::LAB,
    lab6_critters::LAB,
    lab7_controller::LAB,
    lab8_network::LAB,
];

/// A lab's table of checks. Each line has the id, the function, the points, the function that plays it, and the title.
macro_rules! checks {
    ($($id:literal, $function:expr, $points:literal, $play:path, $title:literal;)*) => {
        &[$(crate::lab::Check { id: $id, title: $title, function: $function, stage: None, points: $points, play: $play }),*]
    };
}
use checks;
