//! "Always allow": the grant that is offered for a part of a request, and which grants cover it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Need {
    /// As they would run, with the variables and the wrappers that change what they do.
    pub words: Vec<String>,
    /// How many of the words the offer keeps ahead of its `*`. Without it, the offer is exact.
    pub prefix: Option<usize>,
    /// How many of the words give the command its effect. No grant's `*` stands for one of them.
    pub pinned: usize,
    pub cover: Cover,
}

/// Which grants can cover a need. A later one allows fewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cover {
    #[default]
    Pattern,
    /// Only one that spells out all of its words.
    Verbatim,
    Nothing,
}

impl Need {
    pub fn exact(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn put_behind(&mut self, lead: &[String]) {
        self.words.splice(..0, lead.iter().cloned());
        self.prefix = self.prefix.map(|kept| kept + lead.len());
        if self.pinned > 0 {
            self.pinned += lead.len();
        }
    }

    pub fn suggestion(&self) -> String {
        let prefix = self.prefix.filter(|_| self.cover == Cover::Pattern);
        let kept = self.words.iter().take(prefix.map_or(usize::MAX, |kept| kept.max(self.pinned)));
        let words = kept.map(|word| quote(word)).chain(prefix.map(|_| "*".to_owned()));
        words.collect::<Vec<_>>().join(" ")
    }

    /// A grant is whole words. A last `*` stands for any further words, and `build*` for any
    /// ending of that word too; a `*` anywhere else is just a character.
    pub fn is_met_by(&self, grant: &str) -> bool {
        let grant = grant.trim();
        let Some(start) = grant.strip_suffix('*') else { return split(grant) == self.words };
        let wanted = split(start);
        if self.cover != Cover::Pattern || wanted.len() < self.pinned {
            return false;
        }
        match wanted.split_last() {
            Some((last, whole)) if !start.ends_with(char::is_whitespace) => {
                let ending = self.words.get(whole.len()).and_then(|word| word.strip_prefix(last));
                // `docs/*` doesn't stand for `docs/../private.md`.
                self.words.starts_with(whole) && ending.is_some_and(|ending| !ending.contains(".."))
            }
            _ => self.words.starts_with(&wanted),
        }
    }
}

pub fn quote(word: &str) -> String {
    if word.is_empty() || word.contains(|c: char| c.is_whitespace() || "'\"*".contains(c)) {
        format!("'{}'", word.replace('\'', "'\"'\"'"))
    } else {
        word.to_owned()
    }
}

/// Splits at spaces outside quotes. A backslash escapes nothing, for the sake of Windows paths.
pub fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let (mut word, mut open) = (None::<String>, None);
    for c in text.chars() {
        match open {
            Some(quote) if c == quote => open = None,
            None if c == '\'' || c == '"' => {
                open = Some(c);
                word.get_or_insert_default();
            }
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}
