//! The state of one simple command while its program's rules are applied.

use std::path::PathBuf;

use super::findings::CommandFindings;
use super::grant_scope::GrantScope;
use crate::levels::Tier;
use crate::programs::effect::RunLocation;
use crate::programs::walker::Walker;
use crate::word::Word;

/// One simple command that is being rated. Functions call it `call`.
pub struct Invocation<'a> {
    /// What is piped or redirected into the command.
    pub input: Option<&'a Word>,
    /// What the command prints, once an effect has said so.
    pub output: Option<Word>,
    pub tier: Tier,
    pub findings: CommandFindings,
    pub grant: GrantScope,
    /// For a command that runs another, how many of its last words are that other command.
    pub wrapped_words: Option<usize>,
    /// Where the other command runs, if not in the shell's folder.
    pub run_location: Option<RunLocation>,
    /// How the program of the rule that is being applied goes through folders.
    pub walker: Walker,
    /// What the command copies or moves, or the database that it opens.
    pub sources: Vec<Word>,
    pub moves_sources: bool,
    /// The shell's folders before an option such as git's `-C` moved the command elsewhere.
    pub folders_to_restore: Option<Vec<PathBuf>>,
}

impl<'a> Invocation<'a> {
    /// `label` is the name that findings give the command until a rule adds its subcommand.
    pub fn new(label: &str, input: Option<&'a Word>, tier: Tier) -> Self {
        Self {
            input,
            output: None,
            tier,
            findings: CommandFindings::new(label),
            grant: GrantScope::default(),
            wrapped_words: None,
            run_location: None,
            walker: Walker::Plain,
            sources: Vec::new(),
            moves_sources: false,
            folders_to_restore: None,
        }
    }
}
