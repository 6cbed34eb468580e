//! Runs tree-sitter's bash parser within a limit on its work, and walks the nodes of its tree.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// The parser reports its progress once in a hundred operations. A plain script of the greatest
/// accepted size needs about a third of this many reports.
const MAX_PROGRESS_REPORTS: usize = 6000;
/// The limit on the bytes that recovering from errors may cost.
const MAX_RECOVERY_COST: usize = 1 << 20;

/// Parses the source, or returns `None` if that takes too much work.
pub fn parse_tree(source: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    // The grammar's scanner hands characters to C's `isdigit`, which may crash past ASCII. No such
    // character means anything to a shell, so each of its bytes is replaced with a letter.
    let mut ascii: Vec<u8> =
        source.bytes().map(|byte| if matches!(byte, 1..128) { byte } else { b'x' }).collect();
    ascii.push(b'\n');
    let mut reports = 0;
    let mut recovery_cost = 0;
    let mut on_progress = |state: &ParseState| {
        reports += 1;
        // Each recovery from an error can cost as much as the whole text.
        if state.has_error() {
            recovery_cost += ascii.len();
        }
        if reports > MAX_PROGRESS_REPORTS || recovery_cost > MAX_RECOVERY_COST {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut on_progress);
    let mut read = |offset: usize, _| ascii.get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// The children that are constructs of the grammar, and not punctuation or keywords.
pub fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    children(node).into_iter().filter(Node::is_named).collect()
}

/// The children in the node's field of this name.
pub fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}
