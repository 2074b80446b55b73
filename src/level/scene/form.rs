//! What a key must hold, as data: messages and the JSON Schema are both made from it.

use std::fmt;

use super::values::Range;
use crate::level::choice::one_of;

#[derive(Clone)]
pub enum Form {
    Number(Range),
    Whole(Range),
    Pair(Box<Form>),
    Triple(Range),
    List(Box<Form>),
    Flag,
    Text,
    Choice(Vec<String>),
    Colour,
    Table,
}

/// The words that complete "Give …".
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(range) => write!(f, "a number {range}"),
            Self::Whole(range) => write!(f, "a whole number {range}"),
            Self::Pair(each) => {
                write!(f, "two numbers in brackets, each {}", each.to_string().trim_start_matches("a number "))
            }
            Self::Triple(range) => write!(f, "three numbers as [x, y, z], each {range}"),
            Self::List(each) => write!(f, "a list in brackets, of which each item is {each}"),
            Self::Flag => f.write_str("true or false, without quotes"),
            Self::Text => f.write_str("text in quotes"),
            Self::Choice(names) => f.write_str(&one_of(names)),
            Self::Colour => f.write_str("a colour as \"#rrggbb\""),
            Self::Table => f.write_str("a table"),
        }
    }
}
