//! Strips a terminal's escape sequences from a program's output.

use futures::StreamExt;

/// Text without terminal escapes. The library drops tabs with them, so those are put back.
pub fn without_colours(text: &str) -> String {
    text.split('\t').map(strip_ansi_escapes::strip_str).collect::<Vec<_>>().join("\t")
}
