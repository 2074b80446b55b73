//! The mutants of a solution file, each with a name and the text of its function.

use std::collections::{BTreeMap, BTreeSet};

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Item, ItemFn};

use super::edits::{self, Edit};

pub struct Mutant {
    pub function: String,
    /// "old => new". The second change of a function to read so has " #2" after it.
    pub change: String,
    /// The whole function. It calls `burn()` in each loop and closure, and so panics where it would hang.
    pub code: String,
}

/// The mutants of each function of `source` that has a marked body.
pub fn of(source: &str) -> Vec<Mutant> {
    let file = syn::parse_file(source).expect("a solution is valid Rust");
    let functions = file.items.iter().filter_map(|item| match item {
        Item::Fn(function) if source[function.block.span().byte_range()].contains("// <solution>") => Some(function),
        _ => None,
    });
    functions.flat_map(|function| of_function(source, function)).collect()
}

fn of_function(source: &str, function: &ItemFn) -> Vec<Mutant> {
    let (start, end) = (function.sig.span().byte_range().start, function.span().byte_range().end);
    let mut seen = BTreeSet::from([source[start..end].to_owned()]);
    let (mut mutants, mut times) = (Vec::new(), BTreeMap::new());
    for Edit { range, text } in edits::of(source, function) {
        let code = [&source[start..range.start], &text, &source[range.end..end]].concat();
        let Some(code) = seen.insert(code.clone()).then(|| with_fuel(&code)).flatten() else { continue };
        let words = source[range].split_whitespace().chain(["=>"]).chain(text.split_whitespace());
        let mut change = words.collect::<Vec<_>>().join(" ");
        if let count @ 2.. = *times.entry(change.clone()).and_modify(|count| *count += 1).or_insert(1) {
            change += &format!(" #{count}");
        }
        mutants.push(Mutant { function: function.sig.ident.to_string(), change, code });
    }
    mutants
}

/// `code` with a call of `burn()` in every loop and closure, or `None` if it is not a function any more.
fn with_fuel(code: &str) -> Option<String> {
    let function: ItemFn = syn::parse_str(code).ok()?;
    let mut insertions = Insertions(vec![(function.block.span().byte_range().start + 1, " crate::refuel(); ")]);
    insertions.visit_block(&function.block);
    insertions.0.sort_by_key(|&(place, _)| place);
    let mut code = code.to_owned();
    for (place, text) in insertions.0.into_iter().rev() {
        code.insert_str(place, text);
    }
    Some(code)
}

/// Texts to insert, and where.
struct Insertions(Vec<(usize, &'static str)>);

impl Visit<'_> for Insertions {
    fn visit_expr(&mut self, expression: &syn::Expr) {
        match expression {
            syn::Expr::While(syn::ExprWhile { body, .. })
            | syn::Expr::Loop(syn::ExprLoop { body, .. })
            | syn::Expr::ForLoop(syn::ExprForLoop { body, .. }) => {
                self.0.push((body.span().byte_range().start + 1, " crate::burn(); "));
            }
            syn::Expr::Closure(closure) => {
                let body = closure.body.span().byte_range();
                self.0.extend([(body.start, "{ crate::burn(); "), (body.end, " }")]);
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

#[test]
fn a_mutant_is_named_by_its_change_and_cannot_loop_for_ever() {
    let source = "fn other() -> u8 { 1 }\nfn f(a: bool) -> u8 {\n// <solution>\nwhile a {}\n1 + 1\n// </solution>\n}";
    let mutants = of(source);
    let changes: Vec<&str> = mutants.iter().map(|mutant| mutant.change.as_str()).collect();
    for change in ["a => !(a)", "while a {} =>", "1 + 1 => 1 * 1", "1 => 2", "1 => 2 #2"] {
        assert!(changes.contains(&change), "{change}: {changes:?}");
    }
    assert!(mutants.iter().all(|it| it.function == "f" && (it.code.contains("burn()") || !it.code.contains("while"))));
}
