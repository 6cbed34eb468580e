//! Gives each observed change of a path an origin, or finds that it is someone else's.
//!
//! Observations cut a path's history into steps, and the write actions that were under way tell
//! whose each step is. A step is the turn's if its agent reported those lines, or if one of its
//! commands was running and nothing else explains it. A step in doubt is listed, but not ticked.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use sightline_diff::{BlobId, FileState};
use sightline_model::{ChangeOrigin, ChangeRecordId, OsPath, ProjectPath, Result};

use crate::authorship::reported_lines::{ReportedShare, TextReplacement, reported_share};
use crate::disk::project_paths_of;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{
    FileObservation, PathEdit, StoredReplacement, WriteAction, WriteActionKind,
};

/// A step of a path's history, or a part of one, that is or may be the turn's.
pub struct AttributedEdit {
    pub edit: PathEdit,
    pub origin: ChangeOrigin,
    /// The whole step that was observed, if the agent reported an edit in it.
    pub reported_step: Option<PathEdit>,
    /// The tick at which the step was observed.
    pub observed_tick: i64,
}

/// Classifies the changes that were observed during one turn.
pub struct OriginClassifier<'a> {
    store: &'a BlobStore,
    root: &'a Path,
    turn: ChangeRecordId,
    /// The actions that name a file or a folder, by its path.
    actions_by_path: HashMap<ProjectPath, Vec<&'a WriteAction>>,
    commands: Vec<CommandRun<'a>>,
    /// When the user is known to have been at work, in milliseconds since 1970.
    user_active_periods: Vec<Range<i64>>,
}

/// A command of any chat that ran in this project.
struct CommandRun<'a> {
    is_own: bool,
    /// The folder in the project in which the command ran.
    folder: ProjectPath,
    ticks: &'a Range<i64>,
    wall_time: &'a Range<i64>,
}

/// An edit that an agent reported, as far as it concerns one path.
struct EditReport {
    turn: ChangeRecordId,
    asked_permission: bool,
    /// The reported lines. The list is empty if the report doesn't say what it changed, or if no
    /// step has those lines.
    replacements: Vec<TextReplacement>,
    /// Whether the report says what it changed, and yet no step has those lines.
    is_unmatched: bool,
}

impl<'a> OriginClassifier<'a> {
    pub fn new(
        store: &'a BlobStore,
        root: &'a Path,
        turn: ChangeRecordId,
        actions: &'a [WriteAction],
        user_active_periods: Vec<Range<i64>>,
    ) -> Self {
        let mut actions_by_path: HashMap<_, Vec<_>> = HashMap::new();
        let mut commands = Vec::new();
        for action in actions {
            let mut named = BTreeSet::new();
            match &action.kind {
                WriteActionKind::Command { turn: owner, root: command_root, wall_time } => {
                    if let Some(folder) = part_of_project(root, command_root) {
                        let is_own = *owner == turn;
                        commands.push(CommandRun {
                            is_own,
                            folder,
                            ticks: &action.ticks,
                            wall_time,
                        });
                    }
                }
                WriteActionKind::Checkout { paths } => {
                    named.extend(paths.iter().filter_map(|path| part_of_project(root, path)));
                }
                WriteActionKind::User { paths } | WriteActionKind::Edit { paths, .. } => {
                    for path in paths {
                        named.extend(project_paths_of(root, &path.0));
                        named.extend(part_of_project(root, path));
                    }
                }
            }
            for path in named {
                actions_by_path.entry(path).or_default().push(action);
            }
        }
        Self { store, root, turn, actions_by_path, commands, user_active_periods }
    }

    /// Finds the turn's edits among the `observations` of one path, which are in order.
    pub fn classify(
        &self,
        path: &ProjectPath,
        observations: &[FileObservation],
    ) -> Result<Vec<AttributedEdit>> {
        let actions: Vec<_> = path
            .ancestors()
            .filter_map(|ancestor| self.actions_by_path.get(&ancestor))
            .flatten()
            .copied()
            .collect();
        let is_during = |step: &FileObservation, is_wanted: fn(&WriteActionKind) -> bool| {
            actions
                .iter()
                .any(|action| is_wanted(&action.kind) && overlap(&action.ticks, &step.ticks))
        };
        // What the user did in Sightline is never the turn's.
        let steps: Vec<_> = observations
            .iter()
            .filter(|step| !is_during(step, |kind| matches!(kind, WriteActionKind::User { .. })))
            .collect();
        let reports = self.assign_reports(path, &actions, &steps)?;

        let mut edits = Vec::new();
        for (step, reports) in steps.into_iter().zip(reports) {
            let is_checkout =
                is_during(step, |kind| matches!(kind, WriteActionKind::Checkout { .. }));
            edits.extend(self.classify_step(step, &reports, is_checkout)?);
        }
        Ok(edits)
    }

