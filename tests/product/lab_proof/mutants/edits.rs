//! The small changes that make mutants of a function. They know no types, so many of the mutants do not compile.

use std::collections::BTreeSet;
use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, ItemFn, Lit, Stmt};

/// Operators, methods, fields and constants. Each is replaced by every other of its family.
const FAMILIES: &[&[&str]] = &[
    &["+", "-", "*", "/"],
    &["+=", "-=", "="],
    &["<", "<=", ">", ">=", "==", "!="],
    &["&&", "||"],
    &["..", "..="],
    &["true", "false"],
    &["min", "max"],
    &["min_by", "max_by"],
    &["min_by_key", "max_by_key"],
    &["any", "all"],
    &["position", "rposition"],
    &["first", "last"],
    &["floor", "ceil", "round"],
    &["is_some", "is_none"],
    &["length", "length_squared"],
    &["distance", "distance_squared"],
    &["extents", "half_extents", "center"],
    &["normalize", "normalize_or_zero"],
    &["rotate_x", "rotate_y", "rotate_z"],
    &["to_degrees", "to_radians"],
    &["to_own", "to_other"],
    &["x", "y", "z"],
    &["X", "Y", "Z", "NEG_X", "NEG_Y", "NEG_Z", "ZERO"],
    &["NONE", "BOUNCE"],
    &["Unharmed", "Hurt", "Dies", "Swallowed"],
    &["NoEntryBox", "RoleTaken", "Locked"],
];

/// The bounds that are made up for a length and for a count. A check that finds these finds any lower one.
const LENGTH_BOUND: &str = "1e6";
const COUNT_BOUND: &str = "1000";

/// The tolerance that is made up: ten times the most that the checks take as an allowance for rounding.
const TOLERANCE: &str = "0.01";

/// One change to a file.
pub struct Edit {
    /// The bytes that are replaced.
    pub range: Range<usize>,
    pub text: String,
}

/// Every change to the body of `function`, which was parsed from `source`.
pub fn of(source: &str, function: &ItemFn) -> Vec<Edit> {
    let mut names = Names::default();
    names.visit_item_fn(function);
    let mut editor = Editor { source, names, edits: Vec::new() };
    editor.bound_arguments(function);
    editor.visit_block(&function.block);
    editor.edits
}

/// The names that a function uses, each of which may be mistaken for another.
#[derive(Default)]
struct Names {
    /// Each with the place at which it is declared.
    variables: Vec<(usize, String)>,
    fields: BTreeSet<String>,
}

impl Visit<'_> for Names {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        if pattern.ident != "None" {
            self.variables.push((pattern.span().byte_range().start, pattern.ident.to_string()));
        }
    }

    fn visit_member(&mut self, member: &syn::Member) {
        if let syn::Member::Named(name) = member {
            self.fields.insert(name.to_string());
        }
    }
}

