//! The rule that the files of a crate form no import cycle.
//!
//! A file depends on the files that define the items that it names. Declaring a module or
//! re-exporting an item is no dependency, so a `lib.rs` or `mod.rs` can present its children.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::modules::{Module, Modules, is_cfg_test, segments};
use crate::source::{SourceFile, Violation, assert_none, line_of, locations, made_up, read_files};

/// A path as the source writes it.
struct Reference {
    path: Vec<String>,
    line: usize,
}

/// For each file, the files on which it depends, with the first reference to each.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, Reference>>;

/// Reports each dependency that is part of a cycle.
fn check(files: &[SourceFile]) -> Vec<Violation> {
    let graph = dependency_graph(files);
    let mut violations = Vec::new();
    for (user, dependencies) in &graph {
        for (definer, reference) in dependencies {
            if let Some(way_back) = shortest_path(&graph, definer, user) {
                let name = reference.path.join("::");
                let cycle: Vec<_> = way_back.into_iter().map(path_in_crate).collect();
                let message = format!("`{name}` closes a cycle: {}", cycle.join(" → "));
                violations.push(Violation {
                    path: user.to_string(),
                    line: reference.line,
                    message,
                });
            }
        }
    }
    violations
}

fn dependency_graph(files: &[SourceFile]) -> Graph<'_> {
    let modules = Modules::load(files);
    let mut graph = Graph::new();
    for (id, module) in modules.iter() {
        for Reference { path, line } in references(module) {
            for definer in modules.defining_files(id, &path) {
                if definer.path != module.file.path {
                    let dependencies = graph.entry(&module.file.path).or_default();
                    dependencies
                        .entry(&definer.path)
                        .or_insert(Reference { path: path.clone(), line });
                }
            }
        }
    }
    graph
}

fn shortest_path<'a>(graph: &Graph<'a>, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::from([from]);
    let mut paths = VecDeque::from([vec![from]]);
    while let Some(path) = paths.pop_front() {
        let last = *path.last()?;
        if last == to {
            return Some(path);
        }
        for &next in graph.get(last).into_iter().flat_map(BTreeMap::keys) {
            if seen.insert(next) {
                paths.push_back([&path[..], &[next]].concat());
            }
        }
    }
    None
}

fn path_in_crate(path: &str) -> &str {
    path.split_once("/src/").map_or(path, |(_, rest)| rest)
}

fn references(module: &Module) -> Vec<Reference> {
    let imports = module.imports.iter().filter(|import| !import.is_reexport);
    let mut collector = ReferenceCollector {
        references: imports
            .map(|import| Reference { path: import.path.clone(), line: import.line })
            .collect(),
        variables: BTreeSet::new(),
    };
    for item in &module.items {
        collector.visit_item(item);
    }
    collector.references
}

struct ReferenceCollector {
    references: Vec<Reference>,
    /// The variables of the current function so far, which hide items of the same name.
    variables: BTreeSet<String>,
}

impl ReferenceCollector {
    fn add(&mut self, path: Vec<String>, line: usize) {
        if !matches!(&path[..], [name] if self.variables.contains(name)) {
            self.references.push(Reference { path, line });
        }
    }

    /// Finds what looks like a path among a macro's tokens, whose grammar is unknown.
    fn scan_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_punctuation = |index: usize, wanted: char| matches!(tokens.get(index), Some(TokenTree::Punct(mark)) if mark.as_char() == wanted);
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let is_member = index > 0 && is_punctuation(index - 1, '.');
            index += 1;
            match token {
                TokenTree::Group(group) => self.scan_tokens(group.stream()),
                TokenTree::Ident(first) if !is_member => {
                    let mut path = vec![first.to_string()];
                    while is_punctuation(index, ':')
                        && is_punctuation(index + 1, ':')
                        && let Some(TokenTree::Ident(segment)) = tokens.get(index + 2)
                    {
                        path.push(segment.to_string());
                        index += 3;
                    }
                    let is_call = matches!(
                        tokens.get(index),
                        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis
                    );
                    // A lone word in lower case is more likely a field or a variable than an item.
                    if path.len() > 1 || is_call || path[0].starts_with(char::is_uppercase) {
                        self.add(path, line_of(first));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'ast> Visit<'ast> for ReferenceCollector {
    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.leading_colon.is_none()
            && let Some(first) = path.segments.first()
        {
            self.add(segments(path), line_of(&first.ident));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, invocation: &'ast syn::Macro) {
        self.visit_path(&invocation.path);
        self.scan_tokens(invocation.tokens.clone());
    }

    fn visit_signature(&mut self, signature: &'ast syn::Signature) {
        self.variables.clear();
        visit::visit_signature(self, signature);
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_impl_item_fn(&mut self, method: &'ast syn::ImplItemFn) {
        if !method.attrs.iter().any(is_cfg_test) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    /// An attribute's name, such as `doc`, is no reference to an item of the crate.
    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}
}

#[test]
fn no_crate_has_an_import_cycle() {
    assert_none(check(&read_files(&[".rs"])));
}

#[test]
fn a_cycle_is_found_however_the_item_is_named() {
    let ways_back = [
        "use crate::car::Car;",
        "use super::super::car::{self as vehicle}; fn fit(_: vehicle::Car) {}",
        "use crate::Car as Reexported;",
        "use crate::*; fn fit(_: Vec<Car>) {}",
        "fn fit() { use crate::car; car::Car::new(); }",
        "fn fit() { println!(\"{}\", crate::car::DEFINED_BY_A_MACRO); }",
        "#[cfg(not(test))] mod inline { use crate::Car; }",
    ];
    for way_back in ways_back {
        let files = made_up(&[
            ("a/src/lib.rs", "mod car; mod parts; pub use car::Car;"),
            ("a/src/car.rs", "\npub struct Car(crate::parts::Wheel);"),
            ("a/src/parts/mod.rs", "mod wheel; pub use wheel::*;"),
            ("a/src/parts/wheel.rs", &format!("pub struct Wheel;\n\n{way_back}")),
        ]);
        assert_eq!(
            locations(check(&files)),
            ["a/src/car.rs:2", "a/src/parts/wheel.rs:3"],
            "{way_back}"
        );
    }
}

#[test]
fn a_parent_may_reexport_a_child_that_uses_it_but_not_call_it() {
    let check_parent = |code: &str| {
        let parent = format!("mod parse; pub use parse::parse; pub struct Tree;\n{code}");
        let child = "pub fn parse() -> super::Tree {}";
        locations(check(&made_up(&[("a/src/lib.rs", &parent), ("a/src/parse.rs", child)])))
    };
    assert!(check_parent("fn show(parse: bool) -> bool { parse }").is_empty());
    assert!(check_parent("#[cfg(all(test, unix))] mod tests { use super::parse; }").is_empty());
    assert_eq!(check_parent("fn load() { parse(); }"), ["a/src/lib.rs:2", "a/src/parse.rs:1"]);
}
