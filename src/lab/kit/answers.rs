//! The file in which a student answers a lab's closing question.

use crate::lab::Lab;

/// The heading that a student writes under.
pub const HEADING: &str = "## Your answer";

/// The path of the file, from the root of a kit.
pub fn file(lab: &Lab) -> String {
    format!("answers/{}.md", lab.name())
}

/// The file as a new kit has it, with the closing question of `handout`.
#[cfg(feature = "cli")]
pub fn blank(lab: &Lab, handout: &str) -> String {
    let (_, closing) = handout.rsplit_once("\n## To think about\n").expect("a handout ends with a question");
    let closing = closing.split("\nWrite your answer in").next().unwrap_or(closing);
    let question: Vec<_> = closing.trim().lines().map(|line| format!("> {line}").trim_end().to_owned()).collect();
    format!("# {}\n\n{}\n\n{HEADING}\n\n", lab.heading(), question.join("\n"))
}

/// What the student wrote in `text`: all that follows the heading, and any lines put between those of the question.
pub fn written(text: &str) -> String {
    let (above, below) = text.split_once(HEADING).unwrap_or((text, ""));
    let between = above.lines().filter(|line| !line.starts_with('>') && !line.starts_with("# Lab "));
    between.chain(below.lines()).collect::<Vec<_>>().join("\n").trim().to_owned()
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::lab::LABS;

    #[test]
    fn an_answer_is_what_was_added_to_the_question() {
        let blank =
            blank(&LABS[0], "# Lab\n\nSteps.\n\n## To think about\n\nWhy?\n\nAnd how?\n\nWrite your answer in it.\n");
        assert_eq!(blank, "# Lab 1: Walk\n\n> Why?\n>\n> And how?\n\n## Your answer\n\n");
        assert_eq!(written(&blank), "");
        assert_eq!(written(&format!("{blank}> Why?\r\nBecause.\r\n")), "> Why?\nBecause.");
        assert_eq!(written(&blank.replace(">\n", "Because.\n")), "Because.");
        assert_eq!(written("Only this."), "Only this.");
    }
}
