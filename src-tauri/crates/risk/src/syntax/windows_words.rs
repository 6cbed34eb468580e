//! Reads one word of a PowerShell or cmd line.

use super::windows::Scanner;
use super::{Dialect, Piece, Step, Text};

pub fn lone_word(source: &str) -> Text {
    let mut scanner = Scanner::new(source, Dialect::PowerShell);
    let mut text = scanner.word();
    text.push(Piece::Bare(scanner.rest.to_owned()));
    text
}

fn is_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Scanner<'_> {
    /// Uses at least one character, unless it stands at a space, a separator or a redirection.
    pub fn word(&mut self) -> Text {
        let mut text = Text::new();
        while let Some(letter) = self.rest.chars().next() {
            if letter.is_whitespace() || self.ends_command(letter) || "<>,".contains(letter) {
                break;
            }
            let after_value = !matches!(text.last(), None | Some(Piece::Bare(_)));
            if self.eat("\"") {
                self.string(&mut text);
            } else if let Some(piece) = self.interpolation() {
                text.push(piece);
            } else if self.is_cmd && letter != '(' {
                self.eat("^");
                self.letter(&mut text, Piece::Bare);
            } else if self.eat("'") {
                text.push(Piece::Quoted(self.eat_while(|c| c != '\'').to_owned()));
                self.close("'");
            } else if text.is_empty() && self.here_string(&mut text) {
            } else if "({".contains(letter)
                || self.rest.starts_with("@(")
                || self.rest.starts_with("@{")
            {
                // `if(…)` and `%{…}` need no space.
                if !text.is_empty() && !after_value {
                    break;
                }
                self.eat("@");
                let close = if self.eat("{") { "}" } else { ")" };
                if close == ")" {
                    self.eat("(");
                }
                let step = Box::new(self.block(Some(close)));
                text.push(Piece::Output { step, splits: false });
            } else if (text.is_empty() && self.kind(&mut text))
                || (after_value && self.member(&mut text))
            {
            } else if letter == '=' && !text.is_empty() && self.is_assignment(&text) {
                break;
            } else if text.is_empty() && !self.rest.starts_with("==") && self.eat("=") {
                return vec![Piece::Bare("=".to_owned())];
            } else {
                if self.eat("`") {
                    // To a POSIX shell this starts a command.
                    self.besides.push(Step::NotUnderstood);
                }
                self.letter(&mut text, Piece::Bare);
            }
        }
        text
    }

    fn is_assignment(&self, text: &Text) -> bool {
        match &text[..] {
            [Piece::Variable { .. }] => true,
            [Piece::Bare(key)] => {
                key.chars().all(is_name) && self.rest[1..].starts_with(['{', '\'', '"'])
            }
            _ => false,
        }
    }

    fn letter(&mut self, text: &mut Text, piece: fn(String) -> Piece) {
        let mut letters = self.rest.chars();
        let Some(letter) = letters.next() else { return };
        self.rest = letters.as_str();
        match (text.last_mut(), piece(letter.to_string())) {
            (Some(Piece::Bare(last)), Piece::Bare(_))
            | (Some(Piece::Quoted(last)), Piece::Quoted(_)) => last.push(letter),
            (_, piece) => text.push(piece),
        }
    }

    fn close(&mut self, quote: &str) {
        if !self.eat(quote) {
            self.besides.push(Step::NotUnderstood);
        }
    }

    fn string(&mut self, text: &mut Text) {
        text.push(Piece::Quoted(String::new()));
        while !self.rest.is_empty() && !self.rest.starts_with('"') {
            if let Some(piece) = self.interpolation() {
                text.push(piece);
            } else if !self.is_cmd && self.eat("`n") {
                text.push(Piece::Quoted("\n".to_owned()));
            } else {
                if !self.is_cmd && self.eat("`") && !self.rest.starts_with(['t', 'r', '"', '$']) {
                    self.besides.push(Step::NotUnderstood);
                }
                self.letter(text, Piece::Quoted);
            }
        }
        self.close("\"");
    }

    fn here_string(&mut self, text: &mut Text) -> bool {
        let Some(close) = [("@'", "\n'@"), ("@\"", "\n\"@")]
            .iter()
            .find_map(|(open, close)| self.eat(open).then_some(*close))
        else {
            return false;
        };
        let (body, rest) = self.rest.split_once(close).unwrap_or((self.rest, ""));
        if close.contains('"') && body.contains('$') {
            self.besides.push(Step::NotUnderstood);
        }
        text.push(Piece::Quoted(body.to_owned()));
        self.rest = rest;
        true
    }

    /// `$name`, `$env:NAME`, `$(…)` or `%NAME%`.
    fn interpolation(&mut self) -> Option<Piece> {
        let variable = |name: &str| {
            let name = match name.split_once(':') {
                Some((scope, name)) if scope.eq_ignore_ascii_case("env") => format!("env:{name}"),
                _ => name.to_lowercase(),
            };
            Some(Piece::Variable { name, splits: false })
        };
        if let Some(after) = self.rest.strip_prefix('%') {
            let (name, rest) = after.split_at(after.find(|c| !is_name(c)).unwrap_or(after.len()));
            // In `--format=%h%n` nothing is a variable.
            if name.len() > 2
                && rest.starts_with('%')
                && (self.is_cmd || name == name.to_uppercase())
            {
                self.rest = &rest[1..];
                return variable(&format!("env:{name}"));
            }
            let is_loop_variable = self.is_cmd && name.len() == 1 && !rest.starts_with('%');
            return (is_loop_variable && self.eat("%")).then(|| Piece::Computed(Vec::new()));
        }
        if self.is_cmd {
            None
        } else if self.eat("$(") {
            Some(Piece::Output { step: Box::new(self.block(Some(")"))), splits: false })
        } else if self.eat("${") {
            let name = self.eat_while(|c| c != '}');
            self.close("}");
            variable(name)
        } else if self.rest.strip_prefix('$').is_some_and(|rest| rest.starts_with(is_name)) {
            self.eat("$");
            variable(self.eat_while(|c| is_name(c) || c == ':'))
        } else {
            None
        }
    }

    /// A type, as in `[IO.File]::Delete`.
    fn kind(&mut self, text: &mut Text) -> bool {
        let Some(after) = self.rest.strip_prefix('[') else { return false };
        let (name, rest) = after.split_at(after.find(|c| !is_name(c) && c != '.').unwrap_or(0));
        if name.len() < 3 || !rest.starts_with(']') {
            return false;
        }
        self.rest = &rest[1..];
        text.push(Piece::Computed(vec![Piece::Quoted(name.to_owned())]));
        true
    }

    /// A property or a method. A method is rated as the program `::name`.
    fn member(&mut self, text: &mut Text) -> bool {
        let after = self.rest.strip_prefix('.').or(self.rest.strip_prefix("::"));
        let Some(after) = after.filter(|after| after.starts_with(is_name)) else { return false };
        self.rest = after;
        let name = self.eat_while(is_name);
        // Kept flat, or a long run of members would nest as deep as it is long.
        let mut inputs = Text::new();
        for piece in std::mem::take(text) {
            match piece {
                Piece::Computed(inner) if inputs.is_empty() => inputs = inner,
                Piece::Computed(inner) => inputs.extend(inner),
                piece => inputs.push(piece),
            }
        }
        if self.eat("(") {
            let arguments = Piece::Output { step: Box::new(self.block(Some(")"))), splits: false };
            let call = Step::run(vec![vec![Piece::Bare(format!("::{name}"))], vec![arguments]]);
            inputs.push(Piece::Output { step: Box::new(call), splits: false });
        }
        text.push(Piece::Computed(inputs));
        true
    }
}
