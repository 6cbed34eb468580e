//! Keeps `undo.db` within its age and its size.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use rusqlite::Connection;
use sightline_diff::Id;
use sightline_model::{Gap, RecordId, Result, Uncovered};
use sightline_store::from_json;
use sightline_support::{blocking, locked, now};

use crate::evidence;
use crate::history::History;
use crate::records::{self, Body};
use crate::tree::{Folder, Node};
use crate::vault::Vault;

/// Only days on which the app ran are counted, so that a clock that jumps ahead costs one day.
const DAYS_KEPT: i64 = 30;
const DAY_MILLISECONDS: i64 = 24 * 60 * 60 * 1000;

impl History {
    pub const BUDGET: u64 = 2 << 30;

    /// While a turn runs it waits for the next time, unless the history is over its size or a
    /// secret file's copy has expired.
    pub async fn prune(self: Arc<Self>) -> Result<()> {
        blocking(move || {
            if !self.vault.exists() {
                return Ok(());
            }
            let (oldest_day, expired) = {
                let _writing = locked(&self.writing);
                (self.vault.run(|db| count_day(db, self.tick()))?, expire_secrets(&self.vault)?)
            };
            if !expired
                && self.vault.run(size)? <= self.budget
                && !self.roots_in_turns()?.is_empty()
            {
                return Ok(());
            }
            let _alone = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
            let mut before = Some(oldest_day);
            while let Some(time) = before {
                self.drop_before(time)?;
                before = match self.vault.run(size)? > self.budget {
                    true => self.vault.run(oldest_quarter)?,
                    false => None,
                };
            }
            // The snapshots in memory may refer to what has gone, and an idle project needs none.
            let running = self.roots_in_turns()?;
            locked(&self.watches).retain(|root, _| running.contains(root));
            (self.on_change)();
            self.vault.sync()
        })
        .await
    }

    /// For a folder that is gone for good.
    pub fn forget(&self, root: &Path) -> Result<()> {
        locked(&self.watches).remove(root);
        self.vault.run(|db| {
            db.execute("DELETE FROM records WHERE root = ?1", [records::spelled(root)])?;
            db.execute("DELETE FROM heads WHERE root = ?1", [records::spelled(root)])?;
            Ok(())
        })
    }

    pub(crate) fn drop_before(&self, time: i64) -> Result<()> {
        let (mut used, mut trees) = (HashSet::new(), Vec::new());
        self.vault.run(|db| {
            db.execute("DELETE FROM records WHERE ended <= ?1", [time])?;
            db.execute(&format!("DELETE FROM heads WHERE used_at <= ?1 AND {IDLE}"), [time])?;
            // The snapshots of running turns come last here, and so are walked first.
            let sql = format!(
                "SELECT tree, {IDLE} FROM heads UNION SELECT before, 0 FROM records WHERE before NOT NULL
                 ORDER BY 2 DESC"
            );
            for tree in db.prepare(&sql)?.query_map([], |row| Ok((Id(row.get(0)?), row.get::<_, bool>(1)?)))? {
                trees.push(tree?);
            }
            for body in db
                .prepare("SELECT body FROM records")?
                .query_map([], |it| from_json::<Body>(it, "body"))?
            {
                let edits = body?.changes.into_iter().flat_map(|it| [it.edits, it.journals.unwrap_or_default()].concat());
                used.extend(edits.flat_map(|it| [it.before, it.after]).filter_map(|it| it?.id()));
            }
            used.extend(evidence::objects(db)?);
            Ok(())
        })?;

        // Apart from `used`, because a file can have the very bytes of a stored folder.
        let mut visited = HashSet::new();
        while let Some((tree, is_idle)) = trees.pop() {
            if visited.insert(tree) {
                for (_, node) in Folder::load_one(&self.vault, tree)?.entries {
                    match node {
                        // The next snapshot copies a secret file again.
                        Node::Leaf { secret: true, .. } if is_idle => {}
                        Node::Leaf { state, .. } => used.extend(state.id()),
                        Node::Folder { id, .. } => trees.push((id, is_idle)),
                        Node::Skipped { .. } => {}
                    }
                }
            }
        }

        let all: Vec<[u8; 32]> = self.vault.run(|db| {
            let mut query = db.prepare("SELECT id FROM objects")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })?;
        let unused: Vec<_> = all
            .into_iter()
            .filter(|it| !used.contains(&Id(*it)) && !visited.contains(&Id(*it)))
            .collect();
        // In small steps, which need little room on a disk that is full.
        unused.chunks(500).try_for_each(|some| {
            self.vault.run(|db| {
                let mut delete = db.prepare_cached("DELETE FROM objects WHERE id = ?1")?;
                Ok(some.iter().try_for_each(|id| delete.execute([id]).map(drop))?)
            })
        })
    }
}

/// Of a head.
const IDLE: &str = "root NOT IN (SELECT root FROM records WHERE ended IS NULL)";

