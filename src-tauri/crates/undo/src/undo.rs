//! Undoing and reverting. Each is a record of its own, so it can be undone in turn. The record is
//! written first and closed last, and one that is found open is taken back.

use std::collections::BTreeSet;
use std::path::Path;

use sightline_diff::{Diff, Side, State, Way};
use sightline_model::{Error, Gap, Origin, ProjectPath, RecordId, Result, ThreadId, Uncovered};
use sightline_prompt::listed_paths;
use sightline_support::locked;

use crate::apply::Writer;
use crate::databases::{self, JOURNALS};
use crate::history::History;
use crate::item::Item;
use crate::merge::Edit;
use crate::plan::{Edits, Pick, Planner, UndoPlan, Undoing};
use crate::records::{self, Body, Change, Record, RecordKind};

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
    /// Those of the edited paths that are secret files.
    secrets: BTreeSet<ProjectPath>,
    /// In English, as the whole hidden block is.
    note: String,
}

impl History {
    /// The thread that made the first of the records, if one did.
    pub fn thread_of(&self, records: &[RecordId]) -> Result<Option<ThreadId>> {
        let first = records.first().ok_or(Error::TurnGone)?;
        Ok(self.vault.run(|db| records::get(db, *first))?.0.thread)
    }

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

    /// Gives how many of the picks have changed on disk.
    pub fn undo(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        records: &[RecordId],
        picks: &[Pick],
    ) -> Result<usize> {
        let _writing = locked(&self.writing);
        let (items, _) = self.standing(records)?;
        let Undoing { edits, settled, in_part } =
            self.vault.whole(|| Planner { vault: &self.vault, root }.undoing(&items, picks))?;
        if edits.is_empty() && settled.is_empty() {
            return Ok(0);
        }

        let first = records.first().ok_or(Error::TurnGone)?;
        let (kind, verb, what) = match self.vault.run(|db| records::get(db, *first))?.0.summary.kind
        {
            RecordKind::Turn => (RecordKind::Undo, "undid", "your earlier changes to"),
            _ => (RecordKind::Redo, "brought back", "the changes that they had undone in"),
        };
        let is_written = |item: &&Item| {
            let is_database = item.change.journals.is_some() && settled.contains(&item.change.path);
            is_database || item.paths().any(|it| edits.contains_key(it))
        };
        let written: Vec<_> =
            items.iter().filter(|it| !it.change.implied).filter(is_written).collect();
        let whole = written
            .iter()
            .flat_map(|it| it.paths())
            .filter(|it| settled.contains(it))
            .cloned()
            .collect();
        let mut note = String::new();
        for (part, paths) in [("", &whole), ("some of ", &in_part)] {
            if !paths.is_empty() {
                note += &format!("The user {verb} {part}{what} {}. ", listed_paths(paths));
            }
        }
        note += "Read them again before editing.";
        let secrets = written
            .iter()
            .filter(|it| it.change.is_secret())
            .flat_map(|it| it.paths())
            .cloned()
            .collect();
        let count = written.len();
        self.carry_out(Deed {
            kind,
            thread,
            root,
            reverses: records,
            edits,
            settles: settled,
            secrets,
            note,
        })?;
        Ok(count)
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
        // A diff knows nothing of the journals that belong to either of its versions.
        let place = diff.path.unresolved(root);
        let is_database = |side: &Side| {
            side.as_ref().is_some_and(|it| databases::is_database(diff.path.name(), &it.1))
        };
        if databases::is_on_disk(&place) || is_database(&diff.old) {
            if databases::is_open(&place) {
                return Err(Error::DatabaseOpen { path });
            }
            let has_journal = |suffix| {
                databases::journal_of(&diff.path, suffix)
                    .is_ok_and(|it| it.unresolved(root).exists())
            };
            if !records.is_empty() || JOURNALS.into_iter().any(has_journal) {
                return Err(Error::DatabaseNeedsUndo { path });
            }
        }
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
        let secrets = if diff.is_secret { paths.clone() } else { BTreeSet::new() };
        let (reverses, settles) = if is_whole { (records, paths) } else { Default::default() };
        self.carry_out(Deed {
            kind: RecordKind::Revert,
            thread,
            root,
            reverses,
            edits,
            settles,
            secrets,
            note,
        })
    }

