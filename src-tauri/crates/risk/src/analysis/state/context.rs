//! The state that every function of the analysis takes, and the trait through which it recurses.

use std::path::PathBuf;

use super::budget::Budget;
use super::listings::Listings;
use super::parts::RatedParts;
use super::shell::Shell;
use super::written_files::WrittenFiles;
use crate::disk::reader::DiskReader;
use crate::levels::Tier;
use crate::policy::Policy;
use crate::project::ProjectPaths;
use crate::syntax::ast::{Dialect, ScriptStep};
use crate::word::Word;

/// The state of one request's analysis. Functions call it `cx`.
pub struct Context<'a> {
    pub project: &'a ProjectPaths,
    pub policy: &'a Policy,
    pub disk: DiskReader<'a>,
    pub interpreter: &'a dyn Interpreter,
    pub budget: Budget,

    /// The tier of a command that names no target.
    pub tier: Tier,
    /// The shell language of the script that is being analysed.
    pub dialect: Dialect,
    pub shell: Shell,

    /// What earlier commands of the line would have put into files.
    pub written_files: WrittenFiles,
    /// What earlier commands of the line would have listed.
    pub listings: Listings,
    /// The links that earlier commands of the line would have made.
    pub planned_links: Vec<PlannedLink>,
    /// Whether an earlier command of the line may have checked out another branch.
    pub may_have_switched_branch: bool,

    /// The results so far.
    pub parts: RatedParts,
}

/// A link that isn't on the disk yet.
pub struct PlannedLink {
    pub path: PathBuf,
    pub destination: PathBuf,
}

/// Analyses what a command holds inside it: a script, a substitution or another command.
///
/// Each method adds its findings to `cx.parts`, and returns what the analysed code would print.
pub trait Interpreter {
    /// Parses and analyses a script, such as the argument of `sh -c`.
    fn analyse_script(
        &self,
        cx: &mut Context,
        source: &str,
        dialect: Dialect,
        input: Option<&Word>,
    ) -> Word;

    /// Analyses a parsed step, such as the inside of `$(…)` or the body of a function.
    fn analyse_step(&self, cx: &mut Context, step: &ScriptStep, input: Option<&Word>) -> Word;

    /// Analyses a command whose words are already expanded, such as the one after `sudo`.
    fn analyse_command(
        &self,
        cx: &mut Context,
        variables: &[(String, Word)],
        words: &[Word],
        input: Option<&Word>,
    ) -> Word;
}

impl<'a> Context<'a> {
    /// The state before the first command, with a POSIX shell in the request's folder.
    pub fn new(
        disk: DiskReader<'a>,
        policy: &'a Policy,
        tier: Tier,
        interpreter: &'a dyn Interpreter,
    ) -> Self {
        let project = disk.project();
        Self {
            project,
            policy,
            disk,
            interpreter,
            budget: Budget::default(),
            tier,
            dialect: Dialect::Posix,
            shell: Shell::new(project.cwd()),
            written_files: WrittenFiles::default(),
            listings: Listings::default(),
            planned_links: Vec::new(),
            may_have_switched_branch: false,
            parts: RatedParts::default(),
        }
    }
}
