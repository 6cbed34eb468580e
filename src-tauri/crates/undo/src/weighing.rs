//! Makes a turn's list of changes when it ends.

use std::collections::{BTreeMap, BTreeSet};

use sightline_diff::State;
use sightline_model::{ChangeList, Error, Gap, Origin, ProjectPath, RecordId, Result, Uncovered};
use sightline_support::locked;

use crate::authorship::{Judge, Step};
use crate::databases;
use crate::evidence::{self, Act, ActKind, Sighting};
use crate::history::History;
use crate::item::{joined, line_counts};
use crate::merge::Edit;
use crate::observing::real;
use crate::records::{self, Body, Change, Record};
use crate::tree::{Difference, Folder};

/// The permissions that a project's own folder gets back.
const ROOT_MODE: u32 = 0o755;

/// The part of a turn that Sightline didn't watch.
#[derive(Clone, Copy)]
pub enum Unwatched {
    Nothing,
    /// The agent woke by itself, and its first snapshot is that of the turn before. What it
    /// hasn't reported up to this time may have happened between the turns.
    Until(i64),
    /// The app was killed, and started again at this time.
    From(i64),
}

/// A turn's two snapshots.
struct Span<'a> {
    before: &'a Folder,
    after: &'a Folder,
}

impl Span<'_> {
    fn at(&self, path: &ProjectPath) -> Result<Edit, Gap> {
        Ok(Edit { before: self.before.state_at(path)?, after: self.after.state_at(path)? })
    }
}

impl History {
    /// `None` if there is nothing to list.
    pub(crate) fn weigh(&self, id: RecordId, unwatched: Unwatched) -> Result<Option<ChangeList>> {
        let (turn, _) = self.vault.run(|db| records::get(db, id))?;
        let after = self.snapshot(&turn.root, Ok)?;
        let before =
            Folder::load(&self.vault, turn.before.ok_or(Error::TurnGone)?, Some(&after.tree))?;
        let span = Span { before: &before, after: &after.tree };
        // An act is stored before it leaves the open ones, so this order misses none.
        let mut acts: Vec<Act> = locked(&self.open_acts).values().cloned().collect();
        let (mut sightings, stored) = self.vault.run(|db| {
            Ok((evidence::sightings(db, Some(&turn))?, evidence::acts(db, turn.began)?))
        })?;
        sightings.retain(|it| it.during.end <= after.noted);
        acts.splice(..0, stored);

        let mut body =
            self.vault.whole(|| self.body_of_turn(&turn, &span, sightings, &acts, unwatched))?;
        body.doubt_older(&self.vault, &turn.root, turn.made_at)?;
        body.doubt_moved_repositories(&turn.root);
        name_uncovered_edits(&mut body, &turn, span.after, &acts);
        self.vault.run(|db| records::set_body(db, id, &body))?;
        let list = self.list_of(body)?;
        Ok((list.count + list.uncovered_count > 0).then_some(list))
    }

    fn body_of_turn(
        &self,
        turn: &Record,
        span: &Span<'_>,
        sightings: Vec<Sighting>,
        acts: &[Act],
        unwatched: Unwatched,
    ) -> Result<Body> {
        let Difference { changed, mut uncovered, .. } = span.before.compare(span.after);
        let mut by_path: BTreeMap<_, Vec<_>> =
            changed.into_keys().map(|it| (it, Vec::new())).collect();
        for sighting in sightings {
            by_path.entry(sighting.path.clone()).or_default().push(sighting);
        }

        let attended = self.attended(&turn.root, turn.summary.id);
        let judge = Judge::new(&self.vault, &turn.root, turn.summary.id, acts, attended);
        let (mut changes, mut reported) = (Vec::new(), BTreeMap::new());
        for (path, sightings) in by_path {
            // A path can be left out at either end of the turn, and covered in between.
            let seen = sightings.first().zip(sightings.last());
            let seen = seen.map(|(first, last)| Edit { before: first.before, after: last.after });
            let Some(whole) = span.at(&path).ok().or(seen) else { continue };
            let secret = span.before.is_secret(&path) || span.after.is_secret(&path);
            if secret && !self.vault.has(whole.before)? {
                uncovered.push(Uncovered { path: path.readable(), why: Gap::Expired });
                continue;
            }
            let steps = steps_of(&judge, &path, whole, sightings, unwatched)?;
            reported.insert(path.clone(), steps.iter().filter_map(|it| it.reported_in).collect());
            let implied = (whole.before.is_none() && span.after.has_entries_in(&path))
                || (whole.after.is_none() && span.before.has_entries_in(&path));
            changes.extend(self.change_of(path, steps)?.map(|it| Change { implied, secret, ..it }));
        }
        self.contest_others(turn, &reported)?;

        let (mut changes, lost) =
            databases::fold_journals(&self.vault, changes, |path| span.at(path))?;
        uncovered.extend(lost);
        let covered: BTreeSet<_> = changes.iter().map(|it| it.path.readable()).collect();
        uncovered.retain(|it| !covered.contains(&it.path));
        if !turn.root.exists() {
            let edit = Edit { before: Some(State::Folder { mode: ROOT_MODE }), after: None };
            changes.push(Change {
                implied: true,
                ..Change::new(ProjectPath::default(), vec![edit], Origin::Unreported)
            });
        }
        let listed = changes.iter().filter(|it| !it.implied);
        let needed: BTreeSet<_> = listed.flat_map(|it| it.path.ancestors()).collect();
        changes.retain(|it| needed.contains(&it.path));
        Ok(Body { changes, uncovered, has_expired: false })
    }

