//! A file's bytes as text to edit, and back to the same form.

use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::Algorithm;

pub(crate) struct Text {
    /// With its own line ends, and without its byte order mark.
    raw: String,
    pub encoding: &'static Encoding,
    has_mark: bool,
    /// Some bytes were replaced, so writing it back would change them.
    pub malformed: bool,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Self {
        let (raw, encoding, malformed) = UTF_8.decode(bytes);
        Self {
            raw: raw.into_owned(),
            encoding,
            has_mark: Encoding::for_bom(bytes).is_some(),
            malformed,
        }
    }

    pub fn is_binary(&self) -> bool {
        self.raw.contains('\0')
    }

    /// With LF for every line end.
    pub fn editable(&self) -> String {
        self.raw.replace("\r\n", "\n")
    }

    /// `edited` in this text's encoding, with its mark and line ends.
    pub fn encode(&self, edited: &str) -> Vec<u8> {
        self.bytes_of(&self.with_line_ends(edited))
    }

    /// One empty line in this text's form.
    pub fn specimen(&self) -> Vec<u8> {
        self.bytes_of(if self.is_mostly_crlf() { "\r\n" } else { "\n" })
    }

    fn is_mostly_crlf(&self) -> bool {
        2 * self.raw.matches("\r\n").count() > self.raw.matches('\n').count()
    }

    fn bytes_of(&self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    /// Where the file mixes both kinds, each line keeps its own, and a new one gets the commoner.
    fn with_line_ends(&self, edited: &str) -> String {
        let old_ends: Vec<_> = self
            .raw
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'))
            .map(|line| line.ends_with("\r\n"))
            .collect();
        let lines: Vec<_> = edited.split('\n').collect();
        let mut ends = vec![self.is_mostly_crlf(); lines.len()];

        if old_ends.contains(&true) && old_ends.contains(&false) {
            let before = self.editable();
            let old: Vec<_> = before.split('\n').collect();
            let deadline = Some(Instant::now() + Duration::from_secs(5));
            for step in
                similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &lines, deadline)
            {
                for (old, new) in step.old_range().zip(step.new_range()) {
                    ends[new] = old_ends.get(old).copied().unwrap_or(ends[new]);
                }
            }
        }

        let mut text = String::with_capacity(edited.len() + lines.len());
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                text.push_str(if ends[index - 1] { "\r\n" } else { "\n" });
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

    fn saved(text: &str, form: u8) -> Vec<u8> {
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
            let bytes = saved(&text, form);
            let text = Text::decode(&bytes);
            prop_assert_eq!(text.encode(&text.editable()), bytes);
        }

        #[test]
        fn changing_or_removing_a_line_changes_no_other_byte(
            ends in prop::collection::vec("\r?\n", 1..8),
            at in any::<prop::sample::Index>(),
            remove in any::<bool>(),
            form in 0..4u8,
        ) {
            let mut lines: Vec<_> = ends.iter().enumerate().map(|(n, end)| format!("line {n}{end}")).collect();
            let text = Text::decode(&saved(&lines.concat(), form));
            let at = at.index(lines.len());
            lines[at] = if remove { String::new() } else { format!("changed{}", ends[at]) };

            prop_assert_eq!(text.encode(&lines.concat().replace('\r', "")), saved(&lines.concat(), form));
        }
    }
}
