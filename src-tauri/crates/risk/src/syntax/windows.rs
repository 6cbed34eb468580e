//! Reads a PowerShell or cmd line into steps.
//!
//! It refuses nothing, so it also serves to look for danger in a line that no grammar accepts.

use super::{DEEPEST, Dialect, Piece, Redirection, Step, Text};
use crate::knowledge::lists;

pub fn parse(source: &str, dialect: Dialect) -> Step {
    Scanner::new(source, dialect).block(None)
}

pub struct Command<'a> {
    pub text: &'a str,
    /// It takes another command's output.
    pub is_piped: bool,
}

/// Each command, at any depth of PowerShell's brackets. An assignment is none.
pub fn commands(source: &str) -> Vec<Command<'_>> {
    let mut scanner = Scanner::new(source, Dialect::PowerShell);
    scanner.block(None);
    scanner.commands
}

pub(super) struct Scanner<'a> {
    pub rest: &'a str,
    pub is_cmd: bool,
    depth: usize,
    commands: Vec<Command<'a>>,
    /// Steps that a word gives rise to besides its value, such as a method that it calls.
    pub besides: Vec<Step>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, dialect: Dialect) -> Self {
        let is_cmd = dialect == Dialect::Cmd;
        Self { rest: source, is_cmd, depth: 0, commands: Vec::new(), besides: Vec::new() }
    }

    pub fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (eaten, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        eaten
    }

    /// Reads up to the closing bracket, and past it.
    pub fn block(&mut self, close: Option<&str>) -> Step {
        if self.depth > DEEPEST / 2 {
            self.rest = "";
            return Step::TooDeep;
        }
        self.depth += 1;
        let (mut statements, mut chain, mut pipeline) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            pipeline.push(self.command(!pipeline.is_empty()));
            if !self.rest.starts_with("||") && self.eat("|") {
                self.eat_while(char::is_whitespace);
                continue;
            }
            let mut stages = std::mem::take(&mut pipeline);
            let lone = if stages.len() == 1 { stages.pop() } else { None };
            chain.push(lone.unwrap_or(Step::Pipeline(stages)));
            if self.eat("&&") {
                continue;
            }
            statements.push(Step::Chain(std::mem::take(&mut chain)));
            if self.rest.is_empty() || close.is_some_and(|close| self.rest.starts_with(close)) {
                break;
            }
            if self.eat(")") || self.eat("}") {
                statements.push(Step::NotUnderstood);
            } else if !self.eat("||") {
                self.rest = self.rest.get(1..).unwrap_or_default();
            }
        }
        if close.is_some_and(|close| !self.eat(close)) {
            statements.push(Step::NotUnderstood);
        }
        self.depth -= 1;
        Step::Sequence(statements)
    }

    /// Stops at an ASCII separator or at the end.
    fn command(&mut self, is_piped: bool) -> Step {
        let outer = std::mem::take(&mut self.besides);
        let (mut words, mut redirections) = (Vec::new(), Vec::new());
        self.eat_while(|c| c == ' ' || c == '\t');
        let start = self.rest;
        let called = !self.is_cmd && !self.rest.starts_with("&&") && self.eat("&");
        while self.is_cmd && self.eat("@") {}
        loop {
            self.eat_while(|c| c == ',' || (c.is_whitespace() && c != '\n'));
            let escape = if self.is_cmd { "^" } else { "`" };
            if self.eat(&format!("{escape}\n")) || self.eat(&format!("{escape}\r\n")) {
                continue;
            }
            if !self.is_cmd && self.rest.starts_with('#') {
                self.eat_while(|c| c != '\n');
            }
            if self.rest.is_empty() || self.rest.starts_with(|c| self.ends_command(c)) {
                break;
            }
            let mut ahead = self.rest.chars();
            if ahead.next().is_some_and(|c| "123456*".contains(c)) && ahead.next() == Some('>') {
                self.rest = &self.rest[1..];
            }
            if self.eat(">&") {
                self.eat_while(|c| c.is_ascii_digit());
            } else if self.eat(">") {
                let appends = self.eat(">");
                redirections.push(Redirection::To { file: self.next_word(), appends });
            } else if self.eat("<") {
                redirections.push(Redirection::From(self.next_word()));
            } else {
                words.push(self.word());
            }
        }
        let assigns = words.get(1).is_some_and(|word| bare(word) == "=");
        if !words.is_empty() && !assigns {
            let text = start[..start.len() - self.rest.len()].trim();
            self.commands.push(Command { text, is_piped });
        }
        let step = if self.is_cmd { cmd_statement(words) } else { statement(words, called) };
        let step = match redirections.is_empty() {
            true => step,
            false => Step::Redirected(Box::new(step), redirections),
        };
        let besides = std::mem::replace(&mut self.besides, outer);
        if besides.is_empty() { step } else { Step::Sequence([besides, vec![step]].concat()) }
    }

    fn next_word(&mut self) -> Text {
        self.eat_while(|c| c == ' ');
        self.word()
    }

    pub fn ends_command(&self, letter: char) -> bool {
        "\n|&)".contains(letter) || (!self.is_cmd && ";}".contains(letter))
    }
}