/// Notes today, and gives the time at which the oldest day that is kept began.
fn count_day(db: &Connection, at: i64) -> Result<i64> {
    let add = "INSERT INTO days SELECT ?1, ?2 WHERE ?2 IS NOT (SELECT date FROM days ORDER BY at DESC LIMIT 1)";
    db.execute(add, (at, now() / DAY_MILLISECONDS))?;
    let oldest = "SELECT coalesce((SELECT at FROM days ORDER BY at DESC LIMIT 1 OFFSET ?1), 0)";
    let oldest = db.query_row(oldest, [DAYS_KEPT], |row| row.get(0))?;
    db.execute("DELETE FROM days WHERE at < ?1", [oldest])?;
    Ok(oldest)
}

/// Takes the files that hold secrets out of the records that are too old, or too far ahead for
/// their age to be known. Says whether there were any.
fn expire_secrets(vault: &Vault) -> Result<bool> {
    let sql = "SELECT id FROM records
               WHERE ended NOT NULL AND abs(made_at - ?1) >= ?2 AND body ->> 'has_expired' IS NOT 1";
    let params = (now(), crate::secrets::DAYS_KEPT * DAY_MILLISECONDS);
    let old: Vec<i64> = vault.run(|db| {
        Ok(db.prepare(sql)?.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
    })?;
    let mut any = false;
    for id in old.into_iter().map(RecordId) {
        let (_, mut body) = vault.run(|db| records::get(db, id))?;
        for change in body.changes.extract_if(.., |it| !it.implied && it.expires(vault)) {
            body.uncovered.push(Uncovered { path: change.path.readable(), why: Gap::Expired });
            any = true;
        }
        body.has_expired = true;
        vault.run(|db| records::set_body(db, id, &body))?;
    }
    Ok(any)
}

fn size(db: &Connection) -> Result<u64> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    Ok(db.query_row(sql, [], |row| row.get::<_, i64>(0))? as u64)
}

/// The time up to which a quarter of what can be dropped was last used.
fn oldest_quarter(db: &Connection) -> Result<Option<i64>> {
    let sql = format!(
        "SELECT ended FROM records WHERE ended NOT NULL
         UNION ALL SELECT used_at FROM heads WHERE {IDLE} ORDER BY 1"
    );
    let times: Vec<i64> =
        db.prepare(&sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(times.get(times.len() / 4).copied())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use sightline_model::Error;

    use super::*;
    use crate::history::Surroundings;
    use crate::recording::Work;
    use sightline_model::ThreadId;
    use sightline_model::TurnChanges;

    const BUDGET: u64 = 400_000;

    /// Bytes that don't compress.
    fn noise(seed: u8, kilobytes: u32) -> Vec<u8> {
        (0..kilobytes * 32).flat_map(|n| Id::of(format!("{seed} {n}").as_bytes()).0).collect()
    }

    async fn turn(history: &Arc<History>, root: &Path, file: &str, bytes: &[u8]) -> TurnChanges {
        let mut recording = history.begin(ThreadId("chat".into()), 0, root, true);
        while !recording.has_begun() {
            recording.progress().await;
        }
        recording.start("call", Work::Command(None));
        fs::write(root.join(file), bytes).unwrap();
        recording.end(true).await.unwrap()
    }

    fn history_in(data: &Path) -> Arc<History> {
        History::new(
            Surroundings { data: data.to_owned(), ..Surroundings::default() },
            BUDGET,
            || {},
        )
    }

    #[tokio::test]
    async fn turns_go_after_thirty_days_of_use_however_far_apart_those_are() {
        let (data, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (history, root) = (history_in(data.path()), project.path());
        let id = turn(&history, root, "a", b"1").await.turn;

        for day in 0..=DAYS_KEPT {
            assert!(history.preview(root, &[id]).is_ok(), "on day {day}");
            history.clone().prune().await.unwrap();
            history
                .vault
                .run(|db| Ok(db.execute("UPDATE days SET date = date - 400", [])?))
                .unwrap();
        }

        assert_eq!(history.preview(root, &[id]).unwrap_err(), Error::TurnGone);
    }

    #[tokio::test]
    async fn copies_are_kept_once_and_the_oldest_turns_go_first() {
        let (data, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (history, root) = (history_in(data.path()), project.path());
        for copy in 0..20 {
            turn(&history, root, &format!("copy{copy}"), &noise(0, 50)).await;
        }
        assert!(history.vault.run(size).unwrap() < 200_000);

        let mut turns = Vec::new();
        for seed in 1..9 {
            turns.push(turn(&history, root, "a", &noise(seed, 50)).await.turn);
        }
        assert!(history.vault.run(size).unwrap() > BUDGET);
        history.clone().prune().await.unwrap();

        assert!(history.vault.run(size).unwrap() <= BUDGET);
        assert_eq!(history.preview(root, &turns[..1]).unwrap_err(), Error::TurnGone);
        let last = history.preview(root, &turns[7..]).unwrap().files.remove(0);
        assert_eq!((last.ticked, last.problem), (true, None));
    }

    #[tokio::test]
    async fn a_full_history_gives_a_turn_no_undo_and_says_so() {
        let (data, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (history, root) = (history_in(data.path()), project.path());
        fs::write(root.join("large"), noise(0, 900)).unwrap();

        assert_eq!(turn(&history, root, "a", b"1").await.problem.unwrap().code, "history-full");

        fs::remove_file(root.join("large")).unwrap();
        assert_eq!(turn(&history, root, "a", b"2").await.list.count, 1);
    }
}
