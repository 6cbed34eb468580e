//! Which of the changes that were seen during a turn are the turn's own.
//!
//! Sightings cut each path's history into steps, and the acts that were under way tell whose each
//! step is. A step is the turn's if its agent reported those lines, or if one of its commands was
//! running and nothing else explains it. What is in doubt is listed, and isn't ticked.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use sightline_diff::{Id, State};
use sightline_model::{Origin, OsPath, ProjectPath, RecordId, Result};

use crate::claims::{self, Replacement, Share};
use crate::evidence::{Act, ActKind, Sighting, meet};
use crate::merge::Edit;
use crate::observing::paths_of;
use crate::vault::Vault;

/// One step of a path's history that is, or may be, the turn's.
pub struct Step {
    pub edit: Edit,
    pub origin: Origin,
    /// The whole step that was seen, if the agent reported an edit in it.
    pub reported_in: Option<Edit>,
}

pub struct Judge<'a> {
    vault: &'a Vault,
    root: &'a Path,
    turn: RecordId,
    /// The acts that name a path, by that path.
    named: HashMap<ProjectPath, Vec<&'a Act>>,
    commands: Vec<Command<'a>>,
    /// When the user is known to have been at work, in milliseconds since 1970.
    attended: Vec<Range<i64>>,
}

struct Command<'a> {
    is_own: bool,
    /// The folder in the project in which it ran.
    folder: ProjectPath,
    during: &'a Range<i64>,
    times: &'a Range<i64>,
}

/// An edit that an agent reported, as far as it concerns one path.
struct Report {
    turn: RecordId,
    asked: bool,
    /// Empty if it doesn't say what it changed, or if no step has that.
    replacements: Vec<Replacement>,
    /// It says what it changed, and no step has that.
    is_unmatched: bool,
}

impl<'a> Judge<'a> {
    pub fn new(
        vault: &'a Vault,
        root: &'a Path,
        turn: RecordId,
        acts: &'a [Act],
        attended: Vec<Range<i64>>,
    ) -> Self {
        let mut judge =
            Self { vault, root, turn, named: HashMap::new(), commands: Vec::new(), attended };
        for act in acts {
            let paths: BTreeSet<_> = match &act.kind {
                ActKind::Command { turn: owner, root: folder, times } => {
                    let is_own = *owner == turn;
                    let command = |folder| Command { is_own, folder, during: &act.during, times };
                    judge.commands.extend(within(root, folder).map(command));
                    continue;
                }
                ActKind::Checkout { places } => {
                    places.iter().filter_map(|it| within(root, it)).collect()
                }
                ActKind::User { places } | ActKind::Edit { places, .. } => {
                    let paths = |place: &OsPath| {
                        paths_of(root, &place.0).into_iter().chain(within(root, place))
                    };
                    places.iter().flat_map(paths).collect()
                }
            };
            for path in paths {
                judge.named.entry(path).or_default().push(act);
            }
        }
        judge
    }

    /// `sightings` are one path's, in order.
    pub fn steps(&self, path: &ProjectPath, sightings: &[Sighting]) -> Result<Vec<(usize, Step)>> {
        let acts: Vec<_> =
            path.ancestors().filter_map(|it| self.named.get(&it)).flatten().copied().collect();
        let is_during = |sighting: &Sighting, wanted: fn(&ActKind) -> bool| {
            acts.iter().any(|act| wanted(&act.kind) && meet(&act.during, &sighting.during))
        };
        let is_users =
            |sighting: &Sighting| is_during(sighting, |it| matches!(it, ActKind::User { .. }));
        let mut reports = self.reports_by_step(path, &acts, sightings, is_users)?;

        let mut steps = Vec::new();
        for (index, sighting) in sightings.iter().enumerate().filter(|it| !is_users(it.1)) {
            let is_gits = is_during(sighting, |it| matches!(it, ActKind::Checkout { .. }));
            let reports = reports.remove(&index).unwrap_or_default();
            steps.extend(
                self.judge(sighting, &reports, is_gits)?.into_iter().map(|step| (index, step)),
            );
        }
        Ok(steps)
    }

