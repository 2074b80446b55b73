//! Builds and runs `labs/bank/mutants.rs` in a kit, with every mutant that compiles.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::mutant::Mutant;

const TARGET: &str = "\n[[bin]]\nname = \"mutants\"\npath = \"src/mutants/main.rs\"\n";

/// The file that is written for the program to include.
const TABLE: &str = "src/mutants/table.rs";

/// The mutants of one lab.
pub struct LabMutants {
    pub number: usize,
    /// The name of the lab's file, which is also its field of `Code`.
    pub module: String,
    pub solution: String,
    pub mutants: Vec<Mutant>,
}

/// Builds the program from `main`, and takes the mutants that do not compile out of `labs`.
pub fn build(kit: &Path, main: &str, cargo: impl Fn(&str) -> Command, labs: &mut [LabMutants]) {
    fs::create_dir_all(kit.join("src/mutants")).unwrap();
    fs::write(kit.join("src/mutants/main.rs"), main).unwrap();
    fs::write(kit.join("Cargo.toml"), fs::read_to_string(kit.join("Cargo.toml")).unwrap() + TARGET).unwrap();
    // The compiler leaves some errors until others are mended.
    loop {
        let (table, owners) = table(kit, labs);
        fs::write(kit.join(TABLE), table).unwrap();
        let output =
            cargo("build --locked --no-default-features --bin mutants --message-format short").output().unwrap();
        if output.status.success() {
            return;
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let errors = said.lines().filter(|line| line.contains(": error"));
        let lines = errors.filter_map(|line| line.split_once("table.rs:")?.1.split(':').next()?.parse::<usize>().ok());
        let broken: BTreeSet<_> = lines.filter_map(|line| owners[line - 1]).collect();
        assert!(!broken.is_empty(), "{said}");
        for (lab, index) in broken.into_iter().rev() {
            labs[lab].mutants.remove(index);
        }
    }
}

/// For each mutant in turn, the program's verdict.
pub fn run(cargo: impl Fn(&str) -> Command) -> Vec<String> {
    let output = cargo("run --locked --no-default-features --bin mutants").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

/// The text of [`TABLE`]. For each of its lines that is a mutant's, also that mutant's lab and place in `labs`.
fn table(kit: &Path, labs: &[LabMutants]) -> (String, Vec<Option<(usize, usize)>>) {
    let (mut table, mut owners) = (String::new(), Vec::new());
    let mut add = |text: &str, owner| {
        for line in text.lines() {
            table.extend([line, "\n"]);
            owners.push(owner);
        }
    };
    let lists: String = labs.iter().map(|lab| format!("({0}, lab{0}::solution::MUTANTS), ", lab.number)).collect();
    add(&format!("const LABS: &[(usize, &[Mutant])] = &[{lists}];"), None);
    for (place, LabMutants { number, module, solution, mutants }) in labs.iter().enumerate() {
        let main = fs::read_to_string(kit.join(format!("src/lab{number}/main.rs"))).unwrap();
        let imports =
            main.lines().find(|line| line.starts_with("use engine::")).expect("a lab imports from the engine");
        add(&format!("mod lab{number} {{ {imports} pub mod solution {{\n{solution}"), None);
        add("pub const MUTANTS: &[crate::Mutant] = &[", None);
        for (index, Mutant { function, .. }) in mutants.iter().enumerate() {
            add(
                &format!("({function:?}, |code| code.{module}.{function} = {function}_{index}),"),
                Some((place, index)),
            );
        }
        add("];", None);
        for (index, Mutant { function, code, .. }) in mutants.iter().enumerate() {
            add(&code.replacen(&format!("fn {function}"), &format!("fn {function}_{index}"), 1), Some((place, index)));
        }
        add("} }", None);
    }
    (table, owners)
}