struct Editor<'a> {
    source: &'a str,
    names: Names,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    fn text(&self, node: &impl Spanned) -> &'a str {
        &self.source[node.span().byte_range()]
    }

    fn replace(&mut self, node: &impl Spanned, text: impl Into<String>) {
        self.edits.push(Edit { range: node.span().byte_range(), text: text.into() });
    }

    /// Replaces `part` of `whole`. The edit covers the whole, so that its name shows where it is.
    fn replace_in(&mut self, whole: &impl Spanned, part: &impl Spanned, text: &str) {
        let (outer, inner) = (whole.span().byte_range(), part.span().byte_range());
        let (before, after) = (&self.source[outer.start..inner.start], &self.source[inner.end..outer.end]);
        self.replace(whole, format!("{before}{text}{after}"));
    }

    fn replace_by_family(&mut self, whole: &impl Spanned, part: &impl Spanned) {
        let word = self.text(part);
        for other in FAMILIES.iter().filter(|family| family.contains(&word)).copied().flatten() {
            self.replace_in(whole, part, other);
        }
    }

    fn swap(&mut self, first: &impl Spanned, second: &impl Spanned) {
        let (from, to) = (first.span().byte_range(), second.span().byte_range());
        let text = [self.text(second), &self.source[from.end..to.start], self.text(first)].concat();
        self.edits.push(Edit { range: from.start..to.end, text });
    }

    fn swap_any_two<P>(&mut self, list: &Punctuated<Expr, P>) {
        for (place, first) in list.iter().enumerate() {
            list.iter().skip(place + 1).for_each(|second| self.swap(first, second));
        }
    }

    fn change_condition(&mut self, condition: &Expr) {
        for text in [&format!("!({})", self.text(condition)), "true", "false"] {
            self.replace(condition, text);
        }
    }

    /// Holds each argument to a made-up bound, and takes it for zero if it is small.
    fn bound_arguments(&mut self, function: &ItemFn) {
        let start = function.block.span().byte_range().start + 1;
        for argument in &function.sig.inputs {
            let FnArg::Typed(argument) = argument else { continue };
            let name = self.text(&argument.pat);
            let values = match self.text(&argument.ty) {
                "f32" => vec![
                    format!("{name}.clamp(-{LENGTH_BOUND}, {LENGTH_BOUND})"),
                    format!("if {name}.abs() < {TOLERANCE} {{ 0.0 }} else {{ {name} }}"),
                ],
                "Vec3" => vec![
                    format!("{name}.clamp_length_max({LENGTH_BOUND})"),
                    format!("if {name}.length() < {TOLERANCE} {{ Vec3::ZERO }} else {{ {name} }}"),
                    format!("{name}.with_y(0.0)"),
                ],
                "usize" | "u32" | "u64" => vec![format!("{name}.min({COUNT_BOUND})")],
                "Option<usize>" => vec![format!("{name}.filter(|&it| it < {COUNT_BOUND})")],
                slice if slice.starts_with("&[") => vec![format!("&{name}[..{name}.len().min({COUNT_BOUND})]")],
                _ => Vec::new(),
            };
            let edits = values.iter().map(|value| Edit { range: start..start, text: format!("let {name} = {value};") });
            self.edits.extend(edits);
        }
    }

    fn change_binary(&mut self, binary: &syn::ExprBinary) {
        self.replace_by_family(binary, &binary.op);
        let (left, operator, right) = (self.text(&binary.left), self.text(&binary.op), self.text(&binary.right));
        if ["<", "<=", ">", ">="].contains(&operator) {
            self.replace(binary, format!("{left} {operator} {right} + {TOLERANCE}"));
            self.replace(binary, format!("{left} {operator} {right} - {TOLERANCE}"));
        } else if operator == "==" {
            self.replace(binary, format!("({left} - {right}).abs() < {TOLERANCE}"));
        }
        self.replace(binary, left);
        self.replace(binary, right);
        if ["-", "/"].contains(&operator) {
            self.replace(binary, format!("({right}) {operator} ({left})"));
        }
    }

    fn change_method_call(&mut self, call: &syn::ExprMethodCall) {
        let (whole, receiver) = (self.text(call), self.text(&call.receiver));
        self.replace_by_family(call, &call.method);
        self.replace(call, receiver);
        self.swap_any_two(&call.args);
        let method = self.text(&call.method);
        if let Some(argument) = call.args.first().filter(|it| call.args.len() == 1 && !matches!(it, Expr::Closure(_))) {
            self.replace(call, self.text(argument));
            if !["dot", "distance", "min", "max"].contains(&method) {
                self.replace(call, format!("({}).{method}({receiver})", self.text(argument)));
            }
        }
        match method {
            "iter" | "into_iter" => {
                self.replace(call, format!("{whole}.skip(1)"));
                self.replace(call, format!("{whole}.take({COUNT_BOUND})"));
            }
            "collect" => self.replace(call, format!("{receiver}.take({COUNT_BOUND}).collect()")),
            "min_by" | "max_by" => {
                self.replace(call, format!("{receiver}.next()"));
                self.replace(call, format!("{receiver}.last()"));
            }
            // A search that starts from a bound cannot tell the distances that are past it apart.
            "distance" | "length" => self.replace(call, format!("{whole}.min({LENGTH_BOUND})")),
            "dot" => self.replace(call, format!("{whole}.abs()")),
            _ => {}
        }
    }

    fn change_literal(&mut self, literal: &Lit) {
        match literal {
            Lit::Float(float) => {
                let value: f32 = float.base10_parse().expect("a float literal is a number");
                let others = [0.0, value + 1.0, -value, value * 1.1, value * 1000.0, value / 10.0];
                others.iter().filter(|&&it| it != value).for_each(|other| self.replace(float, format!("{other:?}")));
            }
            Lit::Int(whole) => {
                let value: i128 = whole.base10_parse().expect("an integer literal is a number");
                [value + 1, value - 1].iter().for_each(|other| self.replace(whole, other.to_string()));
            }
            other => self.replace_by_family(other, other),
        }
    }

    fn change_path(&mut self, path: &syn::ExprPath) {
        let (word, place) = (self.text(path), path.span().byte_range().start);
        if self.names.variables.iter().any(|(_, name)| name == word) {
            let earlier = self.names.variables.iter().filter(|(declared, _)| *declared < place);
            for other in earlier.map(|(_, name)| name.clone()).collect::<BTreeSet<_>>() {
                self.replace(path, other);
            }
        } else if ["f32::INFINITY", "f32::MAX"].contains(&word) {
            self.replace(path, LENGTH_BOUND);
        } else if let Some(last) = path.path.segments.last() {
            self.replace_by_family(path, last);
        }
    }

    fn change_field(&mut self, field: &syn::ExprField) {
        self.replace_by_family(field, &field.member);
        for other in self.names.fields.clone() {
            self.replace_in(field, &field.member, &other);
        }
    }
}

