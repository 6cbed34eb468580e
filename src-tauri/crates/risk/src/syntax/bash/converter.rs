//! Converts tree-sitter's tree of a bash script into steps and words, by recursive descent.

use tree_sitter::Node;

use super::grammar::{children, field, named_children, parse_tree};
use super::interpolation::{has_substitution, interpolate};
use super::redirections::{self, attach};
use crate::syntax::ast::{MAX_NESTING, RawWord, Redirection, ScriptStep, WordPart};
use crate::syntax::{quoting, windows};

/// Parsing a substitution's text afresh counts as this many levels of nesting.
const REPARSE_NESTING: usize = 4;

pub struct ParsedScript {
    pub step: ScriptStep,
    /// Whether the script has syntax errors. `step` then holds only what the grammar could make
    /// out.
    pub has_errors: bool,
}

pub fn parse(source: &str) -> ParsedScript {
    parse_at_depth(source, 0)
}

fn parse_at_depth(source: &str, depth: usize) -> ParsedScript {
    let tree = if depth > MAX_NESTING { None } else { parse_tree(source) };
    let Some(tree) = tree else {
        return ParsedScript { step: ScriptStep::TooDeep, has_errors: false };
    };
    let root = tree.root_node();
    ParsedScript { step: Converter { source }.step(root, depth), has_errors: root.has_error() }
}

/// Parses the inside of a substitution that the grammar didn't parse, or may have misread.
fn reparse(source: &str, depth: usize) -> ScriptStep {
    let script = parse_at_depth(&source.replace("\\`", "`"), depth + REPARSE_NESTING);
    let mut steps = Vec::new();
    if script.has_errors {
        steps.push(ScriptStep::NotUnderstood);
    }
    steps.push(script.step);
    ScriptStep::Sequence(steps)
}

/// In every method, `depth` is how deeply the node is nested.
struct Converter<'a> {
    source: &'a str,
}

