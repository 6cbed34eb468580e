//! "Always allow": which grant is offered for a part of a request, and which grants cover the part.
//!
//! A grant is a pattern that the user has allowed, such as `npm test *`.

use serde::{Deserialize, Serialize};

/// What a grant has to say in order to cover one part of a request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GrantRequirement {
    /// The part's words as they would run, with the variables and wrappers that change their
    /// effect.
    words: Vec<String>,
    /// How many words the offered grant keeps before its `*`. `None` makes the offer exact.
    offered_prefix: Option<usize>,
    /// How many leading words give the command its effect. No grant's `*` may stand for them.
    pinned_words: usize,
    allowed: AllowedGrants,
}

/// Which kinds of grant can cover a part, from the most permissive to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AllowedGrants {
    /// A grant that ends in `*` can cover the part, and so can an exact one.
    #[default]
    Pattern,
    /// Only a grant that spells out all of the part's words can cover it.
    Verbatim,
    /// No grant can cover the part.
    Nothing,
}

impl GrantRequirement {
    /// A requirement whose offered grant is exactly these words.
    pub fn exact(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn is_grantable(&self) -> bool {
        self.allowed != AllowedGrants::Nothing
    }

    /// Makes the offered grant the first `count` words and a `*`.
    pub fn offer_prefix(&mut self, count: usize) {
        self.offered_prefix = Some(count);
    }

    /// Makes every grant spell out at least the first `count` words.
    pub fn pin(&mut self, count: usize) {
        self.pinned_words = self.pinned_words.max(count);
    }

    /// Rules out the kinds of grant that are more permissive than `allowed`.
    pub fn restrict(&mut self, allowed: AllowedGrants) {
        self.allowed = self.allowed.max(allowed);
    }

    pub fn append(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }

    pub fn prepend(&mut self, words: &[String]) {
        self.words.splice(..0, words.iter().cloned());
        if let Some(count) = &mut self.offered_prefix {
            *count += words.len();
        }
        if self.pinned_words > 0 {
            self.pinned_words += words.len();
        }
    }

    /// Prepends the first `count` words of a wrapper such as `sudo`, and takes on its restrictions.
    pub fn prepend_wrapper(&mut self, wrapper: &Self, count: usize) {
        self.prepend(&wrapper.words[..count]);
        self.pin(wrapper.pinned_words.min(count));
        self.restrict(wrapper.allowed);
    }

    /// The grant that "Always allow" offers.
    pub fn suggestion(&self) -> String {
        let mut words: Vec<_> = self.words.iter().map(|word| quote(word)).collect();
        if let Some(count) = self.offered_prefix
            && self.allowed == AllowedGrants::Pattern
        {
            words.truncate(count.max(self.pinned_words));
            words.push("*".to_owned());
        }
        words.join(" ")
    }

    /// Whether the grant covers the part. A grant matches whole words. A final `*` stands for any
    /// further words, and `build*` also for any ending of that word. Elsewhere a `*` is literal.
    pub fn is_met_by(&self, grant: &str) -> bool {
        let grant = grant.trim();
        let Some(prefix) = grant.strip_suffix('*') else { return split_words(grant) == self.words };
        let prefix_words = split_words(prefix);
        if self.allowed != AllowedGrants::Pattern || prefix_words.len() < self.pinned_words {
            return false;
        }
        match prefix_words.split_last() {
            Some((partial, whole)) if !prefix.ends_with(char::is_whitespace) => {
                let ending =
                    self.words.get(whole.len()).and_then(|word| word.strip_prefix(partial));
                // `docs/*` doesn't stand for `docs/../private.md`.
                self.words.starts_with(whole) && ending.is_some_and(|ending| !ending.contains(".."))
            }
            _ => self.words.starts_with(&prefix_words),
        }
    }
}

/// Quotes a word where [`split_words`] or a grant would otherwise misread it.
pub fn quote(word: &str) -> String {
    if word.is_empty() || word.contains(|c: char| c.is_whitespace() || "'\"*".contains(c)) {
        format!("'{}'", word.replace('\'', "'\"'\"'"))
    } else {
        word.to_owned()
    }
}

/// Splits at spaces outside quotes. A backslash escapes nothing, for the sake of Windows paths.
pub fn split_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for character in text.chars() {
        match open_quote {
            Some(quote) if character == quote => open_quote = None,
            None if character == '\'' || character == '"' => {
                open_quote = Some(character);
                // An empty pair of quotes is a word too.
                word.get_or_insert_default();
            }
            None if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}
