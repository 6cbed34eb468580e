//! One SQL statement as tokens, and what its keywords say that it does.

use crate::lists;
use crate::reasons::ReasonCode;

#[derive(Default)]
pub struct SqlStatement {
    /// Names and keywords in upper case, and single punctuation marks. The token of a string is
    /// `'`, and the token of a quoted name is `"`.
    tokens: Vec<String>,
    /// The contents of the strings and the quoted names.
    strings: Vec<String>,
}

impl SqlStatement {
    pub fn push_token(&mut self, token: String) {
        self.tokens.push(token);
    }

    pub fn push_string(&mut self, contents: &str) {
        self.strings.push(contents.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn strings(&self) -> &[String] {
        &self.strings
    }

    /// The token at this index, or an empty string past the end.
    pub fn token(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", String::as_str)
    }

    /// The first token that isn't a parenthesis.
    pub fn verb(&self) -> Option<&str> {
        self.tokens.iter().map(String::as_str).find(|token| *token != "(")
    }

    fn has(&self, wanted: &str) -> bool {
        self.tokens.iter().any(|token| token == wanted)
    }

    /// Whether any token matches the named list.
    pub fn has_token_in(&self, list: &str) -> bool {
        self.tokens.iter().any(|token| lists::matches(list, token))
    }

    /// Whether the statement has a shape that prose is unlikely to have.
    pub fn has_sql_shape(&self) -> bool {
        match (self.token(0), self.token(1)) {
            ("CREATE", "OR") => self.token(2) == "REPLACE",
            ("DROP" | "ALTER" | "CREATE", object) => lists::matches("sql-objects", object),
            ("DELETE", "FROM") | ("INSERT" | "MERGE" | "REPLACE", "INTO") => true,
            ("TRUNCATE", object) => {
                object == "TABLE"
                    || self.tokens.len() == 2
                    || self.has("CASCADE")
                    || self.token(2) == "."
            }
            ("UPDATE", _) => self.has("SET") && self.has("="),
            ("WITH", _) => self.has("AS") && self.has("("),
            ("GRANT" | "REVOKE", _) => self.has("ON"),
            ("INSERT", "OVERWRITE") | ("DO", "$") | ("EXPLAIN", "ANALYZE") => true,
            _ => false,
        }
    }

    /// Whether the statement only describes something, as `SHOW` and a plain `EXPLAIN` do.
    pub fn only_describes(&self) -> bool {
        match self.verb() {
            Some("EXPLAIN") => !self.has("ANALYZE") && !self.has("ANALYSE"),
            Some("SHOW") => !self.tokens.iter().skip(2).any(|token| token == "DROP"),
            _ => false,
        }
    }

    /// Whether the statement hands its strings to a shell.
    pub fn runs_shell_commands(&self) -> bool {
        self.has("PROGRAM") || self.has("XP_CMDSHELL") || self.verb() == Some("SYSTEM")
    }

    pub fn overwrites_rows(&self) -> bool {
        (self.has("UPDATE") && self.has("SET") && self.verb() != Some("CREATE"))
            || self.tokens.windows(2).any(|pair| pair[0] == "REPLACE" && pair[1] == "INTO")
    }

    /// The reason for a statement that destroys nothing.
    pub fn reason(&self) -> ReasonCode {
        let changes = (0..self.tokens.len()).any(|index| {
            lists::matches("sql-changes", self.token(index)) && self.token(index + 1) != "("
        });
        match self.verb().unwrap_or_default() {
            "REVOKE" => ReasonCode::ChangesAccess,
            "SHUTDOWN" => ReasonCode::DisruptsSystem,
            "PRAGMA" if self.has("=") || !lists::matches("sql-pragmas", self.token(1)) => {
                ReasonCode::ChangesData
            }
            "PRAGMA" => ReasonCode::Queries,
            "EXEC" | "EXECUTE"
                if !changes
                    && self.tokens.len() <= 3
                    && lists::matches("sql-reading-procedures", self.token(1)) =>
            {
                ReasonCode::Queries
            }
            "SOURCE" | "@" if self.has_token_in("destroying-scripts") => {
                ReasonCode::LooksDestructive
            }
            "SET" if !self.has("GLOBAL") && !self.has("PERSIST") && !self.has("PASSWORD") => {
                ReasonCode::Queries
            }
            verb if changes || !lists::matches("sql-reads", verb) => ReasonCode::ChangesData,
            // A function can do anything that a statement can.
            _ if self.called_functions().any(|it| lists::matches("sql-changing-functions", it)) => {
                ReasonCode::ChangesData
            }
            _ if self.called_functions().any(|it| !lists::matches("sql-functions", it)) => {
                ReasonCode::RunsCode
            }
            _ => ReasonCode::Queries,
        }
    }

    fn called_functions(&self) -> impl Iterator<Item = &str> {
        let calls = self.tokens.windows(2).filter(|pair| pair[1] == "(");
        let names = calls.map(|pair| pair[0].as_str());
        names.filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '"'))
    }

