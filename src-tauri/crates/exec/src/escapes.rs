//! Strips a terminal's escape sequences from a program's output.

/// Removes colours and other escape sequences, and keeps tabs, which the library would drop.
pub fn strip_escapes(text: &str) -> String {
    text.split('\t').map(strip_ansi_escapes::strip_str).collect::<Vec<_>>().join("\t")
}
