//! Rates SQL of any dialect by its keywords, leaving out strings and comments.

use super::Reading;
use crate::grants;
use crate::knowledge::effect::Verb;
use crate::knowledge::lists;
use crate::reasons::Why;

#[derive(Default)]
struct Statement {
    /// Names and keywords in upper case, and single marks. A string is `'` and a quoted name `"`.
    tokens: Vec<String>,
    strings: Vec<String>,
}

/// Without `certain`, the text may be prose, and only the plain shapes of SQL count.
pub fn read(text: &str, certain: bool) -> Reading {
    let mut reading = Reading::default();
    // Dialects disagree on whether a backslash escapes a quote, so both readings count.
    for backslashes in [false, true].into_iter().take(1 + usize::from(text.contains('\\'))) {
        for statement in statements(text, backslashes, certain, &mut reading) {
            if certain || statement.has_sql_shape() {
                statement.rate(&mut reading);
            }
        }
    }
    reading
}

/// The words that destroy, if one of the texts opens a statement that does.
pub fn destruction<'a>(texts: impl Iterator<Item = &'a str>) -> Option<String> {
    texts
        .flat_map(|text| statements(text, false, false, &mut Reading::default()))
        .filter(|statement| matches!(statement.at(0), "DROP" | "TRUNCATE" | "DELETE" | "ALTER"))
        .find_map(|statement| statement.destroys())
}

/// As [`destruction`], for the strings in a text: `SELECT 'DROP TABLE ' || name`.
pub fn quoted_destruction(text: &str) -> Option<String> {
    let all = statements(text, false, false, &mut Reading::default());
    let strings = all.iter().flat_map(|statement| &statement.strings);
    destruction(strings.map(String::as_str).filter(|text| text.contains(' ')))
}

fn statements(
    text: &str,
    backslashes: bool,
    certain: bool,
    reading: &mut Reading,
) -> Vec<Statement> {
    let (mut all, mut current) = (Vec::new(), Statement::default());
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let line = || rest.find('\n').unwrap_or(rest.len());
        let mut used = first.len_utf8();
        match first {
            '-' if rest.starts_with("--")
                && !rest[2..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                used = line()
            }
            // MySQL runs what stands in `/*! … */`.
            '/' if rest.starts_with("/*!") => used = 3,
            '/' if rest.starts_with("/*") => used = rest.find("*/").map_or(rest.len(), |at| at + 2),
            '\'' | '"' | '`' => {
                let mut escaped = false;
                let end = rest[1..].find(|c| {
                    let ends = c == first && !escaped;
                    escaped = backslashes && c == '\\' && !escaped;
                    ends
                });
                if end.is_none() && certain && !backslashes && !text.contains("\\'") {
                    reading.note(Why::NotUnderstood, "");
                }
                used = end.map_or(1, |end| end + 2);
                current.strings.extend(end.map(|end| rest[1..=end].to_owned()));
                current.tokens.push(if first == '\'' { "'" } else { "\"" }.to_owned());
            }
            '\\' | '.' if first == '\\' || current.tokens.is_empty() => {
                let end = rest[1..].find(['\n', ';', '\\']).map_or(rest.len(), |at| at + 1);
                used = if rest.starts_with("\\!") { line() } else { end };
                if certain {
                    client_command(&rest[..used], &current, reading);
                }
                all.push(std::mem::take(&mut current));
            }
            ';' => all.push(std::mem::take(&mut current)),
            _ if first.is_alphanumeric() || first == '_' => {
                used = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                current.tokens.push(rest[..used].to_uppercase());
            }
            _ => current.tokens.push(first.to_string()),
        }
        rest = rest[used..].trim_start();
    }
    all.push(current);
    all
}

