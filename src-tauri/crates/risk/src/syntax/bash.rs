//! Turns tree-sitter's reading of a POSIX shell script into steps.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, Parser};

use super::{DEEPEST, Piece, Redirection, Step, Text};

/// The parser reports once in a hundred operations; a plain script of the greatest size that is
/// accepted needs about a third of this.
const MOST_REPORTS: usize = 6000;

pub struct Script {
    pub step: Step,
    /// The steps are then only those that could be made out.
    pub has_errors: bool,
}

pub fn parse(source: &str) -> Script {
    parse_at(source, 0)
}

pub(super) fn parse_at(source: &str, depth: usize) -> Script {
    let too_deep = Script { step: Step::TooDeep, has_errors: false };
    let mut parser = Parser::new();
    if depth > DEEPEST || parser.set_language(&tree_sitter_bash::LANGUAGE.into()).is_err() {
        return too_deep;
    }
    // The grammar's scanner hands characters to C's `isdigit`, which may crash past ASCII. None of
    // them means anything to a shell, so letters of the same length stand in.
    let mut plain: Vec<u8> =
        source.bytes().map(|byte| if matches!(byte, 1..128) { byte } else { b'x' }).collect();
    plain.push(b'\n');
    let (mut reports, mut errors) = (0, 0);
    let mut progress = |state: &tree_sitter::ParseState| {
        reports += 1;
        // Recovering from an error can cost as much as the whole text, each time.
        errors += if state.has_error() { plain.len() } else { 0 };
        if reports > MOST_REPORTS || errors > 1 << 20 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut read = |offset: usize, _| plain.get(offset..).unwrap_or_default();
    let Some(tree) = parser.parse_with_options(&mut read, None, Some(options)) else {
        return too_deep;
    };
    let root = tree.root_node();
    Script { step: Reader { source }.step(root, depth), has_errors: root.has_error() }
}

pub(super) struct Reader<'a> {
    pub source: &'a str,
}

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

