//! Undoing and reverting. Each is a record of its own, so it can be undone in turn. The record is
//! written first and closed last, and one that is found open is taken back.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::Connection;

use super::apply::Writer;
use super::authorship::Sighting;
use super::item::Item;
use super::merge::Edit;
use super::plan::{Edits, Planner};
use super::records::{self, Body, Record};
use super::{
    Author, Change, Diff, History, Origin, Pick, RecordId, RecordKind, State, Uncovered, UndoPlan,
    Way,
};
use crate::context::listed_paths;
use crate::desktop::Event;
use crate::files::ProjectPath;
use crate::threads::ThreadId;
use crate::{Error, Result, locked};

/// For an agent, with the next message of its thread.
pub struct Note {
    pub record: RecordId,
    pub thread: ThreadId,
    pub text: String,
}

/// A change to the project that Sightline itself makes.
struct Deed<'a> {
    kind: RecordKind,
    thread: Option<&'a ThreadId>,
    root: &'a Path,
    reverses: &'a [RecordId],
    edits: Edits,
    /// The paths of `reverses` that it settles.
    settles: BTreeSet<ProjectPath>,
    /// In English, as the whole hidden block is.
    note: String,
}

impl History {
    pub fn preview(&self, root: &Path, records: &[RecordId]) -> Result<UndoPlan> {
        let (items, uncovered) = self.standing(records)?;
        let mut undone = Vec::new();
        for id in records {
            let (_, body) = self.vault.run(|db| records::get(db, *id))?;
            undone.extend(body.changes.into_iter().filter(|it| it.undone));
        }
        let files = Planner { vault: &self.vault, root }.preview(&items, &undone)?;
        Ok(UndoPlan { files, uncovered })
    }

    pub fn undo(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        records: &[RecordId],
        picks: &[Pick],
    ) -> Result<()> {
        let _writing = locked(&self.writing);
        let (items, _) = self.standing(records)?;
        let edits =
            self.vault.whole(|| Planner { vault: &self.vault, root }.edits(&items, picks))?;
        let picked: BTreeSet<_> = picks.iter().map(|it| &it.path).collect();
        let settled = items.iter().filter(|it| picked.contains(&it.change.path));
        let settles: BTreeSet<_> = settled.flat_map(Item::paths).cloned().collect();

        let first = records.first().ok_or(Error::TurnGone)?;
        let (kind, deed) = match self.vault.run(|db| records::get(db, *first))?.0.summary.kind {
            RecordKind::Turn => (RecordKind::Undo, "undid your earlier changes to"),
            _ => (RecordKind::Redo, "brought back the changes that they had undone in"),
        };
        let note =
            format!("The user {deed} {}. Read them again before editing.", listed_paths(&settles));
        self.carry_out(Deed { kind, thread, root, reverses: records, edits, settles, note })?;
        Ok(())
    }

    /// Takes one hunk of a diff, or all of it, out of the file as it is now. All of it settles the
    /// file in `records`.
    pub fn revert(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        (diff, hunk): (&Diff, Option<usize>),
        records: &[RecordId],
    ) -> Result<RecordId> {
        let _writing = locked(&self.writing);
        let planner = Planner { vault: &self.vault, root };
        let (target, path) = (diff.without(hunk)?, diff.path.readable());
        let is_whole = target.as_ref().map(|it| it.0) == diff.old.as_ref().map(|it| it.0);
        let from = diff.from.clone().filter(|_| is_whole);
        let edits = self.vault.whole(|| {
            let [before, after] =
                [&target, &diff.new].map(|it| it.as_ref().map(|it| self.vault.keep(it)));
            let edit = Edit { before: before.transpose()?, after: after.transpose()? };
            let item = Item { change: own_change(diff.path.clone(), edit), from: from.clone() };
            match planner.reverse(&item, Way::KeepLater)? {
                outcome if outcome.clash.is_some() => Err(Error::RevertOverlaps { path }),
                outcome if outcome.edits.is_empty() => Err(Error::RevertedAlready { path }),
                outcome => planner.complete(outcome.edits),
            }
        })?;

        let paths: BTreeSet<_> = std::iter::once(diff.path.clone()).chain(from).collect();
        let (part, listed) = (if is_whole { "the" } else { "some of the" }, listed_paths(&paths));
        let note =
            format!("The user reverted {part} changes to {listed}. Read it again before editing.");
        let (reverses, settles) = if is_whole { (records, paths) } else { Default::default() };
        self.carry_out(Deed {
            kind: RecordKind::Revert,
            thread,
            root,
            reverses,
            edits,
            settles,
            note,
        })
    }

    pub(super) fn standing(&self, ids: &[RecordId]) -> Result<(Vec<Item>, Vec<Uncovered>)> {
        let (mut changes, mut uncovered) = (Vec::new(), Vec::new());
        for id in ids.iter().collect::<BTreeSet<_>>() {
            let (_, body) = self.vault.run(|db| records::get(db, *id))?;
            changes.extend(body.changes.into_iter().filter(|it| !it.undone));
            uncovered.extend(body.uncovered);
        }
        uncovered.sort_by(|a, b| a.path.cmp(&b.path));
        uncovered.dedup();
        Ok((Item::all(&self.vault, changes)?, uncovered))
    }