impl Visit<'_> for Editor<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(binary) => self.change_binary(binary),
            Expr::Unary(unary) => self.replace(unary, self.text(&unary.expr)),
            Expr::MethodCall(call) => self.change_method_call(call),
            Expr::Lit(literal) => self.change_literal(&literal.lit),
            Expr::Path(path) => self.change_path(path),
            Expr::Field(field) => self.change_field(field),
            Expr::Tuple(tuple) => self.swap_any_two(&tuple.elems),
            Expr::Range(range) => self.replace_by_family(range, &range.limits),
            Expr::If(choice) => self.change_condition(&choice.cond),
            Expr::Call(call) => {
                self.swap_any_two(&call.args);
                if self.text(&call.func) == "Some" {
                    self.replace(call, "None");
                }
            }
            Expr::Match(choice) => {
                for (place, arm) in choice.arms.iter().enumerate() {
                    choice.arms[place + 1..].iter().for_each(|later| self.swap(arm, later));
                    if let Some((_, guard)) = &arm.guard {
                        self.change_condition(guard);
                    }
                }
            }
            Expr::ForLoop(repeat) => {
                self.replace(&repeat.expr, format!("({}).take({COUNT_BOUND})", self.text(&repeat.expr)));
            }
            Expr::While(repeat) => {
                self.change_condition(&repeat.cond);
                let header = repeat.span().byte_range().start..repeat.body.span().byte_range().start + 1;
                let test = match &*repeat.cond {
                    Expr::Let(binding) => format!("{} else {{ break }};", self.text(binding)),
                    condition => format!("if !({}) {{ break }}", self.text(condition)),
                };
                for rounds in ["1", "10", COUNT_BOUND] {
                    self.edits.push(Edit { range: header.clone(), text: format!("for _ in 0..{rounds} {{ {test}") });
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if !matches!(statement, Stmt::Local(_)) {
            self.replace(statement, "");
        }
        visit::visit_stmt(self, statement);
    }
}
