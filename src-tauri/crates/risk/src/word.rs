//! An argument as a program would receive it, as far as that is known without running anything.

/// The text that stands for a value which is only computed when the command runs.
pub const COMPUTED_TEXT: &str = "$(…)";

/// An expanded argument. The same type stands for a command's input and output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// The text without its quotes. A part with no known value stays as written, such as `$HOST`.
    pub text: String,
    /// Whether the shell would replace the word with the file names that match it.
    pub is_glob: bool,
    pub origin: WordOrigin,
}

/// Where a word's text comes from. A word of several pieces takes the greatest of their origins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordOrigin {
    /// Text that the request itself spells out.
    #[default]
    Literal,
    /// Names of project files, from a program that lists them.
    Listed,
    /// Text that is only known when the command runs.
    Unknown,
    /// The ids of processes or containers, from a program that finds all that match.
    ProcessIds,
    /// The value of a variable that the line doesn't set.
    Environment,
    /// Text that a program fetches from the network.
    Downloaded,
}

impl Word {
    pub fn new(origin: WordOrigin, text: impl Into<String>) -> Self {
        Self { text: text.into(), is_glob: false, origin }
    }

    pub fn literal(text: impl Into<String>) -> Self {
        Self::new(WordOrigin::Literal, text)
    }

    pub fn unknown() -> Self {
        Self::new(WordOrigin::Unknown, "")
    }

    /// The same text, after a program that may have changed it in any way.
    pub fn to_uncertain(&self) -> Self {
        Self::new(self.origin.max(WordOrigin::Unknown), &self.text)
    }

    /// A word of the same origin with other text, such as a part of this word.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), is_glob: self.is_glob, origin: self.origin }
    }

    pub fn is_literal(&self) -> bool {
        self.origin == WordOrigin::Literal
    }

    /// Whether the paths that the word names can be worked out from the request and the disk.
    pub fn is_resolvable(&self) -> bool {
        self.origin <= WordOrigin::Listed
    }

    /// Whether the word is known to be empty, as the output of a silent command is.
    pub fn is_known_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn push(&mut self, other: &Self) {
        self.text.push_str(&other.text);
        self.is_glob |= other.is_glob;
        self.origin = self.origin.max(other.origin);
    }

    pub fn join(words: &[Self], separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, word) in words.iter().enumerate() {
            if index > 0 {
                joined.text.push_str(separator);
            }
            joined.push(word);
        }
        joined
    }

    /// The last component of the word, read as a path with either separator.
    pub fn file_name(&self) -> &str {
        self.text.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name by which a program is looked up: `/usr/bin/git`, `Git.exe` and `git@2` are all
    /// `git`.
    pub fn program_name(&self) -> String {
        let name = self.file_name().to_lowercase();
        let name = name.split_once('@').map_or(&*name, |(name, _version)| name);
        let stem = [".exe", ".cmd", ".bat", ".com"].iter().find_map(|end| name.strip_suffix(end));
        stem.unwrap_or(name).to_owned()
    }
}
