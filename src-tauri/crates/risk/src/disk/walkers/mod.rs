//! Turns a command's arguments into the plan of its walk, for each kind of program.

mod command;
mod find;
mod git;
mod listers;
mod searchers;

pub use command::WalkCommand;

use super::plan::{EntryChoice, WalkPlan};
use crate::programs::walker::Walker;

pub fn plan_walk(walker: Walker, command: &WalkCommand<'_>) -> WalkPlan {
    let plan = match walker {
        Walker::Plain => searchers::plain(command),
        Walker::Diff => searchers::diff(command),
        Walker::Grep => searchers::grep(command, false),
        Walker::RecursiveGrep => searchers::grep(command, true),
        Walker::Ripgrep => searchers::ripgrep(command),
        Walker::SilverSearcher => searchers::silver_searcher(command),
        Walker::Findstr => searchers::findstr(command),
        Walker::Find => find::plan(command.arguments.words()),
        Walker::Fd => listers::fd(command),
        Walker::Ls => listers::ls(command),
        Walker::GetChildItem => listers::get_child_item(command),
        Walker::GitFiles => git::plan(command, command.cwd),
        Walker::GitChanges => git::plan(command, command.project_root),
    };
    // A pattern that is only known when the command runs may match any name.
    let has_unknown_pattern = command
        .arguments
        .words()
        .iter()
        .any(|word| !word.is_literal() && !plan.starts.contains(word));
    if has_unknown_pattern { plan.with_filter(|_| EntryChoice::TAKE) } else { plan }
}
