//! The commands that can't work in a sandbox, because they need the user's logins or a daemon's socket.

use serde::{Deserialize, Serialize};

use crate::word::COMPUTED_TEXT;

/// Each program with the subcommands that need the way out. An empty list stands for all of them.
pub const OUTSIDE_PROGRAMS: [(&str, &[&str]); 14] = [
    ("git", &["push", "fetch", "pull"]),
    ("gh", &[]),
    ("glab", &[]),
    ("docker", &[]),
    ("podman", &[]),
    ("kubectl", &[]),
    ("helm", &[]),
    ("npm", &["publish"]),
    ("pnpm", &["publish"]),
    ("yarn", &["publish"]),
    ("cargo", &["publish"]),
    ("uv", &["publish"]),
    ("poetry", &["publish"]),
    ("twine", &["upload"]),
];

/// One such command, as a card has shown it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutsideCommand(Vec<String>);

impl OutsideCommand {
    /// Returns `None` unless the words are those of a command that needs the way out.
    pub(crate) fn read(words: &[String]) -> Option<Self> {
        let (program, arguments) = words.split_first()?;
        let (_, subcommands) = OUTSIDE_PROGRAMS.iter().find(|(name, _)| name == program)?;
        let subcommand = match arguments {
            [option, _, rest @ ..] if program == "git" && option == "-C" => rest.first(),
            _ => arguments.first(),
        };
        let is_listed = subcommand.is_some_and(|word| subcommands.contains(&&**word));
        (subcommands.is_empty() || is_listed).then(|| Self(words.to_vec()))
    }

    /// Whether a shell can have made `words` of this command. A computed word stands for one word
    /// with the same start, and never for an option that the card didn't show.
    pub fn matches(&self, words: &[String]) -> bool {
        let fits = |(shown, word): (&String, &String)| match shown.split_once(COMPUTED_TEXT) {
            Some(("", _)) => !word.starts_with('-'),
            Some((start, _)) => word.starts_with(start),
            None => shown == word,
        };
        // The grammar loses a `-` that stands before a here-document.
        let words = match words {
            [start @ .., last] if last == "-" && start.len() == self.0.len() => start,
            _ => words,
        };
        self.0.len() == words.len() && self.0.iter().zip(words).all(fits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<String> {
        line.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn a_command_matches_only_what_its_card_has_shown() {
        assert_eq!(OutsideCommand::read(&words("git status")), None);
        assert_eq!(OutsideCommand::read(&words("./gh pr list")), None);
        for (shown, run, expected) in [
            ("git push", "git push", true),
            ("git -C api push", "git -C api push", true),
            ("npm publish", "npm publish", true),
            ("git push", "git push --force", false),
            ("git push origin $(…)", "git push origin fix", true),
            ("git push origin $(…)", "git push origin --mirror", false),
            ("gh pr create --body=$(…)", "gh pr create --body=Fixed", true),
            ("gh pr create --body=$(…)", "gh pr create --web", false),
        ] {
            let command = OutsideCommand::read(&words(shown)).unwrap();
            assert_eq!(command.matches(&words(run)), expected, "{shown} and {run}");
        }
    }
}