fn bare(word: &Text) -> &str {
    match &word[..] {
        [Piece::Bare(text)] => text,
        _ => "",
    }
}

/// PowerShell takes a statement for a command only when it starts with a bare word.
fn statement(mut words: Vec<Text>, called: bool) -> Step {
    if called {
        return Step::run(words);
    }
    if words.get(1).is_some_and(|word| matches!(bare(word), "=" | "+=")) {
        let value = value_of(words.split_off(2));
        let value = vec![Piece::Output { step: Box::new(value), splits: false }];
        return match &words[0][..] {
            [Piece::Variable { name, .. }] => {
                let exported = name.strip_prefix("env:");
                let (name, exported) = (exported.unwrap_or(name).to_owned(), exported.is_some());
                Step::Assign { name, values: vec![value], exported }
            }
            // A key of a table, as in `@{ Name = … }`.
            [Piece::Bare(_) | Piece::Quoted(_)] => Step::Evaluate(vec![value]),
            _ => Step::Sequence(vec![Step::Evaluate(vec![value]), Step::NotUnderstood]),
        };
    }
    match words.first().and_then(|word| word.first()) {
        Some(Piece::Variable { name, .. }) if words.get(1).is_some_and(|w| bare(w) == "in") => {
            let name = name.clone();
            let step = Box::new(value_of(words.split_off(2)));
            let values = vec![vec![Piece::Output { step, splits: false }]];
            Step::Assign { name, values, exported: false }
        }
        Some(Piece::Bare(first)) => {
            let is_block =
                words.iter().flatten().any(|piece| matches!(piece, Piece::Output { .. }));
            let is_number = first.starts_with(|c: char| c.is_ascii_digit())
                && first.chars().all(|c| c.is_ascii_digit() || c == '.');
            if is_number
                || first.starts_with(['-', '!'])
                || (is_block && lists::has("keywords", first))
            {
                Step::Evaluate(words)
            } else {
                Step::run(words)
            }
        }
        _ => Step::Evaluate(words),
    }
}

/// The right side of an assignment.
fn value_of(words: Vec<Text>) -> Step {
    let assignments = words.iter().filter(|word| matches!(bare(word), "=" | "+=" | "in"));
    if assignments.count() > DEEPEST / 8 { Step::TooDeep } else { statement(words, false) }
}

/// Finds the command behind cmd's `if` and `for`.
fn cmd_statement(mut words: Vec<Text>) -> Step {
    let mut steps = Vec::new();
    loop {
        let is = |at: usize, wanted: &str| {
            words.get(at).is_some_and(|word| crate::glob::matches_one_of(wanted, bare(word)))
        };
        let start = if is(0, "if") {
            let test = (1..words.len()).find(|&at| !is(at, "not|/i")).unwrap_or(1);
            let compares = is(test + 1, "==|equ|neq|lss|leq|gtr|geq");
            test + if compares { 3 } else { 1 + usize::from(is(test, "exist|defined|errorlevel")) }
        } else if is(0, "for") {
            steps.push(Step::NotUnderstood);
            (0..words.len()).find(|&at| is(at, "do")).map_or(words.len(), |at| at + 1)
        } else if matches!(words.first().map(|word| &word[..]), Some([Piece::Output { .. }])) {
            1 + usize::from(is(1, "else"))
        } else {
            steps.push(Step::run(words));
            return Step::Sequence(steps);
        };
        if steps.len() > DEEPEST {
            return Step::TooDeep;
        }
        let rest = words.split_off(start.min(words.len()));
        steps.push(Step::Evaluate(std::mem::replace(&mut words, rest)));
        if let Some(Piece::Bare(program)) = words.first_mut().and_then(|word| word.first_mut()) {
            *program = program.trim_start_matches('@').to_owned();
        }
    }
}
