//! Decodes a file's bytes as text to edit, and encodes the result in the same format.

use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::Algorithm;

/// The time for matching edited lines with the old ones, in a file with mixed line ends.
const COMPARISON_TIME_LIMIT: Duration = Duration::from_secs(5);

pub(crate) struct DecodedText {
    /// The text with the file's own line ends, and without its byte order mark.
    raw: String,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    is_malformed: bool,
}

impl DecodedText {
    pub fn decode(bytes: &[u8]) -> Self {
        let (raw, encoding, is_malformed) = UTF_8.decode(bytes);
        Self {
            raw: raw.into_owned(),
            encoding,
            has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
            is_malformed,
        }
    }

    pub fn is_binary(&self) -> bool {
        self.raw.contains('\0')
    }

    /// Whether decoding replaced some bytes, so that writing the text back would change them.
    pub fn is_malformed(&self) -> bool {
        self.is_malformed
    }

    pub fn encoding_name(&self) -> &'static str {
        self.encoding.name()
    }

    /// The text with LF for every line end.
    pub fn editable(&self) -> String {
        self.raw.replace("\r\n", "\n")
    }

    /// Encodes `edited` with this text's encoding, byte order mark and line ends.
    pub fn encode(&self, edited: &str) -> Vec<u8> {
        self.to_bytes(&self.with_line_ends(edited))
    }

    /// One empty line in this text's format.
    pub fn format_sample(&self) -> Vec<u8> {
        self.to_bytes(if self.is_mostly_crlf() { "\r\n" } else { "\n" })
    }

    fn is_mostly_crlf(&self) -> bool {
        2 * self.raw.matches("\r\n").count() > self.raw.matches('\n').count()
    }

    fn to_bytes(&self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_byte_order_mark { "\u{feff}" } else { "" });
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    /// Gives `edited` this text's line ends. Where the file mixes LF and CRLF, each line keeps its
    /// own, and a new line gets the more common one.
    fn with_line_ends(&self, edited: &str) -> String {
        let was_crlf: Vec<_> = self
            .raw
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'))
            .map(|line| line.ends_with("\r\n"))
            .collect();
        let lines: Vec<_> = edited.split('\n').collect();
        let mut is_crlf = vec![self.is_mostly_crlf(); lines.len()];

        if was_crlf.contains(&true) && was_crlf.contains(&false) {
            let before = self.editable();
            let old: Vec<_> = before.split('\n').collect();
            let deadline = Some(Instant::now() + COMPARISON_TIME_LIMIT);
            for operation in
                similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &lines, deadline)
            {
                for (old, new) in operation.old_range().zip(operation.new_range()) {
                    is_crlf[new] = was_crlf.get(old).copied().unwrap_or(is_crlf[new]);
                }
            }
        }

        let mut text = String::with_capacity(edited.len() + lines.len());
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                text.push_str(if is_crlf[index - 1] { "\r\n" } else { "\n" });
            }
            text.push_str(line);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Encodes text as UTF-8 for `form` 0, and with a byte order mark as UTF-8, UTF-16LE or UTF-16BE.
    fn encoded(text: &str, form: u8) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match form {
            0 => text.into(),
            1 => marked.into(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn saving_without_an_edit_changes_no_byte(text in "[aé😀\r\n]{0,20}", form in 0..4u8) {
            let bytes = encoded(&text, form);
            let text = DecodedText::decode(&bytes);
            prop_assert_eq!(text.encode(&text.editable()), bytes);
        }

        #[test]
        fn changing_or_removing_a_line_changes_no_other_byte(
            endings in prop::collection::vec("\r?\n", 1..8),
            at in any::<prop::sample::Index>(),
            remove in any::<bool>(),
            form in 0..4u8,
        ) {
            let mut lines: Vec<_> = endings.iter().enumerate().map(|(number, end)| format!("line {number}{end}")).collect();
            let text = DecodedText::decode(&encoded(&lines.concat(), form));
            let at = at.index(lines.len());
            lines[at] = if remove { String::new() } else { format!("changed{}", endings[at]) };

            prop_assert_eq!(text.encode(&lines.concat().replace('\r', "")), encoded(&lines.concat(), form));
        }
    }
}
