//! Times the phases of a test run, and keeps their output readable while they run side by side.

use std::io::{self, BufRead, BufReader, PipeReader};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::shell::{self, announce};

/// How many of a failed command's last lines are repeated at the end of the run.
const REPEATED_LINES: usize = 80;
/// How long to wait for the rest of a command's output after its exit. A process that the command
/// left behind can keep the pipe open for ever.
const OUTPUT_GRACE: Duration = Duration::from_secs(5);

pub struct Phases {
    started: Instant,
    finished: Mutex<Vec<FinishedPhase>>,
}

struct FinishedPhase {
    name: &'static str,
    /// The time from the start of the run to the start of the phase.
    offset: Duration,
    duration: Duration,
    passed: bool,
    output: Vec<String>,
}

impl Phases {
    pub fn new() -> Self {
        Self { started: Instant::now(), finished: Mutex::default() }
    }

    /// Runs a function as a phase.
    pub fn time<T>(&self, name: &'static str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.record(name, |_| work())
    }

    /// Runs a command as a phase, and prints each line of its output after the phase's name.
    pub fn run(&self, name: &'static str, command: Command) -> Result<()> {
        self.record(name, |output| run_labelled(name, command, output))
    }

    /// Repeats the last lines of each phase that failed, then prints the table of times.
    pub fn print_summary(&self) {
        let mut phases = self.finished();
        phases.sort_by_key(|phase| phase.offset);
        for phase in phases.iter().filter(|phase| !phase.passed && !phase.output.is_empty()) {
            announce(&format!("The end of the output of {}, which failed", phase.name));
            let skipped = phase.output.len().saturating_sub(REPEATED_LINES);
            eprintln!("{}", phase.output[skipped..].join("\n"));
        }
        eprintln!("\n{:<16}{:>8}{:>8}", "phase", "start", "took");
        for FinishedPhase { name, offset, duration, passed, .. } in phases.iter() {
            let mark = if *passed { "" } else { "  FAILED" };
            eprintln!("{name:<16}{:>8}{:>8}{mark}", minutes(*offset), minutes(*duration));
        }
        eprintln!("{:<24}{:>8}", "total", minutes(self.started.elapsed()));
    }

    fn record<T>(
        &self,
        name: &'static str,
        work: impl FnOnce(&mut Vec<String>) -> Result<T>,
    ) -> Result<T> {
        announce(&format!("Starting {name}"));
        let offset = self.started.elapsed();
        let mut output = Vec::new();
        let result = work(&mut output);
        let duration = self.started.elapsed() - offset;
        let passed = result.is_ok();
        let outcome = if passed { "Finished" } else { "FAILED:" };
        announce(&format!("{outcome} {name} after {}", minutes(duration)));
        self.finished().push(FinishedPhase { name, offset, duration, passed, output });
        result
    }

    fn finished(&self) -> MutexGuard<'_, Vec<FinishedPhase>> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs both functions at once and to their end, and fails if either does.
pub fn side_by_side(
    first: impl FnOnce() -> Result<()> + Send,
    second: impl FnOnce() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let first = scope.spawn(first);
        let second_result = second();
        first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        second_result
    })
}

fn run_labelled(label: &'static str, mut command: Command, output: &mut Vec<String>) -> Result<()> {
    let description = shell::describe(&command);
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| format!("can't run `{description}`"))?;
    // The command holds the pipe's writing end, which must close before the reader sees the end.
    drop(command);

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || echo_lines(label, reader, &sender));
    let status = child.wait()?;
    let deadline = Instant::now() + OUTPUT_GRACE;
    while let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(line) = lines.recv_timeout(time_left)
    {
        output.push(line);
    }
    shell::ensure_success(&description, status)
}

fn echo_lines(label: &str, reader: PipeReader, sender: &mpsc::Sender<String>) {
    for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).trim_end().to_owned();
        eprintln!("[{label}] {line}");
        // Nobody listens once the phase has ended.
        let _ = sender.send(line);
    }
}

/// Formats a duration as `M:SS`.
fn minutes(duration: Duration) -> String {
    format!("{}:{:02}", duration.as_secs() / 60, duration.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::Shell;

    #[test]
    fn a_failure_on_either_side_fails_the_run_and_keeps_its_output() {
        let shell = Shell::new();
        let phases = Phases::new();
        let good = || phases.run("sample-good", shell.command("rustc", &["--version"]));
        let bad = || phases.run("sample-bad", shell.command("rustc", &["--no-such-option"]));

        assert!(side_by_side(good, good).is_ok());
        assert!(side_by_side(good, bad).is_err());
        assert!(side_by_side(bad, good).is_err());

        let finished = phases.finished();
        assert_eq!(finished.len(), 6);
        let failed = finished.iter().find(|phase| !phase.passed).unwrap();
        assert!(failed.output.concat().contains("no-such-option"));
    }
}
