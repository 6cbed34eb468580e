//! Keeps masks out of the files that the model edits.
//!
//! The model sees a file with its secrets masked, and writes what it has seen. Each mask is put
//! back as the value that it stood for, or else the change is refused.

use sightline_mask::{MASK, Span, find_secrets, mask_spans};

/// Returns the text that tells the model why a call that holds a mask is refused.
pub fn refusal() -> String {
    format!(
        "{MASK} stands for a secret that you weren't shown, and would be written in its place. \
         Edit around it with edit_file, or leave its line as it is. In a command, name the \
         variable or the file that holds the secret."
    )
}

/// A file's text, as it is and as the model sees it.
pub struct MaskedFile<'a> {
    text: &'a str,
    secrets: Vec<Span>,
    pub shown: String,
}

impl<'a> MaskedFile<'a> {
    pub fn new(text: &'a str) -> Self {
        let secrets = find_secrets(text);
        Self { shown: mask_spans(text, &secrets).into_owned(), text, secrets }
    }

    /// Returns the real text with `new` in each of `places`, which are ranges of the shown text.
    pub fn replace(
        &self,
        new: &str,
        places: impl IntoIterator<Item = Span>,
    ) -> Result<String, String> {
        let mut after = String::new();
        let mut copied = 0;
        for place in places {
            let real = self.real_offset(place.start)?..self.real_offset(place.end)?;
            after += &self.text[copied..real.start];
            copied = real.end;
            after += &restored(new, &self.shown[place], &self.text[real])?;
        }
        Ok(after + &self.text[copied..])
    }

    fn real_offset(&self, shown: usize) -> Result<usize, String> {
        let mut real = shown;
        for secret in &self.secrets {
            if real <= secret.start {
                break;
            }
            if real < secret.start + MASK.len() {
                return Err(refusal());
            }
            real = real + secret.len() - MASK.len();
        }
        Ok(real)
    }
}

/// Puts the secrets back into `new`, which replaces `real`. The model saw `real` as `shown`. Each
/// line of `new` that has a mask must be a line of `shown`, and must stand for only one real line.
fn restored(new: &str, shown: &str, real: &str) -> Result<String, String> {
    // A file without secrets may itself contain the text of a mask, and may keep it.
    if shown == real && new.matches(MASK).count() <= real.matches(MASK).count() {
        return Ok(new.to_owned());
    }
    let pairs = shown.split('\n').zip(real.split('\n'));
    let masked: Vec<_> = pairs.filter(|(shown, _)| shown.contains(MASK)).collect();
    let mut lines = Vec::new();
    for line in new.split('\n') {
        let mut meanings = masked.iter().filter(|(shown, _)| *shown == line).map(|(_, real)| *real);
        match meanings.next() {
            Some(first) if meanings.all(|other| other == first) => lines.push(first),
            None if !line.contains(MASK) => lines.push(line),
            _ => return Err(refusal()),
        }
    }
    Ok(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn no_edit_writes_a_mask_and_one_that_changes_nothing_keeps_the_file(
            text in "((password: (hunter22|sw0rdfish-and-much-longer)|port: 1|é)\n){1,5}",
            new in "(password: |\\[masked value\\]|\n|x){0,4}",
            ends in (0..120_usize, 0..120_usize),
        ) {
            let file = MaskedFile::new(&text);
            let start = file.shown.floor_char_boundary(ends.0.min(ends.1));
            let place = start..file.shown.floor_char_boundary(ends.0.max(ends.1));

            if let Ok(after) = file.replace(&new, [place.clone()]) {
                prop_assert!(!after.contains(MASK), "{after}");
            }
            if let Ok(after) = file.replace(&file.shown[place.clone()], [place]) {
                prop_assert_eq!(after, text.clone());
            }
        }
    }
}