    pub(crate) fn standing(&self, ids: &[RecordId]) -> Result<(Vec<Item>, Vec<Uncovered>)> {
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
        let Deed { kind, thread, root, reverses, edits, settles, secrets, note } = deed;
        let id = RecordId(self.tick());
        let changes = edits.iter().map(|(path, edit)| Change {
            implied: !settles.contains(path)
                && edit.before.or(edit.after).is_some_and(State::is_folder),
            secret: secrets.contains(path),
            ..own_change(path.clone(), *edit)
        });
        // While the record is open it has a change for each file, as taking it back needs.
        let written = Body { changes: changes.collect(), ..Body::default() };
        let span = |path: &ProjectPath| match edits.get(path) {
            Some(edit) => Ok(*edit),
            None => {
                let now =
                    Planner { vault: &self.vault, root }.now(path).map_err(|_| Gap::Unreadable)?;
                Ok(Edit { before: now, after: now })
            }
        };
        let (changes, uncovered) =
            databases::fold_journals(&self.vault, written.changes.clone(), span)?;
        let body = Body { changes, uncovered, has_expired: false };
        self.vault.run(|db| {
            records::open(db, (id, kind), (thread, None), root, reverses)?;
            records::set_body(db, id, &written)
        })?;

        // A turn that runs meanwhile must not take these edits for its own.
        let is_file = |edit: &Edit| !edit.before.or(edit.after).is_some_and(State::is_folder);
        let places: Vec<_> =
            edits.iter().filter(|it| is_file(it.1)).map(|it| it.0.unresolved(root)).collect();
        let _ = self.look_at(&places);
        let act = self.open_users_act(&places);
        let writer = Writer { vault: &self.vault, root, record: id };
        let done = self.vault.sync().and_then(|()| writer.write(&edits)).and_then(|()| {
            self.vault.run(|db| {
                records::set_body(db, id, &body)?;
                reverses.iter().try_for_each(|it| records::settle(db, *it, &settles, true))?;
                let note = Some(&note).filter(|_| !edits.is_empty());
                db.execute("UPDATE records SET note = ?2 WHERE id = ?1", (id.0, note))?;
                records::close(db, id, self.tick())
            })
        });
        let taken_back = if done.is_err() { self.take_back(&writer, &edits) } else { Ok(()) };
        let _ = self.close_users_act(act, &places);
        (self.on_change)();
        taken_back.and(done).map(|()| id)
    }

    /// If this fails too, the record stays open, and the next start tries again.
    fn take_back(&self, writer: &Writer<'_>, edits: &Edits) -> Result<()> {
        writer.take_back(edits).map_err(|error| Error::UndoHalfDone { cause: error.into() })?;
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
        let latest = "SELECT coalesce(max(at), 0) FROM (
            SELECT max(id) AS at FROM records UNION ALL SELECT max(ended) FROM records
            UNION ALL SELECT max(began) FROM records UNION ALL SELECT max(used_at) FROM heads
            UNION ALL SELECT max(at) FROM sightings UNION ALL SELECT max(at) FROM acts
            UNION ALL SELECT max(at) FROM days)";
        self.set_clock_past(self.vault.run(|db| Ok(db.query_row(latest, [], |row| row.get(0))?))?);

        let (turns, deeds): (Vec<Record>, _) = self
            .vault
            .run(records::unended)?
            .into_iter()
            .partition(|it| it.summary.kind == RecordKind::Turn);
        let restart = self.tick();
        *locked(&self.left_open) = turns.into_iter().map(|turn| (turn, restart)).collect();
        let recover = |Record { summary, root, .. }: Record| {
            let (_, body) = self.vault.run(|db| records::get(db, summary.id))?;
            let edits =
                body.changes.into_iter().filter_map(|it| Some((it.path, *it.edits.first()?)));
            let writer = Writer { vault: &self.vault, root: &root, record: summary.id };
            let taken_back = sightline_files::picker::real_folder(&root)
                .map_err(|error| Error::UndoHalfDone { cause: error.into() })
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
    Change::new(path, vec![edit], Origin::Reported)
}
