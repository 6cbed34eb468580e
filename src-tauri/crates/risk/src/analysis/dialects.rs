//! Guesses from a script's text which shell it is meant for.

use crate::lists;
use crate::programs::arguments::OptionStyle;
use crate::programs::registry;
use crate::syntax::ast::Dialect;
use crate::syntax::windows::{self, CommandText};
use crate::word::Word;

/// The Windows shell that the text shows signs of, if any.
pub fn detect_windows_dialect(text: &str) -> Option<Dialect> {
    let text = strip_heredoc_bodies(text);
    let step = windows::parse(&text, Dialect::PowerShell);
    let styles: Vec<_> = step
        .program_names()
        .into_iter()
        .map(|name| Word::literal(name).program_name())
        .filter(|name| !lists::matches("in-every-shell", name))
        .filter_map(|name| Some(registry::find(&name, Dialect::Posix)?.syntax().style))
        .collect();
    let lower_text = text.trim_start().to_lowercase();
    // These lists spell a space as `_`.
    let starts_with_one_of = |list| {
        lists::get(list).iter().any(|start| lower_text.starts_with(&start.replace('_', " ")))
    };
    if styles.contains(&OptionStyle::PowerShell) || starts_with_one_of("powershell-openings") {
        Some(Dialect::PowerShell)
    } else if styles.contains(&OptionStyle::Slashes)
        || has_cmd_variable(&text)
        || starts_with_one_of("cmd-openings")
    {
        Some(Dialect::Cmd)
    } else {
        None
    }
}

/// Whether the text has a name in capitals between two `%`.
fn has_cmd_variable(text: &str) -> bool {
    let is_variable =
        |name: &&str| name.len() > 3 && name.bytes().all(|b| b.is_ascii_uppercase() || b == b'_');
    let pieces: Vec<_> = text.split('%').collect();
    pieces.len() > 2 && pieces[1..pieces.len() - 1].iter().any(is_variable)
}

/// Whether a command in a line of this Windows dialect could as well stand in a POSIX script.
pub fn is_posix_command(command: &CommandText<'_>, dialect: Dialect) -> bool {
    let first_word = command.text.split(|c: char| c.is_whitespace() || "({".contains(c)).next();
    let name = Word::literal(first_word.unwrap_or_default()).program_name();
    let is_known_in = |dialect| registry::find(&name, dialect).is_some();
    command.text.starts_with(|c: char| c.is_alphabetic() || "./\\~_".contains(c))
        && !lists::matches_any(&["keywords", "in-every-shell"], &name)
        && (is_known_in(Dialect::Posix) || !is_known_in(dialect))
        && !(command.is_piped && lists::matches("powershell-filters", &name))
        && detect_windows_dialect(command.text).is_none()
}

/// The script without the bodies of its here-documents, which are no commands.
pub fn strip_heredoc_bodies(source: &str) -> String {
    let mut kept = Vec::new();
    let mut open_delimiter = None;
    for line in source.lines() {
        match open_delimiter {
            Some(delimiter) if line.trim() == delimiter => open_delimiter = None,
            Some(_) => {}
            None => {
                open_delimiter = heredoc_delimiter(line);
                kept.push(line);
            }
        }
    }
    kept.join("\n")
}

/// The word that ends the here-document which this line opens.
fn heredoc_delimiter(line: &str) -> Option<&str> {
    let (_, after) = line.split_once("<<")?;
    let after = after.trim_start_matches(['-', ' ', '\'', '"']);
    let delimiter = after.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    delimiter.starts_with(char::is_alphabetic).then_some(delimiter)
}
