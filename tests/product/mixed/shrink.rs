//! Makes a failing scene small, by taking out one table, script entry or key after another.

use toml::{Table, Value};

/// Without these keys a body would be somewhere else, or the scene would be harder to read.
const KEPT: [&str; 7] = ["name", "spawn", "position", "path", "size", "controller", "character"];

/// One step of the way from the scene to a value in it.
#[derive(Clone)]
enum Step {
    Key(String),
    Index(usize),
}

/// The smallest scene found that still `fails`.
pub fn shrink(scene: Table, fails: impl Fn(&Table) -> bool) -> Table {
    let mut scene = Value::Table(scene);
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        let mut parts = Vec::new();
        list_parts(&scene, &mut Vec::new(), &mut parts);
        // Large parts go first. Within a list the last goes first, so that the others keep their indices.
        parts.reverse();
        parts.sort_by_key(Vec::len);
        let mut depth = 0;
        for part in parts {
            if has_shrunk && part.len() > depth {
                break;
            }
            depth = part.len();
            let mut smaller = scene.clone();
            remove(&mut smaller, &part);
            if smaller.as_table().is_some_and(&fails) {
                scene = smaller;
                has_shrunk = true;
            }
        }
    }
    scene.try_into().unwrap()
}

/// Lists the way to each part of `value` that might be taken out.
fn list_parts(value: &Value, way: &mut Vec<Step>, parts: &mut Vec<Vec<Step>>) {
    let children: Vec<(Step, &Value)> = match value {
        Value::Table(table) => table.iter().map(|(key, child)| (Step::Key(key.clone()), child)).collect(),
        Value::Array(list) if list.iter().all(Value::is_table) => (0..).map(Step::Index).zip(list).collect(),
        _ => Vec::new(),
    };
    for (step, child) in children {
        // The player's script stays, so that no other walker is kept only because its script makes the run last.
        let is_kept =
            matches!(&step, Step::Key(key) if KEPT.contains(&key.as_str()) || (way.is_empty() && key == "script"));
        way.push(step);
        parts.extend((!is_kept).then(|| way.clone()));
        list_parts(child, way, parts);
        way.pop();
    }
}

fn remove(value: &mut Value, way: &[Step]) {
    match (way, value) {
        ([Step::Key(key)], Value::Table(table)) => drop(table.remove(key)),
        ([Step::Index(index)], Value::Array(list)) => drop(list.remove(*index)),
        ([Step::Key(key), rest @ ..], value) => remove(&mut value[key.as_str()], rest),
        ([Step::Index(index), rest @ ..], value) => remove(&mut value[*index], rest),
        ([], _) => unreachable!("the scene itself is no part"),
    }
}

/// The scene with one line for each body.
pub fn to_text(scene: &Table) -> String {
    let entry = |(key, value): (&String, &Value)| match value.as_array() {
        Some(list) => {
            format!("{key} = [\n{}]\n", list.iter().map(|table| format!("    {table},\n")).collect::<String>())
        }
        None => format!("{key} = {value}\n"),
    };
    scene.iter().map(entry).collect()
}