impl Reader<'_> {
    pub fn between(&self, start: usize, end: usize) -> &str {
        self.source.get(start..end.min(self.source.len())).unwrap_or_default()
    }

    pub fn source_of(&self, node: Node<'_>) -> &str {
        self.between(node.start_byte(), node.end_byte())
    }

    pub fn step(&self, node: Node<'_>, depth: usize) -> Step {
        if depth > DEEPEST {
            return Step::TooDeep;
        }
        let depth = depth + 1;
        match node.kind() {
            "comment" => Step::Sequence(Vec::new()),
            "command" => self.command(node, depth),
            "list" => self.list(node, depth),
            "pipeline" => Step::Pipeline(self.steps(node, depth)),
            "redirected_statement" => {
                let body = node.child_by_field_name("body");
                let step = body.map_or(Step::run(Vec::new()), |body| self.step(body, depth));
                let rest = children(node).into_iter().filter(|child| Some(*child) != body);
                rest.fold(step, |step, child| self.redirect(step, child, depth))
            }
            "variable_assignment" => self.assignment(node, false, depth),
            "declaration_command" => self.declaration(node, depth),
            "unset_command" => {
                let names = children(node).into_iter().map(|child| self.text(child, depth));
                Step::run(names.collect())
            }
            "for_statement" => {
                let name = self.name(node, "variable");
                let mut values = self.texts(&field(node, "value"), depth);
                if values.is_empty() {
                    values.push(vec![Piece::Variable { name: "@".to_owned(), splits: true }]);
                }
                let body = field(node, "body").into_iter().map(|body| self.step(body, depth));
                let assign = Step::Assign { name, values, exported: false };
                Step::Branch(Box::new(Step::Sequence([assign].into_iter().chain(body).collect())))
            }
            "function_definition" => {
                let body = field(node, "body").into_iter().map(|body| self.step(body, depth));
                let redirections = field(node, "redirect").into_iter();
                let body = redirections.fold(Step::Sequence(body.collect()), |step, child| {
                    self.redirect(step, child, depth)
                });
                Step::Function(self.name(node, "name"), Box::new(body))
            }
            "compound_statement" if self.source_of(node).starts_with("((") => {
                Step::Evaluate(vec![self.text(node, depth)])
            }
            "program"
            | "compound_statement"
            | "do_group"
            | "negated_command"
            | "variable_assignments"
            | "ERROR" => Step::Sequence(self.steps(node, depth)),
            "subshell" => Step::Subshell(Box::new(Step::Sequence(self.steps(node, depth)))),
            "if_statement"
            | "elif_clause"
            | "else_clause"
            | "while_statement"
            | "case_statement"
            | "case_item"
            | "c_style_for_statement" => {
                Step::Branch(Box::new(Step::Sequence(self.steps(node, depth))))
            }
            "file_redirect" | "herestring_redirect" => {
                self.redirect(Step::run(Vec::new()), node, depth)
            }
            _ => Step::Evaluate(vec![self.text(node, depth)]),
        }
    }

    pub fn steps(&self, node: Node<'_>, depth: usize) -> Vec<Step> {
        let named = children(node).into_iter().filter(Node::is_named);
        let steps = named.map(|child| match self.source.as_bytes().get(child.end_byte()..) {
            // A command in the background has a shell of its own.
            Some([b'&', b' ' | b'\n', ..] | [b' ', b'&', b' ' | b'\n', ..]) => {
                Step::Subshell(Box::new(self.step(child, depth)))
            }
            _ => self.step(child, depth),
        });
        steps.collect()
    }

    /// `a && b && c` nests to the left, but a long chain is not a deep one.
    fn list(&self, mut node: Node<'_>, depth: usize) -> Step {
        let mut links = Vec::new();
        loop {
            let all = children(node);
            let Some((&first, rest)) = all.split_first() else { break };
            let redirected = node.kind() == "redirected_statement"
                && matches!(first.kind(), "list" | "redirected_statement");
            if node.kind() != "list" && !redirected {
                break;
            }
            links.push((redirected, rest.to_vec()));
            node = first;
        }
        let mut chain = vec![self.step(node, depth)];
        for (redirected, rest) in links.into_iter().rev() {
            let otherwise = rest.iter().any(|child| child.kind() == "||");
            for child in rest.into_iter().filter(Node::is_named) {
                let step = match chain.pop_if(|_| redirected || otherwise) {
                    Some(last) if redirected => self.redirect(last, child, depth),
                    Some(last) => either(last, self.step(child, depth)),
                    None => self.step(child, depth),
                };
                chain.push(step);
            }
        }
        Step::Chain(chain)
    }

    fn command(&self, node: Node<'_>, depth: usize) -> Step {
        let (mut variables, mut words, mut redirections) = (Vec::new(), Vec::new(), Vec::new());
        let mut lines = Vec::new();
        let mut end = node.start_byte();
        for child in children(node) {
            let gap = self.between(end, child.start_byte());
            end = child.end_byte();
            // The grammar reads on past a line break when the next line starts with a backslash.
            if gap.replace("\\\n", "").replace("\\\r\n", "").contains('\n')
                || self.source_of(child).starts_with('\n')
            {
                let variables = std::mem::take(&mut variables);
                lines.push(Step::Run { variables, words: std::mem::take(&mut words) });
            }
            match child.kind() {
                "comment" => {}
                "variable_assignment" => {
                    let value = self.texts(&field(child, "value"), depth).concat();
                    variables.push((self.name(child, "name"), value));
                }
                "file_redirect" | "herestring_redirect" => redirections.push(child),
                "subshell" => lines.push(self.step(child, depth)),
                _ => match words.last_mut().filter(|_| gap.replace("\\\n", "").is_empty()) {
                    Some(last) => Text::extend(last, self.text(child, depth)),
                    None => words.push(self.text(child, depth)),
                },
            }
        }
        let run = Step::Run { variables, words };
        let run = redirections.into_iter().fold(run, |run, child| self.redirect(run, child, depth));
        if lines.is_empty() {
            run
        } else {
            Step::Sequence(lines.into_iter().chain([run]).collect())
        }
    }

    fn name(&self, node: Node<'_>, name: &str) -> String {
        field(node, name).into_iter().map(|name| self.source_of(name)).collect()
    }

    fn assignment(&self, node: Node<'_>, exported: bool, depth: usize) -> Step {
        let value = match node.child_by_field_name("value") {
            Some(array) if array.kind() == "array" => {
                let items: Vec<_> = children(array).into_iter().filter(Node::is_named).collect();
                self.texts(&items, depth).join(&Piece::Quoted(" ".to_owned()))
            }
            value => self.texts(value.as_slice(), depth).concat(),
        };
        let name = self.name(node, "name");
        let appends = children(node).iter().any(|child| child.kind() == "+=");
        let before = appends.then(|| Piece::Variable { name: name.clone(), splits: false });
        let whole = before.into_iter().chain(value).map(|piece| match piece {
            Piece::Variable { name, .. } => Piece::Variable { name, splits: false },
            Piece::Output { step, .. } => Piece::Output { step, splits: false },
            piece => piece,
        });
        let assign = Step::Assign { name, values: vec![whole.collect()], exported };
        let index = field(node, "name").into_iter().filter(|name| name.kind() == "subscript");
        let index = Step::Evaluate(index.map(|name| self.text(name, depth)).collect());
        Step::Sequence(vec![index, assign])
    }

    fn declaration(&self, node: Node<'_>, depth: usize) -> Step {
        let (assignments, words): (Vec<_>, Vec<_>) =
            children(node).into_iter().partition(|child| child.kind() == "variable_assignment");
        let exported = words.iter().any(|word| matches!(self.source_of(*word), "export" | "-x"));
        let mut steps: Vec<_> =
            assignments.iter().map(|child| self.assignment(*child, exported, depth)).collect();
        if assignments.is_empty() || words.len() > 1 {
            steps.push(Step::run(self.texts(&words, depth)));
        }
        Step::Sequence(steps)
    }

    fn redirect(&self, step: Step, node: Node<'_>, depth: usize) -> Step {
        let all = children(node);
        let operator = all.iter().find(|child| !child.is_named()).map_or("", |child| child.kind());
        match node.kind() {
            "file_redirect" => {
                let mut words = self.texts(&field(node, "destination"), depth).into_iter();
                let file = words.next().filter(|file| !names_descriptor(operator, file));
                let redirection = file.map(|file| match operator {
                    "<" | "<&" => Redirection::From(file),
                    _ => Redirection::To { file, appends: operator.ends_with(">>") },
                });
                attach(step, redirection, words.collect())
            }
            "herestring_redirect" => {
                let text = self.texts(all.last_chunk::<1>().map_or(&[], |last| last), depth);
                attach(step, Some(Redirection::Feed(text.concat())), Vec::new())
            }
            "heredoc_redirect" => {
                let feed = Redirection::Feed(self.here_document(&all, depth));
                let step = attach(step, Some(feed), self.texts(&field(node, "argument"), depth));
                // The grammar puts the rest of the line inside the redirection.
                let redirections = field(node, "redirect").into_iter();
                let step = redirections.fold(step, |step, child| self.redirect(step, child, depth));
                let piped = all.iter().filter(|child| child.kind() == "pipeline");
                let step = match piped.flat_map(|rest| self.steps(*rest, depth + 1)).next() {
                    Some(rest) => Step::Pipeline(vec![step, rest]),
                    None => step,
                };
                let right = field(node, "right").into_iter();
                right.fold(step, |step, right| either(step, self.step(right, depth + 1)))
            }
            _ => either(step, self.step(node, depth)),
        }
    }
}

