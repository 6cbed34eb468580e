//! Reads the system's list of processes, and what it tells of one. Everything here may block.

use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;

use sysinfo::{
    Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind,
};

/// Names one process for good, although its id is given out again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProcessKey {
    pub id: u32,
    /// When it started, in seconds, on a clock that setting the time doesn't move.
    pub start: u64,
}

/// A living process.
#[derive(Debug, Clone, Copy)]
pub struct ProcessRow {
    pub key: ProcessKey,
    pub parent: Option<u32>,
    /// The id of its session's leader. Windows has no such sessions.
    pub session: Option<u32>,
    /// When it started, in milliseconds since 1970. This may be up to two seconds early.
    pub started_at: i64,
}

/// The living processes at one moment.
#[derive(Default)]
pub struct ProcessTable(HashMap<u32, ProcessRow>);

/// What a process runs, and where.
#[derive(Debug, Default)]
pub struct ProcessDetails {
    /// The program and its arguments.
    pub words: Vec<String>,
    pub folder: Option<PathBuf>,
    /// Whether its stdin is a pipe or a socket. Only Linux tells that.
    pub reads_pipe: bool,
}

impl ProcessTable {
    pub fn read() -> Self {
        read_system(ProcessesToUpdate::All).1
    }

    /// Reads only the rows of these processes, which is much quicker.
    pub fn read_some(ids: impl IntoIterator<Item = u32>) -> Self {
        let ids: Vec<_> = ids.into_iter().map(Pid::from_u32).collect();
        read_system(ProcessesToUpdate::Some(&ids)).1
    }

    pub fn get(&self, id: u32) -> Option<&ProcessRow> {
        self.0.get(&id)
    }

    pub fn contains(&self, key: ProcessKey) -> bool {
        self.get(key.id).is_some_and(|row| row.key == key)
    }

    pub fn rows(&self) -> impl Iterator<Item = &ProcessRow> {
        self.0.values()
    }

    /// On Windows a process keeps the id of a parent that has gone, so an older one is no child.
    pub fn children(&self, parent: ProcessKey) -> impl Iterator<Item = &ProcessRow> {
        self.rows().filter(move |row| {
            row.parent == Some(parent.id) && row.key != parent && row.key.start >= parent.start
        })
    }
}

impl FromIterator<ProcessRow> for ProcessTable {
    fn from_iter<Rows: IntoIterator<Item = ProcessRow>>(rows: Rows) -> Self {
        Self(rows.into_iter().map(|row| (row.key.id, row)).collect())
    }
}

fn read_system(which: ProcessesToUpdate<'_>) -> (Option<System>, ProcessTable) {
    let Ok(mut system) = System::new() else { return Default::default() };
    // Linux counts from the boot, whose time of day moves when the clock is set.
    let epoch = if cfg!(target_os = "linux") { System::boot_time().unwrap_or(0) } else { 0 };
    system.refresh_processes_specifics(which, true, ProcessRefreshKind::nothing().without_tasks());
    let living = system.processes().values().filter(|it| it.status() != ProcessStatus::Zombie);
    let rows = living.map(|process| ProcessRow {
        key: ProcessKey {
            id: process.pid().as_u32(),
            start: process.start_time().saturating_sub(epoch),
        },
        parent: process.parent().map(Pid::as_u32),
        session: if cfg!(unix) { process.session_id().map(Pid::as_u32) } else { None },
        started_at: process.start_time().cast_signed() * 1000,
    });
    let table = rows.collect();
    (Some(system), table)
}

/// Sends SIGTERM, or with `by_force` SIGKILL, unless the id has become another process's. Windows
/// only knows force.
pub(crate) fn end_process(key: ProcessKey, by_force: bool) {
    let id = Pid::from_u32(key.id);
    let (system, table) = read_system(ProcessesToUpdate::Some(&[id]));
    if table.contains(key)
        && let Some(process) = system.as_ref().and_then(|system| system.process(id))
    {
        process.kill_with(if by_force || cfg!(windows) { Signal::Kill } else { Signal::Term });
    }
}

pub fn read_details(id: u32) -> ProcessDetails {
    let Ok(mut system) = System::new() else { return ProcessDetails::default() };
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    let wanted = wanted.with_cmd(UpdateKind::Always).with_cwd(UpdateKind::Always);
    let ids = [Pid::from_u32(id)];
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, wanted);
    let Some(process) = system.process(ids[0]) else { return ProcessDetails::default() };
    let input = stream_path(id, 0).and_then(|path| path.read_link().ok()).unwrap_or_default();
    let input = input.to_string_lossy();
    ProcessDetails {
        words: process.cmd().iter().map(|word| word.to_string_lossy().into_owned()).collect(),
        folder: process.cwd().map(PathBuf::from),
        reads_pipe: input.starts_with("pipe:") || input.starts_with("socket:"),
    }
}

/// Opens the regular files that a process's stdout and stderr go to, deleted ones too. Only Linux
/// tells them.
pub fn open_output_files(id: u32) -> Vec<File> {
    let paths = [1, 2].into_iter().filter_map(|stream| stream_path(id, stream));
    paths.filter(|path| path.is_file()).filter_map(|path| File::open(path).ok()).collect()
}

fn stream_path(id: u32, stream: u8) -> Option<PathBuf> {
    cfg!(target_os = "linux").then(|| format!("/proc/{id}/fd/{stream}").into())
}
