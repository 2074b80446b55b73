use super::*;

const SOURCE: &str = "\
/// Doubles.
pub fn double(x: f32) -> f32 {
    // <solution>
    helper(x) * 2.0
    // </solution>
}
// <solution>
fn helper(x: f32) -> f32 {
    x
}
// </solution>

/// Only for the command.
#[cfg(feature = \"cli\")]
#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod tests {
    fn inner() {
    }
}
";

#[test]
fn a_stub_keeps_the_task_and_drops_solutions_helpers_and_tests() {
    assert_eq!(stub::stubbed(SOURCE), "/// Doubles.\npub fn double(x: f32) -> f32 {\n    todo!()\n}\n");
}

#[test]
fn a_solved_file_keeps_the_bodies_and_drops_the_markers() {
    let solved = stub::solved(SOURCE);
    assert!(solved.contains("helper(x) * 2.0\n}\nfn helper") && !solved.contains("solution"), "{solved}");
}

#[test]
#[should_panic(expected = "not closed")]
fn a_marker_that_is_not_closed_stops_the_kit() {
    stub::stubbed("fn f() {\n    // <solution>\n    secret()\n}\n");
}

#[test]
fn the_stubs_of_each_lab_are_the_functions_that_it_checks() {
    for lab in LABS {
        let stubs = stub::stubbed(&sources::text(lab.source_file));
        let names: Vec<_> = stubs.lines().filter_map(|line| line.strip_prefix("pub fn ")?.split('(').next()).collect();
        assert_eq!(names, lab.functions());
        assert_eq!(stubs.matches("todo!()").count(), names.len());
    }
}

#[test]
fn links_in_the_stubs_are_to_the_versions_that_are_locked() {
    let lock = sources::text("Cargo.lock");
    let stubs: String = LABS.iter().map(|lab| sources::text(lab.source_file)).collect();
    let links: Vec<_> = stubs.split("https://docs.rs/").skip(1).collect();
    assert!(!links.is_empty());
    for link in links {
        let [name, version, _] = link.splitn(3, '/').collect::<Vec<_>>()[..] else { panic!("{link}") };
        assert!(lock.contains(&format!("name = \"{name}\"\nversion = \"{version}\"")), "{name} {version}");
    }
}

#[test]
fn a_kit_has_each_crate_that_the_stubs_link_to() {
    let manifest = String::from_utf8(project(Role::Grader, 0).remove("Cargo.toml").unwrap()).unwrap();
    let manifest: toml::Table = manifest.parse().unwrap();
    let stubs: String = LABS.iter().map(|lab| sources::text(lab.source_file)).collect();
    for name in stubs.split("https://docs.rs/").skip(1).filter_map(|link| link.split('/').next()) {
        assert!(manifest["dependencies"].get(name).is_some(), "{name}");
    }
}

#[test]
fn each_handout_ends_with_a_question_and_says_where_to_answer_it() {
    for lab in LABS {
        let handout = sources::text(&format!("labs/{0}/{0}.md", lab.name()));
        let last = handout.rsplit("\n## ").next().unwrap();
        assert!(last.starts_with("To think about") && last.contains(&format!("answers/{}.md", lab.name())), "{last}");
    }
}

#[test]
fn each_lab_has_a_scene_that_loads_from_its_kit() {
    let folder = tempfile::tempdir().unwrap();
    new_kit(folder.path(), 0).unwrap();
    for lab in LABS {
        let path = folder.path().join(format!("scenes/{}.toml", lab.name()));
        let level = crate::level::Level::load(&path, &Default::default()).unwrap();
        assert_eq!(level.warnings, [""; 0]);
        let has_sign = |title: &str| level.scene.signs.iter().any(|sign| sign.title == title);
        let handout = sources::text(&format!("labs/{0}/{0}.md", lab.name())).replace("**", "");
        let prose: String = handout.split('`').step_by(2).collect();
        for place in prose.split('*').skip(1).step_by(2) {
            assert!(
                has_sign(&place.replace('\n', " ")),
                "the handout of lab {} names {place}, which has no sign",
                lab.number
            );
        }
        assert!(handout.contains(&format!("]({}.svg)", lab.name())));
        assert!(lab.number > 1 || !has_sign("Horse"));
    }
}

#[test]
fn a_graders_engine_is_never_taken_for_a_students() {
    let [student, grader] = [Role::Student, Role::Grader].map(|role| project(role, 0).remove("engine/Cargo.toml"));
    assert_ne!(student, grader);
}

#[test]
fn the_guide_and_the_handouts_give_the_checks_as_they_are() {
    let guide = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/instructors.md")).unwrap();
    for lab in LABS {
        let section =
            guide.split("\n#").find(|section| section.starts_with(&format!("## {}\n", lab.heading()))).unwrap();
        let rows = section.lines().filter(|line| line.starts_with('|')).skip(2);
        let listed: Vec<String> = rows.map(|row| row.split('|').skip(2).take(2).collect()).collect();
        let checks: Vec<String> =
            lab.checks.iter().map(|check| format!(" `{}`  {} ", check.id, check.points)).collect();
        assert_eq!(listed, checks);
        let handout = sources::text(&format!("labs/{0}/{0}.md", lab.name()));
        assert!(handout.contains(&format!("all {} checks pass", checks.len())), "{}", lab.title);
    }
}