    /// The reports that belong to each of `steps`.
    ///
    /// A report belongs to the latest step that has some of its lines. Without such a step it
    /// belongs to the last step before it, or to all since its agent was given permission.
    fn assign_reports(
        &self,
        path: &ProjectPath,
        actions: &[&WriteAction],
        steps: &[&FileObservation],
    ) -> Result<Vec<Vec<EditReport>>> {
        let mut reports: Vec<Vec<EditReport>> = steps.iter().map(|_| Vec::new()).collect();
        for action in actions {
            let WriteActionKind::Edit { turn, replacements, asked_permission, .. } = &action.kind
            else {
                continue;
            };
            let replacements = self.load_replacements(path, replacements)?;
            let latest_first: Vec<_> = (0..steps.len())
                .rev()
                .filter(|&index| overlap(&steps[index].ticks, &action.ticks))
                .collect();

            let mut matching_step = None;
            let mut is_unmatched = false;
            for &index in &latest_first {
                match self.share_of(&replacements, steps[index].edit())? {
                    Some(ReportedShare::Nothing) => is_unmatched = true,
                    Some(_) => {
                        matching_step = Some(index);
                        break;
                    }
                    None => {}
                }
            }
            let report = |replacements, is_unmatched| EditReport {
                turn: *turn,
                asked_permission: *asked_permission,
                replacements,
                is_unmatched,
            };
            if let Some(index) = matching_step {
                reports[index].push(report(replacements, false));
                continue;
            }
            let step_count = if *asked_permission { usize::MAX } else { 1 };
            for index in latest_first.into_iter().take(step_count) {
                reports[index].push(report(Vec::new(), is_unmatched));
            }
        }
        Ok(reports)
    }

    /// Reads the texts of those replacements that concern `path`.
    fn load_replacements(
        &self,
        path: &ProjectPath,
        stored: &[StoredReplacement],
    ) -> Result<Vec<TextReplacement>> {
        let load = |id: BlobId| -> Result<String> {
            Ok(String::from_utf8_lossy(&self.store.get(id)?).into_owned())
        };
        let mut replacements = Vec::new();
        for replacement in stored {
            if project_paths_of(self.root, &replacement.path.0).contains(path) {
                let old = replacement.old.map(load).transpose()?;
                replacements.push(TextReplacement { old, new: load(replacement.new)? });
            }
        }
        Ok(replacements)
    }

    /// Splits one step into the lines that the agent reported and the rest, and classifies both.
    fn classify_step(
        &self,
        step: &FileObservation,
        reports: &[EditReport],
        is_checkout: bool,
    ) -> Result<Vec<AttributedEdit>> {
        let whole = step.edit();
        let (own, others): (Vec<_>, Vec<_>) =
            reports.iter().partition(|report| report.turn == self.turn);
        let reported_step = (!own.is_empty()).then_some(whole);
        let attributed = |edit, origin| AttributedEdit {
            edit,
            origin,
            reported_step,
            observed_tick: step.ticks.end,
        };
        let (rest, reported) = match self.share_of(&replacements_of(&own), whole)? {
            Some(ReportedShare::Whole) => {
                return Ok(vec![attributed(whole, ChangeOrigin::Reported)]);
            }
            Some(ReportedShare::Inseparable) => {
                return Ok(vec![attributed(whole, ChangeOrigin::Tangled)]);
            }
            Some(ReportedShare::Part(without_reported)) => {
                let Some(FileState::File { mode, .. }) = whole.after else {
                    return Ok(vec![attributed(whole, ChangeOrigin::Tangled)]);
                };
                let between = FileState::File { id: BlobId::of(&without_reported), mode };
                self.store.put_content(between, &without_reported)?;
                let reported = PathEdit { before: Some(between), ..whole };
                (PathEdit { after: Some(between), ..whole }, Some(reported))
            }
            Some(ReportedShare::Nothing) | None => (whole, None),
        };

        let mut edits = Vec::new();
        if let Some(origin) = self.origin_of_rest(step, rest, &own, &others, is_checkout)? {
            edits.push(attributed(rest, origin));
        }
        edits.extend(reported.map(|edit| attributed(edit, ChangeOrigin::Reported)));
        Ok(edits)
    }

