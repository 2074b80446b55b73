//! The `main.rs` of a lab's program, which hands the student's functions to the engine.

use super::template;
use crate::lab::kit::runner::STAMP_VARIABLE;
use crate::lab::{Lab, Task};

pub fn main_file(lab: &Lab) -> String {
    let borrowed = lab.borrows();
    let mut statements = handover(lab, "    ", "");
    for other in borrowed {
        let block = handover(other, "        ", &format!("{}::", other.name()));
        statements += &format!("    {}\n    {{\n{block}    }}\n", only_with(other));
    }
    if !borrowed.is_empty() {
        let numbers: Vec<_> = borrowed.iter().map(|other| format!("{} {}", only_with(other), other.number)).collect();
        statements += &format!("    code.borrowed = &[{}];\n", numbers.join(", "));
    }
    template("lab-main.rs.in")
        .replace("{borrowed}\n", &String::from_iter(borrowed.iter().map(borrowed_module)))
        .replace("{handover}\n", &statements)
        .replace("{module}", lab.module)
        .replace("{imports_from}", lab.imports_from)
        .replace("{number}", &lab.number.to_string())
        .replace("{stamp}", STAMP_VARIABLE)
}

/// A statement for each function of `lab`, whose file is a module in `parent`.
fn handover(lab: &Lab, indent: &str, parent: &str) -> String {
    let module = lab.module;
    let statement = |name| match lab.task {
        // The engine does not know the type of the student's memory.
        Task::Controller { .. } => format!(
            "    code.{module}.{name} = |body, memory, command, settings, world, seconds| {{\n        \
             {module}::{name}(body, memory.get(), command, settings, world, seconds)\n    }};\n"
        ),
        Task::Functions | Task::Netcode => format!("{indent}code.{module}.{name} = {parent}{module}::{name};\n"),
    };
    lab.functions().into_iter().map(statement).collect()
}

fn only_with(lab: &Lab) -> String {
    format!("#[cfg(feature = {:?})]", lab.name())
}

fn borrowed_module(lab: &Lab) -> String {
    let (name, condition) = (lab.name(), only_with(lab));
    format!(
        "// The window's ghosts run on your lab {}, once that passes.\n{condition}\n#[allow(warnings)]\n#[path = \"../{name}\"]\n\
         mod {name} {{\n    use engine::{}::*;\n    pub mod {};\n}}\n\n",
        lab.number, lab.imports_from, lab.module
    )
}