impl Converter<'_> {
    fn slice(&self, start: usize, end: usize) -> &str {
        self.source.get(start..end.min(self.source.len())).unwrap_or_default()
    }

    fn text_of(&self, node: Node<'_>) -> &str {
        self.slice(node.start_byte(), node.end_byte())
    }

    fn field_text(&self, node: Node<'_>, name: &str) -> String {
        field(node, name).into_iter().map(|child| self.text_of(child)).collect()
    }

    fn step(&self, node: Node<'_>, depth: usize) -> ScriptStep {
        if depth > MAX_NESTING {
            return ScriptStep::TooDeep;
        }
        let depth = depth + 1;
        match node.kind() {
            "comment" => ScriptStep::Sequence(Vec::new()),
            "command" => self.command(node, depth),
            "list" => self.and_or_list(node, depth),
            "pipeline" => ScriptStep::Pipeline(self.child_steps(node, depth)),
            "redirected_statement" => {
                let body = node.child_by_field_name("body");
                let step =
                    body.map_or(ScriptStep::command(Vec::new()), |body| self.step(body, depth));
                let mut redirections = children(node);
                redirections.retain(|child| Some(*child) != body);
                self.redirect_all(step, &redirections, depth)
            }
            "variable_assignment" => self.assignment(node, false, depth),
            "declaration_command" => self.declaration(node, depth),
            "unset_command" => ScriptStep::command(self.words(&children(node), depth)),
            "for_statement" => self.for_loop(node, depth),
            "function_definition" => {
                let body = ScriptStep::Sequence(self.body_steps(node, depth));
                let body = self.redirect_all(body, &field(node, "redirect"), depth);
                ScriptStep::Function(self.field_text(node, "name"), Box::new(body))
            }
            "compound_statement" if self.text_of(node).starts_with("((") => {
                ScriptStep::Evaluate(vec![self.word(node, depth)])
            }
            "program"
            | "compound_statement"
            | "do_group"
            | "negated_command"
            | "variable_assignments"
            | "ERROR" => self.sequence(node, depth),
            "subshell" => ScriptStep::Subshell(Box::new(self.sequence(node, depth))),
            "if_statement"
            | "elif_clause"
            | "else_clause"
            | "while_statement"
            | "case_statement"
            | "case_item"
            | "c_style_for_statement" => {
                ScriptStep::Conditional(Box::new(self.sequence(node, depth)))
            }
            "file_redirect" | "herestring_redirect" => {
                self.redirect(ScriptStep::command(Vec::new()), node, depth)
            }
            _ => ScriptStep::Evaluate(vec![self.word(node, depth)]),
        }
    }

    fn sequence(&self, node: Node<'_>, depth: usize) -> ScriptStep {
        ScriptStep::Sequence(self.child_steps(node, depth))
    }

    fn child_steps(&self, node: Node<'_>, depth: usize) -> Vec<ScriptStep> {
        let mut steps = Vec::new();
        for child in named_children(node) {
            let step = self.step(child, depth);
            let is_in_background = matches!(
                self.source.as_bytes().get(child.end_byte()..),
                Some([b'&', b' ' | b'\n', ..] | [b' ', b'&', b' ' | b'\n', ..])
            );
            // A command in the background has a shell of its own.
            steps.push(if is_in_background { ScriptStep::Subshell(Box::new(step)) } else { step });
        }
        steps
    }

    fn body_steps(&self, node: Node<'_>, depth: usize) -> Vec<ScriptStep> {
        field(node, "body").into_iter().map(|body| self.step(body, depth)).collect()
    }

    fn for_loop(&self, node: Node<'_>, depth: usize) -> ScriptStep {
        let name = self.field_text(node, "variable");
        let mut values = self.words(&field(node, "value"), depth);
        if values.is_empty() {
            values.push(vec![WordPart::Variable { name: "@".to_owned(), splits: true }]);
        }
        let mut steps = vec![ScriptStep::Assign { name, values, is_exported: false }];
        steps.extend(self.body_steps(node, depth));
        ScriptStep::Conditional(Box::new(ScriptStep::Sequence(steps)))
    }

    /// Converts a chain such as `a && b || c`. The grammar nests a chain to the left, so this
    /// method descends with a loop, and a long chain doesn't count as a deep one.
    fn and_or_list(&self, mut node: Node<'_>, depth: usize) -> ScriptStep {
        let mut levels = Vec::new();
        loop {
            let nodes = children(node);
            let Some((&first, rest)) = nodes.split_first() else { break };
            let is_redirected = node.kind() == "redirected_statement"
                && matches!(first.kind(), "list" | "redirected_statement");
            if node.kind() != "list" && !is_redirected {
                break;
            }
            levels.push((is_redirected, rest.to_vec()));
            node = first;
        }
        let mut chain = vec![self.step(node, depth)];
        for (is_redirected, rest) in levels.into_iter().rev() {
            let is_or = rest.iter().any(|child| child.kind() == "||");
            for child in rest.into_iter().filter(Node::is_named) {
                let previous = if is_redirected || is_or { chain.pop() } else { None };
                chain.push(match previous {
                    Some(previous) if is_redirected => self.redirect(previous, child, depth),
                    Some(previous) => join_with_or(previous, self.step(child, depth)),
                    None => self.step(child, depth),
                });
            }
        }
        ScriptStep::And(chain)
    }

    fn command(&self, node: Node<'_>, depth: usize) -> ScriptStep {
        let mut variables = Vec::new();
        let mut words: Vec<RawWord> = Vec::new();
        let mut redirections = Vec::new();
        let mut earlier_steps = Vec::new();
        let mut previous_end = node.start_byte();
        for child in children(node) {
            let gap = self.slice(previous_end, child.start_byte()).replace("\\\n", "");
            previous_end = child.end_byte();
            // The grammar reads on past a line break when the next line starts with a backslash.
            if gap.replace("\\\r\n", "").contains('\n') || self.text_of(child).starts_with('\n') {
                earlier_steps.push(ScriptStep::Command {
                    variables: std::mem::take(&mut variables),
                    words: std::mem::take(&mut words),
                });
            }
            match child.kind() {
                "comment" => {}
                "variable_assignment" => {
                    let value = self.words(&field(child, "value"), depth).concat();
                    variables.push((self.field_text(child, "name"), value));
                }
                "file_redirect" | "herestring_redirect" => redirections.push(child),
                "subshell" => earlier_steps.push(self.step(child, depth)),
                _ => match words.last_mut() {
                    Some(last) if gap.is_empty() => last.extend(self.word(child, depth)),
                    _ => words.push(self.word(child, depth)),
                },
            }
        }
        let command =
            self.redirect_all(ScriptStep::Command { variables, words }, &redirections, depth);
        if earlier_steps.is_empty() {
            return command;
        }
        earlier_steps.push(command);
        ScriptStep::Sequence(earlier_steps)
    }

    fn assignment(&self, node: Node<'_>, is_exported: bool, depth: usize) -> ScriptStep {
        let name = self.field_text(node, "name");
        let mut value = match node.child_by_field_name("value") {
            Some(array) if array.kind() == "array" => {
                self.words(&named_children(array), depth).join(&WordPart::Quoted(" ".to_owned()))
            }
            value => self.words(value.as_slice(), depth).concat(),
        };
        if children(node).iter().any(|child| child.kind() == "+=") {
            value.insert(0, WordPart::Variable { name: name.clone(), splits: false });
        }
        // The value of an assignment is never split at spaces.
        for part in &mut value {
            if let WordPart::Variable { splits, .. } | WordPart::Substitution { splits, .. } = part
            {
                *splits = false;
            }
        }
        // An array's subscript may hold a substitution.
        let mut subscripts = field(node, "name");
        subscripts.retain(|child| child.kind() == "subscript");
        ScriptStep::Sequence(vec![
            ScriptStep::Evaluate(self.words(&subscripts, depth)),
            ScriptStep::Assign { name, values: vec![value], is_exported },
        ])
    }

    /// Converts `export`, `declare`, `local` and the like.
    fn declaration(&self, node: Node<'_>, depth: usize) -> ScriptStep {
        let (assignments, words): (Vec<_>, Vec<_>) =
            children(node).into_iter().partition(|child| child.kind() == "variable_assignment");
        let is_exported = words.iter().any(|word| matches!(self.text_of(*word), "export" | "-x"));
        let mut steps: Vec<_> =
            assignments.iter().map(|child| self.assignment(*child, is_exported, depth)).collect();
        if assignments.is_empty() || words.len() > 1 {
            steps.push(ScriptStep::command(self.words(&words, depth)));
        }
        ScriptStep::Sequence(steps)
    }

    fn redirect_all(&self, step: ScriptStep, nodes: &[Node<'_>], depth: usize) -> ScriptStep {
        nodes.iter().fold(step, |step, node| self.redirect(step, *node, depth))
    }

    /// Applies the redirection in `node` to the step.
    fn redirect(&self, step: ScriptStep, node: Node<'_>, depth: usize) -> ScriptStep {
        let nodes = children(node);
        match node.kind() {
            "file_redirect" => {
                let operator = nodes.iter().find(|child| !child.is_named());
                let operator = operator.map_or("", |child| child.kind());
                let mut words = self.words(&field(node, "destination"), depth).into_iter();
                let redirection =
                    words.next().and_then(|file| redirections::for_file(operator, file));
                attach(step, redirection, words.collect())
            }
            "herestring_redirect" => {
                let text = nodes.last().map(|last| self.word(*last, depth)).unwrap_or_default();
                attach(step, Some(Redirection::HereText(text)), Vec::new())
            }
            "heredoc_redirect" => self.redirect_from_heredoc(step, node, depth),
            _ => join_with_or(step, self.step(node, depth)),
        }
    }

    fn redirect_from_heredoc(&self, step: ScriptStep, node: Node<'_>, depth: usize) -> ScriptStep {
        let nodes = children(node);
        let text_of_kind = |kind| {
            nodes.iter().find(|node| node.kind() == kind).map_or("", |node| self.text_of(*node))
        };
        let body = if text_of_kind("heredoc_start").contains(['\'', '"', '\\']) {
            vec![WordPart::Quoted(text_of_kind("heredoc_body").to_owned())]
        } else {
            interpolate(text_of_kind("heredoc_body"), |script| reparse(script, depth))
        };
        // The grammar puts the rest of the line inside the redirection's node.
        let arguments = self.words(&field(node, "argument"), depth);
        let mut step = attach(step, Some(Redirection::HereText(body)), arguments);
        step = self.redirect_all(step, &field(node, "redirect"), depth);
        let pipelines = nodes.iter().filter(|child| child.kind() == "pipeline");
        if let Some(next) = pipelines.flat_map(|it| self.child_steps(*it, depth + 1)).next() {
            step = ScriptStep::Pipeline(vec![step, next]);
        }
        for right in field(node, "right") {
            step = join_with_or(step, self.step(right, depth + 1));
        }
        step
    }

    fn words(&self, nodes: &[Node<'_>], depth: usize) -> Vec<RawWord> {
        nodes.iter().map(|node| self.word(*node, depth)).collect()
    }

    fn word(&self, node: Node<'_>, depth: usize) -> RawWord {
        if depth > MAX_NESTING {
            return vec![WordPart::substitution(ScriptStep::TooDeep)];
        }
        let depth = depth + 1;
        let text = self.text_of(node);
        match node.kind() {
            "command_name" | "concatenation" | "translated_string" => windows::parse_path(text)
                .unwrap_or_else(|| self.words(&children(node), depth).concat()),
            "raw_string" => vec![WordPart::Quoted(text.trim_matches('\'').to_owned())],
            "ansi_c_string" => {
                let inner = text.get(2..).unwrap_or_default();
                let inner = inner.strip_suffix('\'').unwrap_or(inner);
                vec![WordPart::Quoted(quoting::decode_escapes(inner))]
            }
            "string" => self.double_quoted(node, depth),
            "simple_expansion" => {
                let name = text.trim_start().get(1..).unwrap_or_default().to_owned();
                vec![WordPart::Variable { name, splits: true }]
            }
            "expansion" => self.parameter_expansion(node, depth),
            "command_substitution" => {
                // Inside backticks, a backslash may hide further backticks from the grammar.
                let step = match text.trim().strip_prefix('`') {
                    Some(inner) => reparse(inner.strip_suffix('`').unwrap_or(inner), depth),
                    None => self.sequence(node, depth),
                };
                vec![WordPart::Substitution { step: Box::new(step), splits: true }]
            }
            "process_substitution" => {
                let step = Box::new(self.sequence(node, depth));
                vec![WordPart::ProcessSubstitution { step, has_input: text.starts_with('>') }]
            }
            "brace_expression" => vec![WordPart::Unquoted(text.to_owned())],
            "command" | "redirected_statement" => {
                vec![WordPart::substitution(self.step(node, depth))]
            }
            // The grammar leaves some substitutions unparsed, as in patterns and default values.
            _ if node.child_count() == 0 && node.is_named() && has_substitution(text) => {
                interpolate(text, |script| reparse(script, depth))
            }
            _ if node.child_count() == 0 => windows::parse_path(text)
                .unwrap_or_else(|| quoting::unescape_unquoted(text.trim_start_matches('\n'))),
            _ => vec![WordPart::Computed(self.words(&children(node), depth).concat())],
        }
    }

    fn double_quoted(&self, node: Node<'_>, depth: usize) -> RawWord {
        let literal =
            |start, end| WordPart::Quoted(quoting::unescape_double_quoted(self.slice(start, end)));
        let mut word = Vec::new();
        let mut literal_start =
            node.start_byte() + self.text_of(node).find('"').map_or(0, |offset| offset + 1);
        for child in named_children(node) {
            if child.kind() == "string_content" {
                continue;
            }
            let text = self.text_of(child);
            let leading_spaces = text.len() - text.trim_start().len();
            word.push(literal(literal_start, child.start_byte() + leading_spaces));
            for mut part in self.word(child, depth) {
                // Between double quotes, only `$@` and arrays become several words.
                match &mut part {
                    WordPart::Variable { name, splits } => *splits = name.ends_with(['@', ']']),
                    WordPart::Substitution { splits, .. } => *splits = false,
                    _ => {}
                }
                word.push(part);
            }
            literal_start = child.end_byte();
        }
        word.push(literal(literal_start, node.end_byte().saturating_sub(1)));
        word
    }

    /// Converts `${…}`.
    fn parameter_expansion(&self, node: Node<'_>, depth: usize) -> RawWord {
        let inner = self.text_of(node).trim().trim_start_matches("${").trim_end_matches('}');
        let name = inner.strip_suffix("[@]").or(inner.strip_suffix("[*]")).unwrap_or(inner);
        if name.chars().all(|c| c.is_alphanumeric() || "_@*".contains(c)) {
            return vec![WordPart::Variable { name: inner.to_owned(), splits: true }];
        }
        let mut inputs = Vec::new();
        for child in named_children(node) {
            if child.kind() == "variable_name" {
                let name = self.text_of(child).to_owned();
                inputs.push(WordPart::Variable { name, splits: false });
            } else {
                inputs.extend(self.word(child, depth));
            }
        }
        vec![WordPart::Computed(inputs)]
    }
}

/// Makes `first || second`, and keeps a longer chain flat.
fn join_with_or(first: ScriptStep, second: ScriptStep) -> ScriptStep {
    match first {
        ScriptStep::Or(mut steps) => {
            steps.push(second);
            ScriptStep::Or(steps)
        }
        first => ScriptStep::Or(vec![first, second]),
    }
}
