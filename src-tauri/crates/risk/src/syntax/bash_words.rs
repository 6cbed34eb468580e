//! Turns the words of a POSIX shell script into pieces of text.

use tree_sitter::Node;

use super::bash::{Reader, children, parse_at};
use super::{DEEPEST, Piece, Step, Text, quoting};

impl Reader<'_> {
    pub fn texts(&self, nodes: &[Node<'_>], depth: usize) -> Vec<Text> {
        nodes.iter().map(|node| self.text(*node, depth)).collect()
    }

    pub fn text(&self, node: Node<'_>, depth: usize) -> Text {
        if depth > DEEPEST {
            return vec![output(Step::TooDeep, false)];
        }
        let depth = depth + 1;
        let source = self.source_of(node);
        match node.kind() {
            "command_name" | "concatenation" | "translated_string" => {
                if let Some(path) = quoting::windows_path(source) {
                    return path;
                }
                self.texts(&children(node), depth).concat()
            }
            "raw_string" => vec![Piece::Quoted(source.trim_matches('\'').to_owned())],
            "ansi_c_string" => {
                let inner = source.get(2..).unwrap_or_default();
                vec![Piece::Quoted(quoting::decode(inner.strip_suffix('\'').unwrap_or(inner)))]
            }
            "string" => self.string(node, depth),
            "simple_expansion" => {
                let name = source.trim_start().get(1..).unwrap_or_default().to_owned();
                vec![Piece::Variable { name, splits: true }]
            }
            "expansion" => self.expansion(node, depth),
            "command_substitution" => {
                // Inside backticks a backslash may hide further ones from the grammar.
                let step = match source.trim().strip_prefix('`') {
                    Some(inner) => nested(inner.strip_suffix('`').unwrap_or(inner), depth),
                    None => Step::Sequence(self.steps(node, depth)),
                };
                vec![output(step, true)]
            }
            "process_substitution" => {
                let step = Box::new(Step::Sequence(self.steps(node, depth)));
                vec![Piece::Pipe { step, is_fed: source.starts_with('>') }]
            }
            "brace_expression" => vec![Piece::Bare(source.to_owned())],
            "command" | "redirected_statement" => vec![output(self.step(node, depth), false)],
            // The grammar leaves some substitutions unread, as in patterns and default values.
            _ if node.child_count() == 0 && node.is_named() && hides_command(source) => {
                interpolate(source, depth)
            }
            _ if node.child_count() == 0 => quoting::windows_path(source)
                .unwrap_or_else(|| quoting::unescape_bare(source.trim_start_matches('\n'))),
            _ => vec![Piece::Computed(self.texts(&children(node), depth).concat())],
        }
    }

    fn string(&self, node: Node<'_>, depth: usize) -> Text {
        let mut text = Vec::new();
        let mut start = node.start_byte() + self.source_of(node).find('"').map_or(0, |at| at + 1);
        let literal =
            |start, end| Piece::Quoted(quoting::unescape_quoted(self.between(start, end)));
        for child in children(node) {
            if !child.is_named() || child.kind() == "string_content" {
                continue;
            }
            let source = self.source_of(child);
            text.push(literal(
                start,
                child.start_byte() + source.len() - source.trim_start().len(),
            ));
            text.extend(self.text(child, depth).into_iter().map(|piece| match piece {
                Piece::Variable { name, .. } => {
                    Piece::Variable { splits: name.ends_with(['@', ']']), name }
                }
                Piece::Output { step, .. } => Piece::Output { step, splits: false },
                piece => piece,
            }));
            start = child.end_byte();
        }
        text.push(literal(start, node.end_byte().saturating_sub(1)));
        text
    }

    fn expansion(&self, node: Node<'_>, depth: usize) -> Text {
        let inner = self.source_of(node).trim().trim_start_matches("${").trim_end_matches('}');
        let whole = inner.strip_suffix("[@]").or(inner.strip_suffix("[*]")).unwrap_or(inner);
        if whole.chars().all(|c| c.is_alphanumeric() || "_@*".contains(c)) {
            return vec![Piece::Variable { name: inner.to_owned(), splits: true }];
        }
        let inputs = children(node).into_iter().filter(Node::is_named).flat_map(|child| {
            if child.kind() == "variable_name" {
                vec![Piece::Variable { name: self.source_of(child).to_owned(), splits: false }]
            } else {
                self.text(child, depth)
            }
        });
        vec![Piece::Computed(inputs.collect())]
    }

    /// Given the children of a here-document's redirection.
    pub fn here_document(&self, nodes: &[Node<'_>], depth: usize) -> Text {
        let source = |kind| {
            nodes.iter().find(|node| node.kind() == kind).map_or("", |node| self.source_of(*node))
        };
        if source("heredoc_start").contains(['\'', '"', '\\']) {
            vec![Piece::Quoted(source("heredoc_body").to_owned())]
        } else {
            interpolate(source("heredoc_body"), depth)
        }
    }
}

fn output(step: Step, splits: bool) -> Piece {
    Piece::Output { step: Box::new(step), splits }
}

fn nested(source: &str, depth: usize) -> Step {
    let script = parse_at(&source.replace("\\`", "`"), depth + 4);
    let doubt = script.has_errors.then_some(Step::NotUnderstood);
    Step::Sequence(doubt.into_iter().chain([script.step]).collect())
}

fn hides_command(source: &str) -> bool {
    source.replace("\\`", "").contains('`') || source.contains("$(")
}

/// Finds the variables and substitutions in text where quotes mean nothing.
fn interpolate(mut rest: &str, depth: usize) -> Text {
    let mut text = Vec::new();
    while let Some(at) = rest.find(['\\', '$', '`']) {
        text.push(Piece::Quoted(rest[..at].to_owned()));
        let (mark, after) = rest[at..].split_at(1);
        let name = after.strip_prefix('{').unwrap_or(after);
        let name =
            &name[..name.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(name.len())];
        let (piece, used) = match mark {
            "\\" if after.starts_with(['\\', '$', '`']) => {
                (Piece::Quoted(after[..1].to_owned()), 1)
            }
            "`" => {
                let end = after.find('`').unwrap_or(after.len());
                (output(nested(&after[..end], depth), false), end + 1)
            }
            "$" if after.starts_with("((") => (Piece::Computed(Vec::new()), 0),
            "$" if after.starts_with('(') => {
                let end = closing(after);
                (output(nested(&after[1..end], depth), false), end + 1)
            }
            "$" if !name.is_empty() => {
                let braced = after.starts_with('{');
                let closed = braced && after[1 + name.len()..].starts_with('}');
                let used = name.len() + usize::from(braced) + usize::from(closed);
                (Piece::Variable { name: name.to_owned(), splits: false }, used)
            }
            _ => (Piece::Quoted(mark.to_owned()), 0),
        };
        text.push(piece);
        rest = after.get(used..).unwrap_or_default();
    }
    text.push(Piece::Quoted(rest.to_owned()));
    text
}

/// Where the parenthesis that opens the text is closed, or the text's end.
fn closing(text: &str) -> usize {
    let mut open = 0;
    let closes = |byte: u8| {
        open += i32::from(byte == b'(') - i32::from(byte == b')');
        open == 0
    };
    text.bytes().position(closes).unwrap_or(text.len())
}
