//! The words in the name of a clip or a joint.

/// `mixamorig:LeftUpLeg`, `Running_A` and `foot.L` are each a few words, in lower case.
pub struct Words(Vec<String>);

/// What may follow a stem.
const ENDINGS: [&str; 7] = ["", "s", "d", "ed", "ing", "cycle", "loop"];

impl Words {
    /// What comes before the first `|` is the name of an armature, and is left out.
    pub fn of(name: &str) -> Self {
        let (mut spaced, mut previous) = (String::new(), ' ');
        for letter in name.split_once('|').map_or(name, |(_, rest)| rest).chars() {
            if letter.is_uppercase() && previous.is_lowercase() {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
            previous = letter;
        }
        Self(spaced.split_whitespace().map(Into::into).collect())
    }

    /// Whether it has each of the words of `phrase`, in some form: `run` is found in `Running`, and `ride` in `riding`.
    pub fn have_all(&self, phrase: &str) -> bool {
        phrase.split(' ').all(|stem| self.0.iter().any(|word| is_form_of(word, stem)))
    }

    pub fn have_any(&self, phrase: &str) -> bool {
        phrase.split(' ').any(|stem| self.have_all(stem))
    }

    /// How many letters its other words have. The plainest name has the fewest.
    pub fn letters_besides(&self, phrase: &str) -> usize {
        self.0.iter().filter(|word| !phrase.split(' ').any(|stem| is_form_of(word, stem))).map(String::len).sum()
    }
}

fn is_form_of(word: &str, stem: &str) -> bool {
    let (start, last) = stem.split_at(stem.len() - 1);
    // `ride` loses its last letter before `ing`, and `run` doubles its own.
    let is_respelled = word
        .strip_suffix("ing")
        .and_then(|it| it.strip_prefix(start))
        .is_some_and(|rest| if last == "e" { rest.is_empty() } else { rest == last.repeat(2) });
    is_respelled || word.strip_prefix(stem).is_some_and(|rest| ENDINGS.contains(&rest))
}
