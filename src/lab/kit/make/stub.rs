//! Takes out of a source file what a kit must not hold. It goes by lines, and relies on the layout that rustfmt gives.

const OPEN: &str = "// <solution>";
const CLOSE: &str = "// </solution>";

/// `source` with a `todo!()` in place of each marked body. A marked region outside any function, such as a
/// helper or the fields of a struct, is simply removed.
pub fn stubbed(source: &str) -> String {
    let (mut kept, mut lines) = (String::new(), source.lines());
    while let Some(line) = lines.next() {
        if line.trim() != OPEN {
            kept.extend([line, "\n"]);
            continue;
        }
        assert!(lines.any(|line| line.trim() == CLOSE), "a solution's marker is not closed");
        let is_in_a_struct = kept.lines().next_back().is_some_and(|above| above.starts_with("pub struct "));
        if !indent(line).is_empty() && !is_in_a_struct {
            kept.extend([indent(line), "todo!()\n"]);
        }
    }
    without_unshipped_items(&kept)
}

/// `source` with its solutions, and without their markers.
pub fn solved(source: &str) -> String {
    let lines = source.lines().filter(|line| ![OPEN, CLOSE].contains(&line.trim()));
    without_unshipped_items(&lines.flat_map(|line| [line, "\n"]).collect::<String>())
}

/// `source` without the items that are compiled only for tests or for the `surefoot` command.
fn without_unshipped_items(source: &str) -> String {
    let (mut kept, mut lines) = (Vec::<&str>::new(), source.lines());
    while let Some(line) = lines.next() {
        let condition = line.trim().strip_prefix("#[cfg(").map(|rest| rest.strip_prefix("all(").unwrap_or(rest));
        if !condition.is_some_and(|it| ["test)", "test,", r#"feature = "cli""#].iter().any(|end| it.starts_with(end))) {
            kept.push(line);
            continue;
        }
        // The item's doc comments and other attributes are removed too.
        while kept.pop_if(|above| ["///", "#["].iter().any(|start| above.trim().starts_with(start))).is_some() {}
        kept.pop_if(|above| above.is_empty());
        let is_last =
            |it: &str| indent(it) == indent(line) && it.ends_with([';', '}', ',']) && !it.trim().starts_with("//");
        assert!(lines.any(is_last), "an item does not end");
    }
    kept.into_iter().flat_map(|line| [line, "\n"]).collect()
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
