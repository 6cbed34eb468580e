//! Follows a group of processes that have no supervisor of their own, and ends them.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::time::Duration;

use sightline_support::blocking;
use tokio::time::{Instant, sleep};

use crate::process_table::{ProcessKey, ProcessRow, ProcessTable, end_process};

/// The time between SIGTERM and SIGKILL for a process that is stopped.
pub(crate) const STOP_GRACE: Duration = Duration::from_secs(3);
/// How long SIGKILL is repeated for a process that doesn't go.
const KILL_TIMEOUT: Duration = Duration::from_secs(3);
const ROUND_INTERVAL: Duration = Duration::from_millis(50);

/// The session of this process, which it shares with whatever else the user has started there. Its
/// leader may have exited, or in a container be out of sight, so no leader shows that it is shared.
static OWN_SESSION: LazyLock<Option<u32>> = LazyLock::new(|| {
    let id = std::process::id();
    ProcessTable::read_some([id]).get(id).and_then(|row| row.session)
});

/// Some processes with their descendants, and whatever else is in their sessions. A session keeps
/// an orphan in the family after its parent has gone.
#[derive(Debug, Clone, Default)]
pub struct ProcessFamily {
    members: HashSet<ProcessKey>,
    sessions: HashSet<u32>,
}

impl ProcessFamily {
    /// The family of a process that the host has just started. This may block.
    pub fn of_child(id: u32) -> Self {
        let mut family = Self::default();
        if let Some(row) = ProcessTable::read_some([id]).get(id) {
            family.add(row);
        }
        family
    }

    /// Adds a process, and its session unless that is the host's own or a stranger leads it.
    pub fn add(&mut self, row: &ProcessRow) {
        self.members.insert(row.key);
        self.sessions.extend(row.session.filter(|_| row.session != *OWN_SESSION));
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn contains(&self, key: ProcessKey) -> bool {
        self.members.contains(&key)
    }

    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|key| key.id)
    }

    /// Whether a process that is known to be a member lives. This may block.
    pub fn has_known_survivor(&self) -> bool {
        let table = ProcessTable::read_some(self.ids());
        self.members.iter().any(|key| table.contains(*key))
    }

    /// Drops the members that have exited, and adds the new ones.
    pub fn refresh(&mut self, table: &ProcessTable) {
        self.members.retain(|key| table.contains(*key));
        // A session that a stranger leads is a shared one, or a new one with a reused id.
        self.sessions.retain(|id| table.get(*id).is_none_or(|row| self.members.contains(&row.key)));
        let in_sessions = table.rows().filter_map(|row| {
            row.session.filter(|id| self.sessions.contains(id)).map(|id| (row.key, id))
        });
        let (keys, sessions): (Vec<_>, _) = in_sessions.unzip();
        self.sessions = sessions;
        self.members.extend(keys);

        let mut parents: Vec<_> = self.members.iter().copied().collect();
        while let Some(parent) = parents.pop() {
            for child in table.children(parent) {
                if self.members.insert(child.key) {
                    parents.push(child.key);
                }
            }
        }
    }

    /// Sends SIGTERM to every member, and after a while SIGKILL until none is left.
    pub async fn terminate(mut self) {
        let started = Instant::now();
        let mut is_first_round = true;
        while !self.is_empty() && started.elapsed() < STOP_GRACE + KILL_TIMEOUT {
            let by_force = started.elapsed() >= STOP_GRACE;
            self = blocking(move || {
                self.refresh(&ProcessTable::read());
                if is_first_round || by_force {
                    for key in &self.members {
                        end_process(*key, by_force);
                    }
                }
                self
            })
            .await;
            is_first_round = false;
            sleep(ROUND_INTERVAL).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No real process has an id this large, so no made-up session is the test's own.
    const FIRST_ID: u32 = 1 << 30;

    fn row(id: u32, start: u64, parent: u32, session: u32) -> ProcessRow {
        let key = ProcessKey { id: FIRST_ID + id, start };
        let session = Some(FIRST_ID + session);
        ProcessRow { key, parent: Some(FIRST_ID + parent), session, started_at: 0 }
    }

    fn ids_after(family: &mut ProcessFamily, rows: &[ProcessRow]) -> Vec<u32> {
        family.refresh(&rows.iter().copied().collect());
        let mut ids: Vec<_> = family.ids().map(|id| id - FIRST_ID).collect();
        ids.sort_unstable();
        ids
    }

    #[test]
    fn a_family_keeps_its_orphans_and_takes_in_no_stranger_with_a_reused_id() {
        let shell = row(10, 5, 2, 10);
        let mut family = ProcessFamily::default();
        family.add(&shell);
        let older = row(9, 1, 10, 9);
        assert_eq!(ids_after(&mut family, &[shell, row(11, 5, 10, 11), older]), [10, 11]);

        let daemon = row(11, 5, 1, 11);
        let orphan = row(12, 6, 1, 10);
        assert_eq!(ids_after(&mut family, &[daemon, orphan, row(13, 6, 1, 13)]), [11, 12]);

        let strangers = [row(10, 9, 1, 10), row(11, 9, 10, 10), row(12, 9, 11, 10)];
        assert_eq!(ids_after(&mut family, &strangers), [0; 0]);
    }

    #[test]
    fn the_hosts_own_session_is_no_family_even_when_its_leader_has_gone() {
        let child = ProcessRow { session: *OWN_SESSION, ..row(10, 5, 2, 0) };
        let neighbour = ProcessRow { session: *OWN_SESSION, ..row(11, 5, 1, 0) };
        let mut family = ProcessFamily::default();
        family.add(&child);
        assert_eq!(ids_after(&mut family, &[child, neighbour]), [10]);
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn a_process_with_the_same_id_and_another_start_is_not_ended() {
        use std::os::unix::process::ExitStatusExt;

        use crate::{Environment, Lifetime, SpawnSpec, Stream};

        let lifetime = Lifetime::Attached { kill_on_drop: true };
        let cat =
            SpawnSpec::new("/bin/cat".as_ref(), &Environment::default(), "/".as_ref(), lifetime);
        let mut cat = cat.stdin(Stream::Piped).spawn().unwrap();
        let _input = cat.take_stdin();
        let id = cat.id().unwrap();
        let key = ProcessTable::read_some([id]).get(id).unwrap().key;

        end_process(ProcessKey { start: key.start + 1, ..key }, true);
        ProcessFamily::of_child(id).terminate().await;

        assert_eq!(cat.wait().await.unwrap().signal(), Some(signal_hook::consts::SIGTERM));
    }
}