    /// A report belongs to the latest step that has some of its lines. One that names no lines
    /// belongs to the last step before it, or to all since its agent was given permission.
    fn reports_by_step(
        &self,
        path: &ProjectPath,
        acts: &[&Act],
        sightings: &[Sighting],
        is_users: impl Fn(&Sighting) -> bool,
    ) -> Result<BTreeMap<usize, Vec<Report>>> {
        let mut reports: BTreeMap<usize, Vec<Report>> = BTreeMap::new();
        for act in acts {
            let ActKind::Edit { turn, replacements, asked, .. } = &act.kind else { continue };
            let text = |id: Id| {
                Result::<_>::Ok(String::from_utf8_lossy(&self.vault.get(id)?).into_owned())
            };
            let mut texts = Vec::new();
            for it in
                replacements.iter().filter(|it| paths_of(self.root, &it.place.0).contains(path))
            {
                texts.push((it.old.map(text).transpose()?, text(it.new)?));
            }
            let is_candidate = |index: &usize| {
                meet(&sightings[*index].during, &act.during) && !is_users(&sightings[*index])
            };
            let candidates: Vec<_> = (0..sightings.len()).rev().filter(is_candidate).collect();

            let (mut matched, mut is_unmatched) = (None, false);
            for index in candidates.iter().filter(|_| !texts.is_empty()) {
                match self.share(&texts, edit_of(&sightings[*index]))? {
                    Some(Share::Nothing) => is_unmatched = true,
                    Some(_) => {
                        matched = Some(*index);
                        break;
                    }
                    None => {}
                }
            }
            let report = |replacements, is_unmatched| Report {
                turn: *turn,
                asked: *asked,
                replacements,
                is_unmatched,
            };
            if let Some(index) = matched {
                reports.entry(index).or_default().push(report(texts, false));
                continue;
            }
            for index in candidates.into_iter().take(if *asked { usize::MAX } else { 1 }) {
                reports.entry(index).or_default().push(report(Vec::new(), is_unmatched));
            }
        }
        Ok(reports)
    }

    fn judge(&self, sighting: &Sighting, reports: &[Report], is_gits: bool) -> Result<Vec<Step>> {
        let whole = edit_of(sighting);
        let (own, others): (Vec<_>, Vec<_>) = reports.iter().partition(|it| it.turn == self.turn);
        let step =
            |edit, origin| Step { edit, origin, reported_in: (!own.is_empty()).then_some(whole) };
        let texts: Vec<_> = own.iter().flat_map(|it| it.replacements.clone()).collect();
        let (rest, reported) = match self.share(&texts, whole)? {
            Some(Share::Whole) => return Ok(vec![step(whole, Origin::Reported)]),
            Some(Share::Tangled) => return Ok(vec![step(whole, Origin::Tangled)]),
            Some(Share::Part(bytes)) => {
                let Some(State::File { mode, .. }) = whole.after else {
                    return Ok(vec![step(whole, Origin::Tangled)]);
                };
                let between =
                    Some(self.vault.keep(&(State::File { id: Id::of(&bytes), mode }, bytes))?);
                (
                    Edit { after: between, ..whole },
                    Some(step(Edit { before: between, ..whole }, Origin::Reported)),
                )
            }
            Some(Share::Nothing) | None => (whole, None),
        };

        let running = |is_own: bool| {
            self.commands.iter().any(|it| {
                it.is_own == is_own
                    && meet(it.during, &sighting.during)
                    && sighting.path.is_within(&it.folder)
                    && sighting.changed_at.is_none_or(|time| it.times.contains(&time))
            })
        };
        let (own_command, others_command) = (running(true), running(false));
        let is_attended = || {
            sighting
                .changed_at
                .is_some_and(|time| self.attended.iter().any(|it| it.contains(&time)))
        };
        let origin = match own.iter().find(|it| it.replacements.is_empty()) {
            Some(report) if report.is_unmatched => Some(Origin::Tangled),
            Some(_) if !others.is_empty() => Some(Origin::Contested),
            Some(report) if others_command && !report.asked => Some(Origin::Contested),
            Some(report) if is_gits && !report.asked => Some(Origin::Checkout),
            Some(_) => Some(Origin::Reported),
            None if own_command && !others.is_empty() => {
                (!self.explain(&others, rest)?).then_some(Origin::Contested)
            }
            None if own_command && others_command => Some(Origin::Contested),
            None if own_command && is_gits => Some(Origin::Checkout),
            None if own_command && is_attended() => Some(Origin::Attended),
            None if own_command => Some(Origin::Unreported),
            None if others_command || is_gits || !others.is_empty() => None,
            None => Some(Origin::Unexplained),
        };
        Ok(origin.map(|origin| step(rest, origin)).into_iter().chain(reported).collect())
    }

    /// Whether other chats' reports leave nothing of a step for a command to have done.
    fn explain(&self, reports: &[&Report], edit: Edit) -> Result<bool> {
        let texts: Vec<_> = reports.iter().flat_map(|it| it.replacements.clone()).collect();
        Ok(reports.iter().any(|it| it.asked && it.replacements.is_empty())
            || self.share(&texts, edit)? == Some(Share::Whole))
    }

    /// `None` where lines can't tell: with no replacements, or no change of lines.
    fn share(&self, texts: &[Replacement], edit: Edit) -> Result<Option<Share>> {
        if texts.is_empty() {
            return Ok(None);
        }
        let (before, after) = (self.vault.bytes_of(edit.before)?, self.vault.bytes_of(edit.after)?);
        Ok(if before == after { None } else { claims::share_of(texts, &before, &after) })
    }
}

fn edit_of(sighting: &Sighting) -> Edit {
    Edit { before: sighting.before, after: sighting.after }
}

/// The part of the project that lies at or in `place`.
fn within(root: &Path, place: &OsPath) -> Option<ProjectPath> {
    ProjectPath::below(root, &place.0)
        .or_else(|| root.starts_with(&place.0).then(ProjectPath::default))
}
