//! Splits a PowerShell or cmd line into statements and words, by recursive descent.

use super::cursor::Cursor;
use super::statements::{cmd_statement, powershell_statement, unquoted_text};
use crate::paths::starts_with_drive;
use crate::syntax::ast::{Dialect, MAX_NESTING, RawWord, Redirection, ScriptStep, WordPart};

/// The source text of one command.
pub struct CommandText<'a> {
    pub text: &'a str,
    /// Whether the command reads another command's output.
    pub is_piped: bool,
}

pub fn parse(source: &str, dialect: Dialect) -> ScriptStep {
    WindowsParser::new(source, dialect).block(None)
}

/// Every command in the source, at any depth of PowerShell's brackets. Assignments are left out.
pub fn command_texts(source: &str) -> Vec<CommandText<'_>> {
    let mut parser = WindowsParser::new(source, Dialect::PowerShell);
    parser.block(None);
    parser.command_texts
}

/// Parses a word of a POSIX script as a Windows path, if its backslashes are plainly separators. A
/// request doesn't say which shell it is for. A POSIX shell would drop the backslashes, and then
/// `C:\Users` would pass for a file of the project.
pub fn parse_path(text: &str) -> Option<RawWord> {
    const PATH_STARTS: [&str; 8] =
        [".\\", "..\\", "~\\", "%", "$env:", "$HOME\\", ".git\\", ".sightline\\"];
    let has_plain_backslash = text.contains('\\') && !text.contains(['\'', '"', '`', '(', ' ']);
    let is_path =
        starts_with_drive(text) || PATH_STARTS.iter().any(|start| text.starts_with(start));
    if !has_plain_backslash || !is_path {
        return None;
    }
    let mut parser = WindowsParser::new(text, Dialect::PowerShell);
    let mut word = parser.word();
    word.push(WordPart::Unquoted(parser.cursor.rest().to_owned()));
    Some(word)
}

struct WindowsParser<'a> {
    cursor: Cursor<'a>,
    is_cmd: bool,
    depth: usize,
    command_texts: Vec<CommandText<'a>>,
    /// One `ScriptStep::NotUnderstood` for each doubtful construct in the current command's words.
    doubts: Vec<ScriptStep>,
}

