//! Taking deleted threads out of `undo.db`, and writing that file again when it has been removed.

use std::sync::PoisonError;

use sightline_model::{Result, ThreadId};
use sightline_store::{deleted, to_json};
use sightline_support::locked;

use crate::history::History;
use crate::{evidence, records};

impl History {
    /// Removes the threads' records, and every copy of a file that only they needed. It blocks, and
    /// waits until nothing else uses the history, so it must not be called through `run`.
    pub fn forget_threads(&self, threads: &[ThreadId]) -> Result<()> {
        if !self.vault.exists() {
            return Ok(());
        }
        let _alone = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
        let forget = || {
            self.vault.run(|db| {
                let own = "FROM records WHERE thread IN (SELECT value FROM json_each(?1))";
                // A folder's latest snapshot may hold what they wrote and the disk no longer has.
                let heads = format!(
                    "DELETE FROM heads WHERE root IN (SELECT root {own} AND standing + undone > 0)
                     AND root NOT IN (SELECT root FROM records WHERE ended IS NULL)"
                );
                db.execute(&heads, [to_json(&threads)?])?;
                let is_shared = format!(
                    "SELECT 1 {own} AND root IN (SELECT root FROM records WHERE ended IS NULL)"
                );
                if db.prepare(&is_shared)?.exists([to_json(&threads)?])? {
                    *locked(&self.owed_purge) = Some(self.tick());
                }
                db.execute(&format!("DELETE {own}"), [to_json(&threads)?])?;
                Ok(())
            })?;
            let running = self.roots_in_turns()?;
            self.vault.run(|db| evidence::drop_outside(db, &running))?;
            // The snapshots in memory refer to copies that are about to go.
            locked(&self.watches).retain(|root, _| running.contains(root));
            self.drop_before(i64::MIN)?;
            self.vault.outside_transaction(deleted::compact)
        };
        let forgotten = forget();
        (self.on_change)();
        forgotten.map_err(|error| self.vault.noting_damage(error))
    }

    /// A turn that was running in a deleted thread's folder needed to know what that thread did
    /// there. That goes once every turn of that time has ended. It blocks.
    pub(crate) fn purge_if_owed(&self) -> Result<()> {
        let Some(since) = *locked(&self.owed_purge) else { return Ok(()) };
        if self.vault.run(records::unended)?.iter().all(|it| it.summary.id.0 > since) {
            self.forget_threads(&[])?;
            locked(&self.owed_purge).take_if(|it| *it == since);
        }
        Ok(())
    }

    /// It blocks.
    pub fn write_again_if_removed(&self) -> Result<()> {
        self.vault.write_again_if_removed()
    }
}
