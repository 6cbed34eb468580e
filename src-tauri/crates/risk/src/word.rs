//! An argument as a program would receive it, as far as that can be known without running anything.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// Without its quotes. What couldn't be worked out stands as it was written: `$HOST`.
    pub text: String,
    /// The shell would replace it with the names that match.
    pub glob: bool,
    pub origin: Origin,
}

/// Where text comes from. A word that is put together takes the last of its pieces' origins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    #[default]
    Written,
    /// Names of project files, from a program that lists them.
    Listed,
    Unknown,
    /// The ids of processes or containers, from a program that finds all that match.
    Processes,
    /// A variable that the line doesn't set.
    Environment,
    Downloaded,
}

/// A listing's names travel through pipes, variables and `sh -c` as a single character of Unicode's
/// last private plane. This is the first of those.
const FIRST_MARK: usize = 0x10_0000;

/// The character that stands for the listing of this number.
pub fn mark(listing: usize) -> Option<char> {
    char::from_u32(u32::try_from(FIRST_MARK + listing).ok()?)
}

/// Each mark in the text, with the number of its listing.
pub fn marks(text: &str) -> impl Iterator<Item = (char, usize)> {
    text.chars().filter_map(|letter| Some((letter, (letter as usize).checked_sub(FIRST_MARK)?)))
}

pub fn unmarked(text: &str) -> String {
    text.chars().filter(|letter| (*letter as usize) < FIRST_MARK).collect()
}

impl Word {
    pub fn written(text: impl Into<String>) -> Self {
        Self::from(Origin::Written, text)
    }

    pub fn from(origin: Origin, text: impl Into<String>) -> Self {
        Self { text: text.into(), glob: false, origin }
    }

    pub fn unknown() -> Self {
        Self::from(Origin::Unknown, "")
    }

    /// The same text, which a program may have changed in any way.
    pub fn doubted(&self) -> Self {
        Self::from(self.origin.max(Origin::Unknown), &self.text)
    }

    pub fn is_known(&self) -> bool {
        self.origin == Origin::Written
    }

    /// Other text of the same origin, such as a part of this word.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), glob: self.glob, origin: self.origin }
    }

    pub fn push(&mut self, other: &Self) {
        self.text.push_str(&other.text);
        self.glob |= other.glob;
        self.origin = self.origin.max(other.origin);
    }

    pub fn join(words: &[Self], separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, word) in words.iter().enumerate() {
            joined.text.push_str(if index == 0 { "" } else { separator });
            joined.push(word);
        }
        joined
    }

    /// The last component, as a path with either separator.
    pub fn file_name(&self) -> &str {
        self.text.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name by which a program is known: `/usr/bin/git`, `Git.exe` and `git@2` are all `git`.
    pub fn program(&self) -> String {
        let name = self.file_name().to_lowercase();
        let name = name.split_once('@').map_or(&*name, |(name, _version)| name);
        let bare = [".exe", ".cmd", ".bat", ".com"].iter().find_map(|end| name.strip_suffix(end));
        bare.unwrap_or(name).to_owned()
    }
}
