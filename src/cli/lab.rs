//! `surefoot lab`: the teaching kit.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};

use super::Error;
use crate::lab::kit::make;
use crate::lab::{grading, student};

#[derive(Subcommand)]
pub enum Command {
    /// Write a starter project for the labs
    #[command(after_help = "Example:\n  surefoot lab new my-lab")]
    New {
        /// Where to write it. No file is ever overwritten
        folder: PathBuf,
        #[command(flatten)]
        start: Start,
    },
    #[command(flatten)]
    InKit(student::Command),
    #[command(after_help = "Examples:\n  surefoot lab grade submissions/* --seed 4711 --csv marks.csv\n  \
        surefoot lab grade submissions.zip --lab 1-3 --csv marks.csv --roster class.csv --answers answers.txt")]
    Grade(grading::Arguments),
    /// Write a zip for a class
    #[command(subcommand)]
    #[command(after_help = "Example:\n  surefoot lab export kit lab.zip")]
    Export(Export),
}

#[derive(Subcommand)]
pub enum Export {
    /// The starter project, for students
    #[command(after_help = "Example:\n  surefoot lab export kit lab.zip --solved-through 1")]
    Kit {
        /// The zip to write
        zip: PathBuf,
        #[command(flatten)]
        start: Start,
    },
    /// An autograder to upload to Gradescope
    #[command(after_help = "Example:\n  surefoot lab export gradescope grader.zip --lab 1 --seed 4711")]
    Gradescope {
        /// The zip to write
        zip: PathBuf,
        #[command(flatten)]
        labs: grading::LabChoice,
        /// Draw other variations of the checks than those that students see
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

#[derive(Args)]
pub struct Start {
    /// Fill in the labs up to this one, for a course that starts later
    #[arg(long, value_name = "N", default_value_t = 0)]
    solved_through: usize,
}

pub fn lab(command: &Command) -> Result<ExitCode, Error> {
    let (path, next) = match command {
        Command::InKit(command) => return Ok(student::forward(command)?),
        Command::Grade(arguments) => return Ok(make::grade(arguments)?),
        Command::New { folder, start } => {
            make::new_kit(folder, start.solved_through)?;
            (folder, "Go into it, read README.md, and start with `cargo lab check`.")
        }
        Command::Export(Export::Kit { zip, start }) => {
            make::export_kit(zip, start.solved_through)?;
            (zip, "Have students unpack it and follow its SETUP.md before class.")
        }
        Command::Export(Export::Gradescope { zip, labs, seed }) => {
            make::export_gradescope(zip, labs, *seed)?;
            (zip, "Upload it under Configure Autograder in a programming assignment.")
        }
    };
    writeln!(io::stdout(), "Wrote {}. {next}", path.display())?;
    Ok(ExitCode::SUCCESS)
}