fn either(first: Step, second: Step) -> Step {
    match first {
        Step::Either(mut steps) => {
            steps.push(second);
            Step::Either(steps)
        }
        first => Step::Either(vec![first, second]),
    }
}

fn names_descriptor(operator: &str, file: &Text) -> bool {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    operator.ends_with('&') && matches!(&file[..], [Piece::Bare(text)] if is_number(text))
}

/// The grammar hangs a redirection on a whole chain, and takes the words after it for files. Both
/// belong to the last command.
fn attach(step: Step, redirection: Option<Redirection>, more: Vec<Text>) -> Step {
    let to_last = |mut steps: Vec<Step>, redirection, more| {
        let last = steps.pop().map(|last| attach(last, redirection, more));
        steps.extend(last);
        steps
    };
    let (mut step, mut redirections) = match step {
        Step::Chain(steps) => return Step::Chain(to_last(steps, redirection, more)),
        Step::Either(steps) => return Step::Either(to_last(steps, redirection, more)),
        Step::Pipeline(steps) => return Step::Pipeline(to_last(steps, redirection, more)),
        Step::Redirected(step, redirections) => (step, redirections),
        step => (Box::new(step), Vec::new()),
    };
    redirections.extend(redirection);
    match &mut *step {
        Step::Run { words, .. } => words.extend(more),
        _ if more.is_empty() => {}
        _ => *step = Step::Sequence(vec![*step.clone(), Step::Evaluate(more), Step::NotUnderstood]),
    }
    Step::Redirected(step, redirections)
}
