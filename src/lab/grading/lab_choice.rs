//! The flag `--lab`.

use std::ops::RangeInclusive;

use clap::Args;

use crate::lab::{LABS, Lab, LabError};

#[derive(Args)]
pub(crate) struct LabChoice {
    /// Grade only these labs, such as 2, 1-6 or 1,3,6 [default: those of the student's kit]
    #[arg(long = "lab", value_name = "N", value_delimiter = ',', value_parser = range)]
    ranges: Vec<RangeInclusive<usize>>,
}

impl LabChoice {
    /// The labs that were named, in order and once each. It is empty if the flag was not given.
    pub fn chosen(&self) -> Result<Vec<&'static Lab>, LabError> {
        for range in &self.ranges {
            Lab::numbered(*range.start())?;
            Lab::numbered(*range.end())?;
        }
        Ok(LABS.iter().filter(|lab| self.ranges.iter().any(|range| range.contains(&lab.number))).collect())
    }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a lab's number, or a range such as 1-6"),
    }
}