    /// The first keywords that destroy data, such as `DROP TABLE`, if the statement has any.
    pub fn destructive_keywords(&self) -> Option<String> {
        if matches!(self.token(0), "GRANT" | "REVOKE") {
            return None;
        }
        let updates_every_row =
            self.has("SET") && !self.has_row_filter() && !self.has("MERGE") && !self.has("INSERT");
        let index =
            (0..self.tokens.len()).find(|&it| self.is_destructive(it, updates_every_row))?;
        let keyword = self.token(index);
        let next = self.token(index + 1);
        if lists::matches("sql-objects", next) || next == "FROM" {
            Some(format!("{keyword} {next}"))
        } else {
            Some(keyword.to_owned())
        }
    }

    /// Whether the token at this index destroys data.
    fn is_destructive(&self, index: usize, updates_every_row: bool) -> bool {
        let previous = index.checked_sub(1).map_or("", |previous| self.token(previous));
        let keyword = self.token(index);
        let next = self.token(index + 1);
        // In `ON DELETE` or `AFTER UPDATE`, the keyword names an event, and after `.` or `AS` a
        // column.
        let is_only_a_name =
            matches!(previous, "ON" | "OR" | "BEFORE" | "AFTER" | "FOR" | "OF" | "." | "AS" | ",")
                && next != "FROM"
                && !matches!(keyword, "DROP" | "REPLACE");
        match keyword {
            _ if keyword.ends_with("_ALLOW_DATA_LOSS") => true,
            _ if is_only_a_name => false,
            "DROP" => !matches!(next, "NOT" | "DEFAULT" | "FROM" | "," | "=") && previous != ".",
            "DELETE" | "TRUNCATE" => next != "(",
            "UPDATE" => updates_every_row,
            "REPLACE" => previous == "OR" && matches!(next, "TABLE" | "DATABASE" | "SCHEMA"),
            "OVERWRITE" => matches!(previous, "INSERT" | "DATA"),
            "CLEAR" => self.token(0) == "ALTER" && matches!(next, "COLUMN" | "INDEX"),
            "DISCARD" => next == "TABLESPACE",
            "RESET" | "PURGE" | "RESTORE" | "REMOVE" | "FLASHBACK" => {
                index == 0 && lists::matches("sql-wiped", next)
            }
            _ => {
                (next == "(" || matches!(previous, "CALL" | "EXEC"))
                    && lists::matches("sql-destroying-functions", keyword)
            }
        }
    }

    /// Whether the statement's `UPDATE` has a `WHERE` of its own that may leave some rows alone.
    fn has_row_filter(&self) -> bool {
        let update = self.tokens.iter().position(|token| token == "UPDATE").unwrap_or(0);
        let mut depths = Vec::new();
        let mut depth = 0;
        for token in &self.tokens {
            depth += i32::from(token == "(") - i32::from(token == ")");
            depths.push(depth);
        }
        let is_own_where =
            |index: &usize| self.token(*index) == "WHERE" && depths[*index] == depths[update];
        let Some(index) = (update..self.tokens.len()).find(is_own_where) else { return false };
        match &self.tokens[index + 1..] {
            [only] => only != "TRUE" && only != "1",
            [left, operator, right] => !(operator == "=" && left == right),
            _ => true,
        }
    }
}
