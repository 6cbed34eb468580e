//! What a tool call returns to the model.

use crate::memory::MessagePart;

/// The result of a call.
#[derive(Default)]
pub(crate) struct ToolOutput {
    pub text: String,
    pub images: Vec<MessagePart>,
}

/// Why a call failed, in words for the model.
pub(crate) struct ToolError {
    pub text: String,
    /// Whether another attempt may succeed.
    pub is_transient: bool,
}

impl<Text: Into<String>> From<Text> for ToolOutput {
    fn from(text: Text) -> Self {
        Self { text: text.into(), images: Vec::new() }
    }
}

impl From<String> for ToolError {
    fn from(text: String) -> Self {
        Self { text, is_transient: false }
    }
}

/// Cuts a text down to about `bytes`, keeping its start and its end.
pub(crate) fn clip(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(bytes / 3);
    let tail = text.ceil_char_boundary(text.len() - (bytes - bytes / 3));
    format!("{}\n[{} bytes left out]\n{}", &text[..head], tail - head, &text[tail..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn clipping_keeps_both_ends_and_counts_the_rest(text in "[a设😀]{0,40}", bytes in 0..120usize) {
            let clipped = clip(&text, bytes);
            match clipped.split('\n').collect::<Vec<_>>()[..] {
                [whole] => prop_assert!(whole == text && text.len() <= bytes),
                [head, note, tail] => {
                    prop_assert!(text.starts_with(head) && text.ends_with(tail));
                    prop_assert!(head.len() + tail.len() <= bytes);
                    prop_assert_eq!(note, format!("[{} bytes left out]", text.len() - head.len() - tail.len()));
                }
                _ => prop_assert!(false, "{clipped}"),
            }
        }
    }
}
