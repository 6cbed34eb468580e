//! Makes any text safe to put into a Markdown export.

/// Replaces control characters. An export may be printed to a terminal, which would obey them.
pub(super) fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !"\n\t".contains(c), "\u{fffd}")
}

/// Makes a code block, whose fence is longer than any run of backticks in the text.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Puts the text on one line, and escapes whatever Markdown would read as markup.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        if "\\`*_[]<>#&~|".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
