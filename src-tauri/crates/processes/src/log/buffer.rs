//! Keeps the end of a process's output, and reads it by offset.

use sightline_mask::{mask_excerpt, mask_unfinished, tail};

use crate::info::ProcessOutput;
use crate::log::filter::OutputFilter;
use crate::log::plain::plain_text;

const MAX_BYTES: usize = 1 << 20;
/// The most that an agent gets in one read.
const AGENT_BYTES: usize = 16 << 10;
/// How much earlier output is searched for a secret that reaches into what an agent reads.
const CONTEXT_BYTES: usize = 16 << 10;

pub struct ProcessLog {
    filter: OutputFilter,
    text: String,
    /// The offset of the first byte of `text`.
    start: u64,
    is_cut: bool,
    max_bytes: usize,
}

/// The plain text of a log after some offset, before it is masked.
pub struct UnreadText {
    /// Some output that was read before, and then the new output.
    with_context: String,
    context_bytes: usize,
    is_cut: bool,
}

impl Default for ProcessLog {
    fn default() -> Self {
        let filter = OutputFilter::default();
        Self { filter, text: String::new(), start: 0, is_cut: false, max_bytes: MAX_BYTES }
    }
}

impl ProcessLog {
    pub fn end(&self) -> u64 {
        self.start + self.text.len() as u64
    }

    /// Adds output, and returns whether any of it was kept.
    pub fn append(&mut self, printed: &str) -> bool {
        let end = self.end();
        self.filter.push(printed, &mut self.text);
        if self.text.len() > self.max_bytes {
            // A quarter goes at once, so that a flood doesn't move the whole text for each line.
            let dropped = start_of_tail(&self.text, self.max_bytes / 4 * 3);
            self.text.drain(..dropped);
            self.text.shrink_to(self.max_bytes + self.max_bytes / 4);
            self.start += dropped as u64;
            self.is_cut = true;
        }
        self.end() > end
    }

    /// Empties the log. An offset is skipped, so that no reader's place is in the new one.
    pub fn clear(&mut self) {
        *self = Self { start: self.end() + 1, ..Self::default() };
    }

    /// Whether there is any text after an offset, which may be one from before the log was cleared.
    pub fn has_output_after(&self, offset: Option<u64>) -> bool {
        !self.text.is_empty() && offset != Some(self.end())
    }

    /// The output after an offset, or all that is kept if that offset isn't in the log.
    pub fn output_after(&self, offset: Option<u64>) -> ProcessOutput {
        let index = offset.and_then(|offset| self.index_of(offset));
        ProcessOutput {
            text: self.text[index.unwrap_or(0)..].to_owned(),
            end: self.end(),
            replaces: index.is_none(),
            is_cut: index.is_none() && self.is_cut,
        }
    }

    /// The latest of the output after an offset, from the start of the line that the offset is in.
    pub fn unread_text(&self, offset: Option<u64>) -> UnreadText {
        let index = offset.and_then(|offset| self.index_of(offset));
        let unread = match index {
            Some(index) if index == self.text.len() => index,
            Some(index) => self.text[..index].rfind('\n').map_or(0, |line_feed| line_feed + 1),
            None => 0,
        };
        let first = unread.max(start_of_tail(&self.text, AGENT_BYTES));
        let earlier = &self.text[..first];
        let context = plain_text(&earlier[start_of_tail(earlier, CONTEXT_BYTES)..]);
        UnreadText {
            context_bytes: context.len(),
            with_context: context + &plain_text(&self.text[first..]),
            is_cut: first > unread || index.is_none() && self.is_cut,
        }
    }

    fn index_of(&self, offset: u64) -> Option<usize> {
        let index = usize::try_from(offset.checked_sub(self.start)?).ok()?;
        self.text.is_char_boundary(index).then_some(index)
    }
}

