//! Compares people's names, whatever their case, accents and punctuation.

use unicode_normalization::char::is_combining_mark;

use crate::level::paths::folded;

fn words(name: &str) -> Vec<String> {
    let plain: String = folded(name).chars().filter(|&letter| !is_combining_mark(letter)).collect();
    plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The letters and digits of a name, an address or a number. A number loses its leading zeros, as in a spreadsheet.
pub fn key(name: &str) -> String {
    match words(name).concat() {
        key if key.is_empty() => name.trim().to_owned(),
        key if is_number(&key) => format!("{:0>1}", key.trim_start_matches('0')),
        key => key,
    }
}

/// The keys of a name with each of its words first, since lists differ on where the family name goes.
pub fn keys(name: &str) -> Vec<String> {
    let words = words(name);
    if name.contains(|letter: char| letter == '@' || letter.is_ascii_digit()) || !(2..=8).contains(&words.len()) {
        return vec![key(name)];
    }
    (0..words.len()).map(|first| words[first..].concat() + &words[..first].concat()).collect()
}

/// One key for a name, wherever its family name goes.
pub fn key_in_any_order(name: &str) -> String {
    keys(name).into_iter().min().unwrap_or_default()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
