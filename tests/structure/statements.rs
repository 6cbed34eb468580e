//! The rules for Rust statements: one binding at a time, and `if` for a `bool`.

use syn::visit::{self, Visit};
use syn::{Expr, ExprAssign, ExprLit, ExprMatch, Lit, Local, LocalInit, Pat};

use crate::source::{SourceFile, Violation, assert_none, line_of, locations, made_up, read_files};

const TUPLE_ADVICE: &str = "give each value a statement of its own, or use `mem::swap`";

fn check(files: &[SourceFile]) -> Vec<Violation> {
    let mut violations = Vec::new();
    for file in files {
        StatementChecker { file, violations: &mut violations }.visit_file(&file.parse());
    }
    violations
}

struct StatementChecker<'a> {
    file: &'a SourceFile,
    violations: &'a mut Vec<Violation>,
}

impl<'ast> Visit<'ast> for StatementChecker<'_> {
    /// Finds a tuple that is built only to be taken apart. A `let … else` is allowed, because it
    /// tests its values together.
    fn visit_local(&mut self, local: &'ast Local) {
        let pattern = match &local.pat {
            Pat::Type(annotated) => &annotated.pat,
            pattern => pattern,
        };
        if let Some(LocalInit { expr, diverge: None, .. }) = &local.init
            && matches!((pattern, &**expr), (Pat::Tuple(_), Expr::Tuple(_)))
        {
            self.violations.push(self.file.violation(line_of(pattern), TUPLE_ADVICE));
        }
        visit::visit_local(self, local);
    }

    fn visit_expr_assign(&mut self, assignment: &'ast ExprAssign) {
        if matches!((&*assignment.left, &*assignment.right), (Expr::Tuple(_), Expr::Tuple(_))) {
            self.violations.push(self.file.violation(line_of(&assignment.left), TUPLE_ADVICE));
        }
        visit::visit_expr_assign(self, assignment);
    }

    fn visit_expr_match(&mut self, expression: &'ast ExprMatch) {
        let is_bool =
            |pattern: &Pat| matches!(pattern, Pat::Lit(ExprLit { lit: Lit::Bool(_), .. }));
        if expression.arms.iter().any(|arm| is_bool(&arm.pat)) {
            let line = line_of(&expression.match_token);
            self.violations.push(self.file.violation(line, "use `if`, not `match` on a `bool`"));
        }
        visit::visit_expr_match(self, expression);
    }
}

#[test]
fn no_statement_assigns_a_tuple_of_values_or_matches_on_a_bool() {
    assert_none(check(&read_files(&[".rs"])));
}

#[test]
fn tuple_assignments_and_a_match_on_a_bool_are_found() {
    let source = "fn drive() {
        let (speed, name) = (1, 'a');
        let (speed, name): (u8, char) = (1, 'a');
        (self.speed, self.name) = (2, 'b');
        match is_fast { true => 1, false => 2 };
        let (left, right) = road.split();
        let (Some(car), Some(key)) = (car, key) else { return };
        match (is_fast, gear) { (true, 1) => 1, _ => 2 };
    }";
    let found = locations(check(&made_up(&[("a.rs", source)])));
    assert_eq!(found, ["a.rs:2", "a.rs:3", "a.rs:4", "a.rs:5"]);
}