impl UnreadText {
    /// Words the text for a model. While more may come, an end that may become a secret is left out.
    pub fn masked(&self, may_grow: bool) -> String {
        let masked = mask_excerpt(&self.with_context[self.context_bytes..], &self.with_context);
        let text = if may_grow { mask_unfinished(&masked) } else { (*masked).into() };
        let note = if self.is_cut { "[Earlier output is left out.]\n" } else { "" };
        format!("{note}{}", text.trim_matches('\n'))
    }
}

/// Where the last `max_bytes` of a log's text start: at a line if one is near, and never inside a
/// colour sequence.
fn start_of_tail(text: &str, max_bytes: usize) -> usize {
    let start = text.len() - tail(text, max_bytes).len();
    let sequence_end = text[..start]
        .rfind('\x1b')
        .and_then(|escape| text[escape..].find('m').map(|length| escape + length + 1));
    start.max(sequence_end.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::log::plain::without_colours;

    #[test]
    fn an_agent_reads_what_is_new_as_plain_text_without_secrets() {
        let mut log = ProcessLog::default();
        log.append("\x1b[32mready\x1b[0m\r\n1%\r99%\nAPI_TOKEN=\x1b[1mhx7Kq2");
        let first = log.unread_text(None).masked(true);
        assert!(first.starts_with("ready\n99%") && !first.contains("hx7Kq2"), "{first}");

        let offset = log.end();
        assert_eq!(log.unread_text(Some(offset)).masked(true), "");
        log.append("Vw9pLm4Zt8\n-----BEGIN PRIVATE KEY-----\n");
        let second = log.unread_text(Some(offset)).masked(true);
        assert!(second.starts_with("API_TOKEN=[masked value]"), "{second}");

        let offset = log.end();
        let key = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
        log.append(&format!("{key}\n-----END PRIVATE KEY-----\n"));
        assert!(!log.unread_text(Some(offset)).masked(true).contains(key));
    }

    #[test]
    fn a_flood_leaves_a_bounded_log_and_an_agent_gets_its_end() {
        let mut log = ProcessLog::default();
        let lines = format!("{}\n", "x".repeat(99)).repeat(600);
        for _ in 0..40 {
            log.append(&lines);
        }
        log.append("the end\n");

        assert!(log.text.capacity() <= 2 * MAX_BYTES && log.text.len() > MAX_BYTES / 2);
        let read = log.unread_text(Some(0)).masked(false);
        assert!(read.starts_with("[Earlier output is left out.]\nxx") && read.ends_with("the end"));
        assert!(read.len() < AGENT_BYTES + 100);
    }

    #[test]
    fn a_cleared_log_replaces_what_a_reader_has() {
        let mut log = ProcessLog::default();
        log.append("old\n");
        let offset = log.end();
        log.clear();
        log.append("new\n");
        let ProcessOutput { text, replaces, is_cut, .. } = log.output_after(Some(offset));
        assert_eq!((&*text, replaces, is_cut), ("new\n", true, false));
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_reader_always_has_an_end_of_the_output(
            steps in prop::collection::vec(("(\x1b\\[31m|[a设 ]|b\n){0,12}", any::<bool>()), 0..20),
            stray_offset in 0..300u64,
        ) {
            let mut log = ProcessLog { max_bytes: 40, ..ProcessLog::default() };
            let mut printed = String::new();
            let mut shown = String::new();
            let mut offset = None;
            for (text, reads) in steps {
                log.append(&text);
                printed += &text;
                prop_assert!(log.text.len() <= 40);
                prop_assert!(!without_colours(&log.text).contains(['[', '3', '1', 'm']));
                prop_assert!(printed.ends_with(&log.output_after(Some(stray_offset)).text));
                if reads {
                    let output = log.output_after(offset);
                    if output.replaces {
                        prop_assert_eq!(output.is_cut, output.text != printed);
                        shown.clear();
                    }
                    shown += &output.text;
                    offset = Some(output.end);
                    prop_assert!(printed.ends_with(&shown) && shown.ends_with(&log.text));
                }
            }
        }
    }
}