impl<'a> WindowsParser<'a> {
    fn new(source: &'a str, dialect: Dialect) -> Self {
        Self {
            cursor: Cursor::new(source),
            is_cmd: dialect == Dialect::Cmd,
            depth: 0,
            command_texts: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Parses statements up to and including the closing bracket, or else to the end of the text.
    fn block(&mut self, close: Option<&str>) -> ScriptStep {
        if self.depth > MAX_NESTING / 2 {
            self.cursor = Cursor::new("");
            return ScriptStep::TooDeep;
        }
        self.depth += 1;
        let mut statements = Vec::new();
        loop {
            let mut chain = vec![self.pipeline()];
            while self.cursor.eat("&&") {
                chain.push(self.pipeline());
            }
            statements.push(ScriptStep::And(chain));
            if self.cursor.is_at_end() || close.is_some_and(|close| self.cursor.is_at(close)) {
                break;
            }
            if self.cursor.eat(")") || self.cursor.eat("}") {
                statements.push(ScriptStep::NotUnderstood);
            } else if !self.cursor.eat("||") {
                self.cursor.advance(1);
            }
        }
        if let Some(close) = close
            && !self.cursor.eat(close)
        {
            statements.push(ScriptStep::NotUnderstood);
        }
        self.depth -= 1;
        ScriptStep::Sequence(statements)
    }

    fn pipeline(&mut self) -> ScriptStep {
        let mut stages = vec![self.command(false)];
        while !self.cursor.is_at("||") && self.cursor.eat("|") {
            self.cursor.eat_while(char::is_whitespace);
            stages.push(self.command(true));
        }
        if stages.len() == 1 { stages.remove(0) } else { ScriptStep::Pipeline(stages) }
    }

    /// Parses one statement, and stops at an ASCII separator or at the end of the text.
    fn command(&mut self, is_piped: bool) -> ScriptStep {
        let outer_doubts = std::mem::take(&mut self.doubts);
        self.cursor.eat_while(|c| c == ' ' || c == '\t');
        let start = self.cursor.rest();
        let has_call_operator = !self.is_cmd && !self.cursor.is_at("&&") && self.cursor.eat("&");
        if self.is_cmd {
            self.cursor.eat_while(|c| c == '@');
        }
        let (words, redirections) = self.words_and_redirections();
        let is_assignment = words.get(1).is_some_and(|word| unquoted_text(word) == "=");
        if !words.is_empty() && !is_assignment {
            let text = start[..start.len() - self.cursor.rest().len()].trim();
            self.command_texts.push(CommandText { text, is_piped });
        }
        let mut step = if self.is_cmd {
            cmd_statement(words)
        } else if has_call_operator {
            ScriptStep::command(words)
        } else {
            powershell_statement(words)
        };
        if !redirections.is_empty() {
            step = ScriptStep::Redirected(Box::new(step), redirections);
        }
        let mut steps = std::mem::replace(&mut self.doubts, outer_doubts);
        if steps.is_empty() {
            return step;
        }
        steps.push(step);
        ScriptStep::Sequence(steps)
    }

    fn words_and_redirections(&mut self) -> (Vec<RawWord>, Vec<Redirection>) {
        let continuations = if self.is_cmd { ["^\n", "^\r\n"] } else { ["`\n", "`\r\n"] };
        let mut words = Vec::new();
        let mut redirections = Vec::new();
        loop {
            self.cursor.eat_while(|c| c == ',' || (c.is_whitespace() && c != '\n'));
            if self.cursor.eat(continuations[0]) || self.cursor.eat(continuations[1]) {
                continue;
            }
            if !self.is_cmd && self.cursor.is_at("#") {
                self.cursor.eat_while(|c| c != '\n');
            }
            if self.cursor.peek().is_none_or(|c| self.ends_command(c)) {
                return (words, redirections);
            }
            // The number of a stream, as in `2>`, makes no difference to the rating.
            if let [b'1'..=b'6' | b'*', b'>', ..] = self.cursor.rest().as_bytes() {
                self.cursor.advance(1);
            }
            if self.cursor.eat(">&") {
                self.cursor.eat_while(|c| c.is_ascii_digit());
            } else if self.cursor.eat(">") {
                let appends = self.cursor.eat(">");
                redirections.push(Redirection::Output { file: self.word_after_spaces(), appends });
            } else if self.cursor.eat("<") {
                redirections.push(Redirection::Input(self.word_after_spaces()));
            } else {
                words.push(self.word());
            }
        }
    }

    fn ends_command(&self, character: char) -> bool {
        "\n|&)".contains(character) || (!self.is_cmd && ";}".contains(character))
    }

    fn word_after_spaces(&mut self) -> RawWord {
        self.cursor.eat_while(|c| c == ' ');
        self.word()
    }

    /// Parses one word. This consumes at least one character, unless the cursor is at a space, a
    /// separator or a redirection.
    fn word(&mut self) -> RawWord {
        let mut word = RawWord::new();
        while let Some(next) = self.cursor.peek() {
            if next.is_whitespace() || self.ends_command(next) || "<>,".contains(next) {
                break;
            }
            let follows_value = !matches!(word.last(), None | Some(WordPart::Unquoted(_)));
            if self.cursor.eat("\"") {
                self.push_double_quoted(&mut word);
            } else if let Some(part) = self.interpolation() {
                word.push(part);
            } else if self.is_cmd && next != '(' {
                self.cursor.eat("^");
                self.push_char(&mut word, WordPart::Unquoted);
            } else if self.cursor.eat("'") {
                word.push(WordPart::Quoted(self.cursor.eat_while(|c| c != '\'').to_owned()));
                self.expect("'");
            } else if word.is_empty()
                && let Some(part) = self.here_string()
            {
                word.push(part);
            } else if ["(", "{", "@(", "@{"].iter().any(|open| self.cursor.is_at(open)) {
                // In `if(…)` and `%{…}`, the bracket starts a new word without a space.
                if !word.is_empty() && !follows_value {
                    break;
                }
                self.cursor.eat("@");
                let close = if self.cursor.eat_char() == Some('{') { "}" } else { ")" };
                word.push(WordPart::substitution(self.block(Some(close))));
            } else if word.is_empty()
                && let Some(part) = self.type_literal()
            {
                word.push(part);
            } else if follows_value && let Some(name) = self.member_name() {
                word = vec![self.member_access(word, name)];
            } else if next == '=' && self.is_assignment_target(&word) {
                break;
            } else if word.is_empty() && !self.cursor.is_at("==") && self.cursor.eat("=") {
                return vec![WordPart::Unquoted("=".to_owned())];
            } else {
                if self.cursor.eat("`") {
                    // To a POSIX shell, a backtick starts a command.
                    self.doubts.push(ScriptStep::NotUnderstood);
                }
                self.push_char(&mut word, WordPart::Unquoted);
            }
        }
        word
    }

    /// Whether the `=` at the cursor assigns to the word, instead of being a part of it.
    fn is_assignment_target(&self, word: &RawWord) -> bool {
        match &word[..] {
            [WordPart::Variable { .. }] => true,
            [WordPart::Unquoted(key)] => {
                key.chars().all(is_name_char)
                    && self.cursor.rest()[1..].starts_with(['{', '\'', '"'])
            }
            _ => false,
        }
    }

    /// Moves one character into the word. It extends the last part if that is of the same kind.
    fn push_char(&mut self, word: &mut RawWord, make_part: fn(String) -> WordPart) {
        let Some(character) = self.cursor.eat_char() else { return };
        match (word.last_mut(), make_part(character.to_string())) {
            (Some(WordPart::Unquoted(last)), WordPart::Unquoted(_))
            | (Some(WordPart::Quoted(last)), WordPart::Quoted(_)) => last.push(character),
            (_, part) => word.push(part),
        }
    }

    /// Consumes a closing delimiter, or records that it is missing.
    fn expect(&mut self, delimiter: &str) {
        if !self.cursor.eat(delimiter) {
            self.doubts.push(ScriptStep::NotUnderstood);
        }
    }

    /// Parses the rest of a string whose opening `"` has been consumed.
    fn push_double_quoted(&mut self, word: &mut RawWord) {
        word.push(WordPart::Quoted(String::new()));
        while !self.cursor.is_at_end() && !self.cursor.is_at("\"") {
            if let Some(part) = self.interpolation() {
                word.push(part);
            } else if !self.is_cmd && self.cursor.eat("`n") {
                word.push(WordPart::Quoted("\n".to_owned()));
            } else {
                let is_escaped = !self.is_cmd && self.cursor.eat("`");
                if is_escaped && !self.cursor.rest().starts_with(['t', 'r', '"', '$']) {
                    self.doubts.push(ScriptStep::NotUnderstood);
                }
                self.push_char(word, WordPart::Quoted);
            }
        }
        self.expect("\"");
    }

    /// Parses `@'…'@` or `@"…"@`.
    fn here_string(&mut self) -> Option<WordPart> {
        let body = if self.cursor.eat("@'") {
            self.cursor.eat_through("\n'@")
        } else if self.cursor.eat("@\"") {
            let body = self.cursor.eat_through("\n\"@");
            if body.contains('$') {
                self.doubts.push(ScriptStep::NotUnderstood);
            }
            body
        } else {
            return None;
        };
        Some(WordPart::Quoted(body.to_owned()))
    }

    /// Parses `$name`, `$env:NAME`, `$(…)` or `%NAME%`.
    fn interpolation(&mut self) -> Option<WordPart> {
        if self.cursor.is_at("%") {
            self.percent_variable()
        } else if self.is_cmd {
            None
        } else if self.cursor.eat("$(") {
            Some(WordPart::substitution(self.block(Some(")"))))
        } else if self.cursor.eat("${") {
            let name = self.cursor.eat_while(|c| c != '}');
            self.expect("}");
            Some(variable(name))
        } else if self.cursor.rest().strip_prefix('$')?.starts_with(is_name_char) {
            self.cursor.advance(1);
            Some(variable(self.cursor.eat_while(|c| is_name_char(c) || c == ':')))
        } else {
            None
        }
    }

    /// Parses `%NAME%`, or the `%` of a variable of cmd's `for` loop.
    fn percent_variable(&mut self) -> Option<WordPart> {
        let mut ahead = Cursor::new(self.cursor.rest().strip_prefix('%')?);
        let name = ahead.eat_while(is_name_char);
        let is_closed = ahead.eat("%");
        // In `--format=%h%n`, nothing is a variable.
        if is_closed && name.len() > 2 && (self.is_cmd || name == name.to_uppercase()) {
            self.cursor = ahead;
            return Some(variable(&format!("env:{name}")));
        }
        if self.is_cmd && name.len() == 1 && !is_closed {
            self.cursor.advance(1);
            return Some(WordPart::Computed(Vec::new()));
        }
        None
    }

    /// Parses a type, such as the `[IO.File]` of `[IO.File]::Delete`.
    fn type_literal(&mut self) -> Option<WordPart> {
        let mut ahead = Cursor::new(self.cursor.rest().strip_prefix('[')?);
        let name = ahead.eat_while(|c| is_name_char(c) || c == '.');
        if name.len() < 3 || !ahead.eat("]") {
            return None;
        }
        self.cursor = ahead;
        Some(WordPart::Computed(vec![WordPart::Quoted(name.to_owned())]))
    }

    /// Parses `.name` or `::name`.
    fn member_name(&mut self) -> Option<&'a str> {
        let rest = self.cursor.rest();
        let after = rest.strip_prefix('.').or(rest.strip_prefix("::"))?;
        if !after.starts_with(is_name_char) {
            return None;
        }
        self.cursor = Cursor::new(after);
        Some(self.cursor.eat_while(is_name_char))
    }

    /// The value of a property or a method of `object`. A method is rated as the program `::name`.
    fn member_access(&mut self, object: RawWord, name: &str) -> WordPart {
        // The inputs stay flat, or else a long run of members would nest as deep as it is long.
        let mut inputs = RawWord::new();
        for part in object {
            match part {
                WordPart::Computed(inner) if inputs.is_empty() => inputs = inner,
                WordPart::Computed(inner) => inputs.extend(inner),
                part => inputs.push(part),
            }
        }
        if self.cursor.eat("(") {
            let program = vec![WordPart::Unquoted(format!("::{name}"))];
            let arguments = vec![WordPart::substitution(self.block(Some(")")))];
            inputs.push(WordPart::substitution(ScriptStep::command(vec![program, arguments])));
        }
        WordPart::Computed(inputs)
    }
}

fn is_name_char(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A reference to a variable. PowerShell's own variables ignore letter case, so their names are
/// lowered. The name of an environment variable keeps its case.
fn variable(name: &str) -> WordPart {
    let name = match name.split_once(':') {
        Some((scope, name)) if scope.eq_ignore_ascii_case("env") => format!("env:{name}"),
        _ => name.to_lowercase(),
    };
    WordPart::Variable { name, splits: false }
}
