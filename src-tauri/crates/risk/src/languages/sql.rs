//! Inspects SQL of any dialect by its keywords, and the commands of database clients.

use super::sql_lexer::{SqlExtra, lex};
use super::sql_statement::SqlStatement;
use super::summary::CodeSummary;
use crate::file_operation::FileOperation;
use crate::reasons::ReasonCode;
use crate::{grants, lists};

/// Inspects a text that a database client is going to run.
pub fn inspect(text: &str) -> CodeSummary {
    let mut summary = CodeSummary::default();
    for &backslash_escapes in escape_modes(text) {
        let lexed = lex(text, backslash_escapes);
        let may_have_escaped_quote = backslash_escapes || text.contains("\\'");
        for extra in &lexed.extras {
            match extra {
                SqlExtra::UnclosedQuote if may_have_escaped_quote => {}
                SqlExtra::UnclosedQuote => summary.reasons.add(ReasonCode::NotUnderstood),
                SqlExtra::ClientCommand { text, statement } => {
                    inspect_client_command(text, &lexed.statements[*statement], &mut summary);
                }
            }
        }
        for statement in &lexed.statements {
            inspect_statement(statement, &mut summary);
        }
    }
    summary
}

/// Inspects a text that may be prose. Only statements that plainly have the shape of SQL count.
pub fn inspect_possible_sql(text: &str) -> CodeSummary {
    let mut summary = CodeSummary::default();
    for &backslash_escapes in escape_modes(text) {
        for statement in lex(text, backslash_escapes).statements {
            if statement.has_sql_shape() {
                inspect_statement(&statement, &mut summary);
            }
        }
    }
    summary
}

/// The destructive keywords of the first statement in the texts that starts with such a keyword.
pub fn find_destruction<'a>(texts: impl Iterator<Item = &'a str>) -> Option<String> {
    texts
        .flat_map(|text| lex(text, false).statements)
        .filter(|statement| matches!(statement.token(0), "DROP" | "TRUNCATE" | "DELETE" | "ALTER"))
        .find_map(|statement| statement.destructive_keywords())
}

/// Applies [`find_destruction`] to the string literals of a text, as in
/// `SELECT 'DROP TABLE ' || name`.
pub fn find_destruction_in_strings(text: &str) -> Option<String> {
    let statements = lex(text, false).statements;
    let strings = statements.iter().flat_map(SqlStatement::strings);
    find_destruction(strings.map(String::as_str).filter(|string| string.contains(' ')))
}

/// Dialects disagree on whether a backslash escapes a quote, so a text with one is read both ways.
fn escape_modes(text: &str) -> &'static [bool] {
    if text.contains('\\') { &[false, true] } else { &[false] }
}

fn inspect_statement(statement: &SqlStatement, summary: &mut CodeSummary) {
    if statement.verb().is_none() {
        return;
    }
    if statement.only_describes() {
        summary.reasons.add(ReasonCode::Queries);
        return;
    }
    if let Some(keywords) = statement.destructive_keywords() {
        summary.reasons.add_with_subject(ReasonCode::DestroysData, &keywords);
        return;
    }
    if statement.has_token_in("sql-evaluates") {
        inspect_dynamic_sql(statement, summary);
    }
    if statement.runs_shell_commands() {
        summary.commands.extend_from_slice(statement.strings());
    }
    if statement.has_token_in("sql-secrets") {
        summary.reasons.add(ReasonCode::ReadsSecrets);
    }
    summary.overwrites_rows |= statement.overwrites_rows();
    summary.reasons.add(statement.reason());
}

/// Inspects the strings of a statement that builds SQL from them and runs it.
fn inspect_dynamic_sql(statement: &SqlStatement, summary: &mut CodeSummary) {
    for string in statement.strings() {
        let statements = lex(string, false).statements;
        if let Some(keywords) = statements.iter().find_map(SqlStatement::destructive_keywords) {
            summary.reasons.add_with_subject(ReasonCode::DestroysData, &keywords);
        }
    }
}

/// Inspects a command such as psql's `\dt`. `statement` is the SQL just before the command.
fn inspect_client_command(command: &str, statement: &SqlStatement, summary: &mut CodeSummary) {
    let command = command.trim();
    let (name, argument) = command.split_once(' ').unwrap_or((command, ""));
    if lists::matches("sql-client-shells", name) {
        summary.reasons.add(ReasonCode::RunsCode);
        summary.commands.push(argument.to_owned());
    } else if name == "\\gexec" {
        summary.reasons.add(ReasonCode::ChangesData);
        inspect_dynamic_sql(statement, summary);
    } else if lists::matches("sql-client-includes", name)
        && lists::matches("destroying-scripts", argument)
    {
        summary.reasons.add_with_subject(ReasonCode::LooksDestructive, argument);
    } else if lists::matches("sql-client-destroys", name) {
        summary.reasons.add_with_subject(ReasonCode::DestroysData, name);
    } else if lists::matches("sql-client-writes", name) {
        summary.reasons.add(ReasonCode::ChangesData);
        if !argument.contains('|')
            && let Some(file) = grants::split_words(argument).pop()
        {
            summary.files.push((FileOperation::Write, file));
        }
    } else if lists::matches("sql-client-reads", name)
        && !argument.contains(['`', '|'])
        && (name != "\\g" || argument.is_empty())
    {
        summary.reasons.add(ReasonCode::Queries);
    } else {
        summary.reasons.add(ReasonCode::ChangesData);
    }
}
