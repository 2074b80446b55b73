//! The README and the pages of the manual.

use std::fs;
use std::path::{Path, PathBuf};

use crate::lab::REPOSITORY;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([Path::new(REPOSITORY).join("README.md")]).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// Where a page's links and pictures lead, but for those on the web.
fn links(page: &Path) -> Vec<String> {
    let text: String = prose(page).split('`').step_by(2).collect();
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

/// The names that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_of_it() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|it| it == anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page_and_every_picture_is_shown() {
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let listed = links(&Path::new(REPOSITORY).join("README.md"));
    for page in pages().iter().map(|page| name(page)).filter(|page| page != "README.md") {
        assert!(listed.contains(&format!("docs/{page}")), "the README does not link to {page}");
    }
    let all: Vec<String> = pages().iter().flat_map(|page| links(page)).collect();
    for picture in fs::read_dir(Path::new(REPOSITORY).join("docs/images")).unwrap() {
        let picture = format!("images/{}", name(&picture.unwrap().path()));
        assert!(all.iter().any(|link| link.ends_with(&picture)), "no page shows {picture}");
    }
}