/// A command to the client itself, such as psql's `\dt` or SQLite's `.tables`.
fn client_command(command: &str, before: &Statement, reading: &mut Reading) {
    let (name, rest) = command.trim().split_once(' ').unwrap_or((command.trim(), ""));
    if lists::has("sql-client-shells", name) {
        reading.note(Why::RunsCode, "");
        reading.commands.push(rest.to_owned());
    } else if name == "\\gexec" {
        reading.note(Why::ChangesData, "");
        before.rate_strings(reading);
    } else if lists::has("sql-client-includes", name) && lists::has("destroying-scripts", rest) {
        reading.note(Why::LooksDestructive, rest);
    } else if lists::has("sql-client-destroys", name) {
        reading.note(Why::DestroysData, name);
    } else if lists::has("sql-client-writes", name) {
        reading.note(Why::ChangesData, "");
        let file = grants::split(rest).pop().filter(|_| !rest.contains('|'));
        reading.files.extend(file.map(|file| (Verb::Write, file)));
    } else if lists::has("sql-client-reads", name)
        && !rest.contains(['`', '|'])
        && (name != "\\g" || rest.is_empty())
    {
        reading.note(Why::Queries, "");
    } else {
        reading.note(Why::ChangesData, "");
    }
}

impl Statement {
    fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", String::as_str)
    }

    fn has(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token == word)
    }

    fn has_sql_shape(&self) -> bool {
        match (self.at(0), self.at(1)) {
            ("CREATE", "OR") => self.at(2) == "REPLACE",
            ("DROP" | "ALTER" | "CREATE", object) => lists::has("sql-objects", object),
            ("DELETE", "FROM") | ("INSERT" | "MERGE" | "REPLACE", "INTO") => true,
            ("TRUNCATE", object) => {
                object == "TABLE"
                    || self.tokens.len() == 2
                    || self.has("CASCADE")
                    || self.at(2) == "."
            }
            ("UPDATE", _) => self.has("SET") && self.has("="),
            ("WITH", _) => self.has("AS") && self.has("("),
            ("GRANT" | "REVOKE", _) => self.has("ON"),
            ("INSERT", "OVERWRITE") | ("DO", "$") | ("EXPLAIN", "ANALYZE") => true,
            _ => false,
        }
    }

    fn rate(&self, reading: &mut Reading) {
        let Some(first) = self.tokens.iter().find(|token| *token != "(") else { return };
        let only_plans = first == "EXPLAIN" && !self.has("ANALYZE") && !self.has("ANALYSE");
        if only_plans || (first == "SHOW" && !self.tokens.iter().skip(2).any(|t| t == "DROP")) {
            return reading.note(Why::Queries, "");
        }
        if let Some(words) = self.destroys() {
            return reading.note(Why::DestroysData, &words);
        }
        if self.tokens.iter().any(|token| lists::has("sql-evaluates", token)) {
            self.rate_strings(reading);
        }
        if self.has("PROGRAM") || self.has("XP_CMDSHELL") || first == "SYSTEM" {
            reading.commands.extend(self.strings.iter().cloned());
        }
        if self.tokens.iter().any(|token| lists::has("sql-secrets", token)) {
            reading.note(Why::ReadsSecrets, "");
        }
        let calls = self.tokens.windows(2).filter(|pair| pair[1] == "(").map(|pair| &pair[0]);
        let mut calls = calls
            .filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '"'));
        let changes = (0..self.tokens.len())
            .any(|at| lists::has("sql-changes", self.at(at)) && self.at(at + 1) != "(");
        reading.overwrites_rows |= (self.has("UPDATE") && self.has("SET") && first != "CREATE")
            || self.tokens.windows(2).any(|pair| pair[0] == "REPLACE" && pair[1] == "INTO");
        let why = match first.as_str() {
            "REVOKE" => Why::ChangesAccess,
            "SHUTDOWN" => Why::DisruptsSystem,
            "PRAGMA" if self.has("=") || !lists::has("sql-pragmas", self.at(1)) => Why::ChangesData,
            "PRAGMA" => Why::Queries,
            "EXEC" | "EXECUTE"
                if !changes
                    && self.tokens.len() <= 3
                    && lists::has("sql-reading-procedures", self.at(1)) =>
            {
                Why::Queries
            }
            "SOURCE" | "@" if self.tokens.iter().any(|it| lists::has("destroying-scripts", it)) => {
                Why::LooksDestructive
            }
            "SET" if !self.has("GLOBAL") && !self.has("PERSIST") && !self.has("PASSWORD") => {
                Why::Queries
            }
            _ if changes || !lists::has("sql-reads", first) => Why::ChangesData,
            // A function can do anything that a statement can.
            _ if calls.clone().any(|name| lists::has("sql-changing-functions", name)) => {
                Why::ChangesData
            }
            _ if calls.any(|name| !lists::has("sql-functions", name)) => Why::RunsCode,
            _ => Why::Queries,
        };
        reading.note(why, "");
    }

    /// SQL that is put together from strings and then run.
    fn rate_strings(&self, reading: &mut Reading) {
        for text in &self.strings {
            let inner = statements(text, false, false, &mut Reading::default());
            if let Some(words) = inner.iter().find_map(Self::destroys) {
                reading.note(Why::DestroysData, &words);
            }
        }
    }

    fn destroys(&self) -> Option<String> {
        if matches!(self.at(0), "GRANT" | "REVOKE") {
            return None;
        }
        let (filtered, merges) = (self.is_filtered(), self.has("MERGE") || self.has("INSERT"));
        let sets = self.has("SET");
        (0..self.tokens.len()).find_map(|at| {
            let before = at.checked_sub(1).map_or("", |before| self.at(before));
            let (word, next) = (self.at(at), self.at(at + 1));
            let is_event = matches!(
                before,
                "ON" | "OR" | "BEFORE" | "AFTER" | "FOR" | "OF" | "." | "AS" | ","
            ) && next != "FROM"
                && !word.ends_with("_ALLOW_DATA_LOSS")
                && !matches!(word, "DROP" | "REPLACE");
            let destroys = match word {
                _ if is_event => false,
                "DROP" => !matches!(next, "NOT" | "DEFAULT" | "FROM" | "," | "=") && before != ".",
                "DELETE" | "TRUNCATE" => next != "(",
                "UPDATE" => sets && !filtered && !merges,
                "REPLACE" => before == "OR" && matches!(next, "TABLE" | "DATABASE" | "SCHEMA"),
                "OVERWRITE" => matches!(before, "INSERT" | "DATA"),
                "CLEAR" => self.at(0) == "ALTER" && matches!(next, "COLUMN" | "INDEX"),
                "DISCARD" => next == "TABLESPACE",
                _ if word.ends_with("_ALLOW_DATA_LOSS") => true,
                "RESET" | "PURGE" | "RESTORE" | "REMOVE" | "FLASHBACK" => {
                    at == 0 && lists::has("sql-wiped", next)
                }
                _ => {
                    (next == "(" || matches!(before, "CALL" | "EXEC"))
                        && lists::has("sql-destroying-functions", word)
                }
            };
            destroys.then(|| {
                if lists::has("sql-objects", next) || next == "FROM" {
                    format!("{word} {next}")
                } else {
                    word.to_owned()
                }
            })
        })
    }

    /// It has a `WHERE` that may leave some rows alone.
    fn is_filtered(&self) -> bool {
        let mut depth = 0;
        let depths = self.tokens.iter().map(|token| {
            depth += i32::from(token == "(") - i32::from(token == ")");
            depth
        });
        let depths: Vec<_> = depths.collect();
        let update = self.tokens.iter().position(|token| token == "UPDATE").unwrap_or(0);
        let own = |at: &usize| self.at(*at) == "WHERE" && depths[*at] == depths[update];
        let Some(at) = (update..self.tokens.len()).find(own) else { return false };
        match &self.tokens[at + 1..] {
            [only] => only != "TRUE" && only != "1",
            [left, equals, right] => !(equals == "=" && left == right),
            _ => true,
        }
    }
}