    /// The origin of the `rest` of a step, which no lines of the turn's `own` reports account for.
    /// Returns `None` if another chat or git made it.
    fn origin_of_rest(
        &self,
        step: &FileObservation,
        rest: PathEdit,
        own: &[&EditReport],
        others: &[&EditReport],
        is_checkout: bool,
    ) -> Result<Option<ChangeOrigin>> {
        let own_command = self.was_command_running(step, true);
        let other_command = self.was_command_running(step, false);
        let other_report = !others.is_empty();
        let report_without_lines = own.iter().find(|report| report.replacements.is_empty());
        Ok(match report_without_lines {
            Some(report) if report.is_unmatched => Some(ChangeOrigin::Tangled),
            Some(_) if other_report => Some(ChangeOrigin::Contested),
            Some(report) if other_command && !report.asked_permission => {
                Some(ChangeOrigin::Contested)
            }
            Some(report) if is_checkout && !report.asked_permission => Some(ChangeOrigin::Checkout),
            Some(_) => Some(ChangeOrigin::Reported),
            None if own_command && other_report => {
                (!self.is_explained_by(others, rest)?).then_some(ChangeOrigin::Contested)
            }
            None if own_command && other_command => Some(ChangeOrigin::Contested),
            None if own_command && is_checkout => Some(ChangeOrigin::Checkout),
            None if own_command && self.was_user_active(step) => Some(ChangeOrigin::Attended),
            None if own_command => Some(ChangeOrigin::Unreported),
            None if other_command || is_checkout || other_report => None,
            None => Some(ChangeOrigin::Unexplained),
        })
    }

    /// Whether a command of this turn (`is_own`), or of another, can have made the step.
    fn was_command_running(&self, step: &FileObservation, is_own: bool) -> bool {
        self.commands.iter().any(|command| {
            command.is_own == is_own
                && overlap(command.ticks, &step.ticks)
                && step.path.is_within(&command.folder)
                && step.changed_at.is_none_or(|time| command.wall_time.contains(&time))
        })
    }

    fn was_user_active(&self, step: &FileObservation) -> bool {
        let Some(time) = step.changed_at else { return false };
        self.user_active_periods.iter().any(|period| period.contains(&time))
    }

    /// Whether other chats' reports leave nothing of an edit for a command to have done.
    fn is_explained_by(&self, reports: &[&EditReport], edit: PathEdit) -> Result<bool> {
        if reports.iter().any(|report| report.asked_permission && report.replacements.is_empty()) {
            return Ok(true);
        }
        Ok(self.share_of(&replacements_of(reports), edit)? == Some(ReportedShare::Whole))
    }

    /// How much of an edit the replacements account for. Returns `None` if lines can't tell, because
    /// there are no replacements or no line has changed.
    fn share_of(
        &self,
        replacements: &[TextReplacement],
        edit: PathEdit,
    ) -> Result<Option<ReportedShare>> {
        if replacements.is_empty() {
            return Ok(None);
        }
        let before = self.store.content_of(edit.before)?;
        let after = self.store.content_of(edit.after)?;
        Ok(if before == after { None } else { reported_share(replacements, &before, &after) })
    }
}

fn replacements_of(reports: &[&EditReport]) -> Vec<TextReplacement> {
    reports.iter().flat_map(|report| report.replacements.clone()).collect()
}

fn overlap(one: &Range<i64>, other: &Range<i64>) -> bool {
    one.start < other.end && other.start < one.end
}

/// The part of the project at `root` that lies at or in `path`.
fn part_of_project(root: &Path, path: &OsPath) -> Option<ProjectPath> {
    ProjectPath::relative_to(root, &path.0)
        .or_else(|| root.starts_with(&path.0).then(ProjectPath::default))
}