    /// What nothing explains is listed only in a file that the agent didn't touch. In any other it
    /// is left alone, as a save in Sightline is.
    fn change_of(&self, path: ProjectPath, mut steps: Vec<Step>) -> Result<Option<Change>> {
        let is_strangers =
            |step: &Step| matches!(step.origin, Origin::Unexplained | Origin::Between);
        let shared = steps.iter().any(is_strangers) && !steps.iter().all(is_strangers);
        if shared {
            steps.retain(|it| !is_strangers(it));
        }
        let origin = steps.iter().map(|it| it.origin).fold(Origin::Reported, Ord::max);
        let mut edits = joined(&self.vault, steps.iter().map(|it| it.edit).collect())?;
        edits.retain(|it| it.before != Some(State::Uncopied));
        if edits.is_empty() {
            return Ok(None);
        }
        let lines = line_counts(&self.vault, &edits)?;
        Ok(Some(Change { lines, shared, ..Change::new(path, edits, origin) }))
    }

    /// A turn that ended before this one's report came may have taken that step for its own.
    fn contest_others(
        &self,
        turn: &Record,
        reported: &BTreeMap<ProjectPath, Vec<Edit>>,
    ) -> Result<()> {
        if reported.values().all(Vec::is_empty) {
            return Ok(());
        }
        self.vault.run(|db| {
            for other in records::turns_ended_during(db, turn)? {
                let (_, mut body) = records::get(db, other.summary.id)?;
                let mut contested = false;
                for change in &mut body.changes {
                    let mut steps = reported.get(&change.path).into_iter().flatten();
                    if steps.any(|step| {
                        change
                            .edits
                            .iter()
                            .any(|it| it.after == step.after && it.before == step.before)
                    }) {
                        change.origin = change.origin.max(Origin::Contested);
                        contested = true;
                    }
                }
                if contested {
                    records::set_body(db, other.summary.id, &body)?;
                }
            }
            Ok(())
        })
    }
}

fn steps_of(
    judge: &Judge<'_>,
    path: &ProjectPath,
    whole: Edit,
    mut sightings: Vec<Sighting>,
    unwatched: Unwatched,
) -> Result<Vec<Step>> {
    if let Unwatched::From(restart) = unwatched {
        sightings.retain(|it| it.during.end < restart);
    }
    let mut steps = Vec::new();
    for (index, mut step) in judge.steps(path, &sightings)? {
        let is_between_turns =
            matches!(unwatched, Unwatched::Until(time) if sightings[index].during.end <= time);
        if is_between_turns && matches!(step.origin, Origin::Unreported | Origin::Unexplained) {
            step.origin = Origin::Between;
        }
        steps.push(step);
    }
    let last_seen = sightings.last().map_or(whole.before, |it| it.after);
    if matches!(unwatched, Unwatched::From(_)) && last_seen != whole.after {
        let edit = Edit { before: last_seen, after: whole.after };
        steps.push(Step { edit, origin: Origin::Unwatched, reported_in: None });
    }
    Ok(steps)
}

/// Snapshots don't see into what they leave out, but the agent says where it has edited.
fn name_uncovered_edits(body: &mut Body, turn: &Record, after: &Folder, acts: &[Act]) {
    let places = acts.iter().flat_map(|act| match &act.kind {
        ActKind::Edit { turn: owner, places, .. } if *owner == turn.summary.id => places.as_slice(),
        _ => &[],
    });
    for place in places.map(|it| real(&it.0)) {
        let (path, why) = match ProjectPath::below(&turn.root, &place) {
            Some(path) => (path.readable(), after.state_at(&path).err()),
            None => (place.display().to_string(), Some(Gap::Outside)),
        };
        let is_listed = body.uncovered.iter().any(|it| it.path == path)
            || body.changes.iter().any(|it| it.path.readable() == path);
        if let Some(why) = why.filter(|_| !is_listed) {
            body.uncovered.insert(0, Uncovered { path, why });
        }
    }
}
