//! Keeps `undo.db` within its age and its size.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use rusqlite::Connection;

use super::records::{self, Body};
use super::tree::{Folder, Node};
use super::{History, Id};
use crate::desktop::Event;
use crate::store::from_json;
use crate::{Result, locked, on_disk};

const DAYS_KEPT: i64 = 30;

impl History {
    pub const BUDGET: u64 = 2 << 30;

    /// While a turn runs it waits for the next time, unless the history is over its size.
    pub async fn prune(self: Arc<Self>) -> Result<()> {
        on_disk(move || {
            if !self.vault.exists() {
                return Ok(());
            }
            if self.vault.run(size)? <= self.budget && !self.roots_in_turns(None)?.is_empty() {
                return Ok(());
            }
            let _alone = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
            let mut before = Some(self.tick() - DAYS_KEPT * 24 * 60 * 60 * 1000);
            while let Some(time) = before {
                self.drop_before(time)?;
                before = match self.vault.run(size)? > self.budget {
                    true => self.vault.run(oldest_quarter)?,
                    false => None,
                };
            }
            // The snapshots in memory may refer to what has gone, and an idle project needs none.
            let running = self.roots_in_turns(None)?;
            locked(&self.watches).retain(|root, _| running.contains(root));
            (self.show)(Event::Changes);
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

    fn drop_before(&self, time: i64) -> Result<()> {
        let (mut used, mut trees) = (HashSet::new(), Vec::new());
        self.vault.run(|db| {
            db.execute("DELETE FROM records WHERE ended <= ?1", [time])?;
            db.execute(&format!("DELETE FROM heads WHERE used_at <= ?1 AND {IDLE}"), [time])?;
            let sql =
                "SELECT tree FROM heads UNION SELECT before FROM records WHERE before NOT NULL";
            for tree in db.prepare(sql)?.query_map([], |row| row.get(0))? {
                trees.push(Id(tree?));
            }
            for body in db
                .prepare("SELECT body FROM records")?
                .query_map([], |it| from_json::<Body>(it, "body"))?
            {
                let edits = body?.changes.into_iter().flat_map(|it| it.edits);
                used.extend(edits.flat_map(|it| [it.before, it.after]).filter_map(|it| it?.id()));
            }
            used.extend(records::sightings(db, None)?.iter().filter_map(|it| it.state?.id()));
            Ok(())
        })?;

        // Apart from `used`, because a file can have the very bytes of a stored folder.
        let mut visited = HashSet::new();
        while let Some(tree) = trees.pop() {
            if visited.insert(tree) {
                for (_, node) in Folder::load_one(&self.vault, tree)?.entries {
                    match node {
                        Node::Leaf { state, .. } => used.extend(state.id()),
                        Node::Folder { id, .. } => trees.push(id),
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

    use super::*;
    use crate::changes::TurnChanges;
    use crate::threads::ThreadId;

    const BUDGET: u64 = 400_000;

    /// Bytes that don't compress.
    fn noise(seed: u8, kilobytes: u32) -> Vec<u8> {
        (0..kilobytes * 32).flat_map(|n| Id::of(format!("{seed} {n}").as_bytes()).0).collect()
    }

    async fn turn(history: &Arc<History>, root: &Path, file: &str, bytes: &[u8]) -> TurnChanges {
        let recording = history.begin(ThreadId("chat".into()), 0, root).await;
        fs::write(root.join(file), bytes).unwrap();
        history.end(recording, true).await.unwrap()
    }

    #[tokio::test]
    async fn copies_are_kept_once_and_the_oldest_turns_go_first() {
        let (data, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (history, root) = (
            History::new(data.path(), data.path(), Default::default(), BUDGET, drop),
            project.path(),
        );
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
        assert_eq!(history.preview(root, &turns[..1]).unwrap_err(), crate::Error::TurnGone);
        let last = history.preview(root, &turns[7..]).unwrap().files.remove(0);
        assert_eq!((last.ticked, last.problem), (true, None));
    }

    #[tokio::test]
    async fn a_full_history_gives_a_turn_no_undo_and_says_so() {
        let (data, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (history, root) = (
            History::new(data.path(), data.path(), Default::default(), BUDGET, drop),
            project.path(),
        );
        fs::write(root.join("large"), noise(0, 900)).unwrap();

        assert_eq!(turn(&history, root, "a", b"1").await.problem.unwrap().code, "history-full");

        fs::remove_file(root.join("large")).unwrap();
        assert_eq!(turn(&history, root, "a", b"2").await.list.count, 1);
    }
}
