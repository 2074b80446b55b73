//! What the command says about itself.

use crate::support::Folder;

/// Each command's words after `surefoot`, with its `--help`, found by following the lists in the help itself.
fn pages(folder: &Folder, command: &str) -> Vec<(String, String)> {
    let page = folder.run(&format!("{command} --help")).success();
    let list = page.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = list.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name));
    let mut pages: Vec<_> = below.flat_map(|name| pages(folder, &format!("{command} {name}"))).collect();
    pages.push((command.to_owned(), page));
    pages
}

#[test]
fn the_help_of_every_command_has_an_example_of_it() {
    let pages = pages(&Folder::new(), "");
    assert!(pages.iter().any(|(command, _)| command == " inspect"));
    for (command, page) in pages {
        let examples = page.split_once("\nExample").map_or("", |(_, examples)| examples);
        // A student runs the commands that work on a kit as `cargo lab …`.
        let has_one = ["surefoot", "cargo"].iter().any(|program| examples.contains(&format!("{program}{command}")));
        assert!(has_one, "surefoot{command} --help has no example:\n{page}");
    }
}

#[test]
fn every_shell_completes_every_command() {
    let folder = Folder::new();
    let pages = pages(&folder, "");
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = folder.run(&format!("completions {shell}")).success();
        for word in pages.iter().flat_map(|(command, _)| command.split_whitespace()).chain(["screenshot"]) {
            assert!(script.contains(word), "{shell} does not complete {word}");
        }
    }
    folder.run("completions cmd").assert_refused(&["cmd", "powershell"]);
}

#[test]
fn the_schema_is_printed_as_json() {
    let schema: serde_json::Value = serde_json::from_str(&Folder::new().run("schema").success()).unwrap();
    assert_eq!(schema["properties"]["world"]["properties"]["gravity"]["default"], 9.81);
}
