//! Reduces a terminal's output to what a log can show: text, colours and lines that start over.

const ESCAPE: char = '\x1b';
/// Programs clear the screen with a page of line feeds, of which this many are kept.
const MAX_LINE_FEEDS: usize = 3;
const MAX_PARAMETER_BYTES: usize = 64;

/// A filter whose result doesn't depend on where the output is split.
#[derive(Default)]
pub struct OutputFilter {
    state: State,
    /// A CR has come, and it is yet unknown whether it belongs to a line's end.
    has_pending_return: bool,
    /// How many line feeds have come in a row.
    line_feeds: usize,
}

#[derive(Default)]
enum State {
    #[default]
    Text,
    Escape,
    /// Inside `ESC [`, with the parameters so far.
    Control(String),
    /// Inside a sequence that carries text, such as a title or a link's address.
    Payload,
}

impl OutputFilter {
    /// Appends what is kept of `text` to `kept`.
    pub fn push(&mut self, mut text: &str, kept: &mut String) {
        while let Some(first) = text.chars().next() {
            let length = if matches!(self.state, State::Text) && !is_control(first) {
                let length = text.find(is_control).unwrap_or(text.len());
                self.keep(&text[..length], kept);
                length
            } else {
                self.step(first, kept);
                first.len_utf8()
            };
            text = &text[length..];
        }
    }

    fn keep(&mut self, text: &str, kept: &mut String) {
        if std::mem::take(&mut self.has_pending_return) {
            kept.push('\r');
        }
        self.line_feeds = 0;
        kept.push_str(text);
    }

    fn step(&mut self, next: char, kept: &mut String) {
        self.state = match (std::mem::take(&mut self.state), next) {
            // A line feed ends any sequence, so that a broken one can't swallow the log.
            (_, '\n') => {
                self.has_pending_return = false;
                self.line_feeds += 1;
                if self.line_feeds <= MAX_LINE_FEEDS {
                    kept.push('\n');
                }
                State::Text
            }
            (_, ESCAPE) => State::Escape,
            (State::Text, _) => {
                self.has_pending_return |= next == '\r';
                State::Text
            }
            (State::Escape, '[') => State::Control(String::new()),
            (State::Escape, ']' | 'P' | 'X' | '^' | '_') => State::Payload,
            (State::Escape, ' '..='/') => State::Escape,
            (State::Escape, _) | (State::Payload, '\x07') => State::Text,
            (State::Payload, _) => State::Payload,
            (State::Control(mut parameters), ' '..='?') => {
                if parameters.len() <= MAX_PARAMETER_BYTES {
                    parameters.push(next);
                }
                State::Control(parameters)
            }
            (State::Control(parameters), _) => {
                self.finish_control(&parameters, next, kept);
                State::Text
            }
        };
    }

    fn finish_control(&mut self, parameters: &str, function: char, kept: &mut String) {
        let is_numeric = parameters.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b';'));
        match function {
            'm' if is_numeric && parameters.len() <= MAX_PARAMETER_BYTES => {
                kept.extend(["\x1b[", parameters, "m"]);
            }
            // Spinners move to the first column in this way.
            'G' if matches!(parameters, "" | "0" | "1") => self.has_pending_return = true,
            _ => {}
        }
    }
}

fn is_control(character: char) -> bool {
    character.is_control() && character != '\t'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::log::plain::without_colours;

    fn filtered(pieces: &[&str]) -> String {
        let mut filter = OutputFilter::default();
        let mut kept = String::new();
        for piece in pieces {
            filter.push(piece, &mut kept);
        }
        kept
    }

    #[test]
    fn only_text_colours_and_restarted_lines_are_kept() {
        for (printed, kept) in [
            ("a\r\nb\r\r\n", "a\nb\n"),
            ("10%\r20%\r", "10%\r20%"),
            ("⠙\x1b[1G\x1b[0Kdone\n", "⠙\rdone\n"),
            ("\x1b[1;32mok\x1b[m\tz", "\x1b[1;32mok\x1b[m\tz"),
            ("a\n\n\n\n\n\n\x1b[1;1H\x1b[0Jb", "a\n\n\nb"),
            ("\x1b]8;;http://a\x1b\\link\x1b]8;;\x07\x1b(B\x1bc\x1b[>4m\0\u{9b}", "link"),
            ("\x1b]0;no end\nnext", "\nnext"),
        ] {
            assert_eq!(filtered(&[printed]), kept, "{printed:?}");
        }
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_split_changes_nothing_and_no_other_control_gets_through(
            text in "(\x1b|\x1b\\[|[a设1;mG\\]\\\\\r\n\t\x07\x08]){0,24}",
            at in 0..60usize,
        ) {
            let (first, second) = text.split_at(text.floor_char_boundary(at));
            let kept = filtered(&[first, second]);
            prop_assert_eq!(&kept, &filtered(&[&text]));
            let plain = without_colours(&kept);
            prop_assert!(!plain.contains(|c: char| c.is_control() && !"\r\n\t".contains(c)));
        }
    }
}