    fn carry_out(&self, deed: Deed<'_>) -> Result<RecordId> {
        let Deed { kind, thread, root, reverses, edits, settles, note } = deed;
        let id = RecordId(self.tick());
        let changes = edits.iter().map(|(path, edit)| Change {
            implied: !settles.contains(path)
                && edit.before.or(edit.after).is_some_and(State::is_folder),
            ..own_change(path.clone(), *edit)
        });
        let body = Body { changes: changes.collect(), uncovered: Vec::new() };
        self.vault.run(|db| {
            records::open(db, (id, kind), (thread, None), root, reverses)?;
            records::set_body(db, id, &body)
        })?;

        let writer = Writer { vault: &self.vault, root, record: id };
        let done = self.vault.sync().and_then(|()| writer.write(&edits)).and_then(|()| {
            let sightings = self.sightings_of(root, &edits)?;
            self.vault.run(|db| {
                sightings.iter().try_for_each(|(root, it)| records::sight(db, root, it))?;
                reverses.iter().try_for_each(|it| settle(db, *it, &settles, true))?;
                let note = Some(&note).filter(|_| !edits.is_empty());
                db.execute("UPDATE records SET note = ?2 WHERE id = ?1", (id.0, note))?;
                records::close(db, id, self.tick())
            })
        });
        (self.show)(Event::Changes);
        if let Err(error) = done {
            self.take_back(&writer, &edits)?;
            return Err(error);
        }
        Ok(id)
    }

    /// So that a turn that runs meanwhile doesn't take these edits for its own.
    fn sightings_of(
        &self,
        root: &Path,
        edits: &Edits,
    ) -> Result<Vec<(std::path::PathBuf, Sighting)>> {
        let mut sightings = Vec::new();
        for watched in self.roots_in_turns(None)? {
            let during = self.last_scan_of(&watched)..self.tick();
            for (path, edit) in edits {
                let Some(path) = ProjectPath::below(&watched, &path.unresolved(root)) else {
                    continue;
                };
                for (state, author) in [(edit.before, Author::Unknown), (edit.after, Author::User)]
                {
                    let (path, during) = (path.clone(), during.clone());
                    sightings.push((watched.clone(), Sighting { path, state, author, during }));
                }
            }
        }
        Ok(sightings)
    }

    /// If this fails too, the record stays open, and the next start tries again.
    fn take_back(&self, writer: &Writer<'_>, edits: &Edits) -> Result<()> {
        writer
            .take_back(edits)
            .map_err(|error| Error::UndoHalfDone { cause: error.to_string() })?;
        self.vault.run(|db| records::delete(db, writer.record))
    }

    /// At the app's start. It gives what the user has to be told.
    pub fn recover(&self) -> Result<Vec<Error>> {
        if !self.vault.exists() {
            return Ok(Vec::new());
        }
        if let Some(damage) = self.vault.set_aside_if_damaged()? {
            return Ok(vec![damage]);
        }
        let latest = "SELECT max(coalesce((SELECT max(ended) FROM records), 0), coalesce((SELECT max(id) FROM records), 0))";
        self.set_clock_past(self.vault.run(|db| Ok(db.query_row(latest, [], |row| row.get(0))?))?);

        let (turns, deeds): (Vec<Record>, _) = self
            .vault
            .run(records::unended)?
            .into_iter()
            .partition(|it| it.summary.kind == RecordKind::Turn);
        *locked(&self.left_open) = turns;
        let recover = |Record { summary, root, .. }: Record| {
            let (_, body) = self.vault.run(|db| records::get(db, summary.id))?;
            let edits =
                body.changes.into_iter().filter_map(|it| Some((it.path, *it.edits.first()?)));
            let writer = Writer { vault: &self.vault, root: &root, record: summary.id };
            let taken_back = crate::files::picker::real_folder(&root)
                .map_err(|error| Error::UndoHalfDone { cause: error.to_string() })
                .and_then(|_| self.take_back(&writer, &edits.collect()));
            Ok(taken_back.err().unwrap_or(Error::UndoCutShort { path: root.display().to_string() }))
        };
        deeds.into_iter().map(recover).collect()
    }

    /// Those that no thread has stored yet.
    pub fn notes(&self) -> Result<Vec<Note>> {
        if !self.vault.exists() {
            return Ok(Vec::new());
        }
        self.vault.run(|db| {
            let sql =
                "SELECT id, thread, note FROM records WHERE note NOT NULL AND thread NOT NULL";
            let mut query = db.prepare_cached(sql)?;
            let notes = query.query_map([], |row| {
                Ok(Note {
                    record: RecordId(row.get(0)?),
                    thread: ThreadId(row.get(1)?),
                    text: row.get(2)?,
                })
            })?;
            Ok(notes.collect::<Result<_, _>>()?)
        })
    }

    pub fn forget_note(&self, record: RecordId) -> Result<()> {
        let sql = "UPDATE records SET note = NULL WHERE id = ?1";
        self.vault.run(|db| Ok(db.execute(sql, [record.0]).map(drop)?))
    }
}

fn own_change(path: ProjectPath, edit: Edit) -> Change {
    Change {
        path,
        edits: vec![edit],
        origin: Origin::Reported,
        lines: None,
        implied: false,
        undone: false,
    }
}

/// Marks `paths` in a record, and the other way in the records that it had reversed.
fn settle(
    db: &Connection,
    id: RecordId,
    paths: &BTreeSet<ProjectPath>,
    undone: bool,
) -> Result<()> {
    let (record, mut body) = match records::get(db, id) {
        Err(Error::TurnGone) => return Ok(()),
        other => other?,
    };
    let own = body.changes.iter_mut().filter(|it| paths.contains(&it.path) && it.undone != undone);
    let marked = own.map(|change| {
        change.undone = undone;
        change.path.clone()
    });
    let marked = marked.collect();
    records::set_body(db, id, &body)?;
    record.summary.reverses.iter().try_for_each(|it| settle(db, *it, &marked, !undone))
}
