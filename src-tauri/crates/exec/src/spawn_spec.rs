//! The description of a process to start, and the only code in the host that starts one.
//!
//! Every start, on pipes or in a terminal, takes its command line from `SpawnSpec::command_line`.
//! The supervisor wraps a program there, and a sandbox with `SpawnSpec::through`.

#![expect(clippy::disallowed_methods, reason = "this file is the one way to start a process")]

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use portable_pty::{CommandBuilder, SlavePty};
use process_wrap::tokio::CommandWrap;

use crate::child::ChildProcess;
use crate::environment::Environment;
use crate::supervisor::Mode;

/// A process to start. It gets exactly the variables of its environment, and on Windows no console
/// window. Its three streams are [`Stream::Null`] unless they are set.
#[must_use]
pub struct SpawnSpec {
    program: PathBuf,
    args: Vec<OsString>,
    environment: Environment,
    folder: PathBuf,
    lifetime: Lifetime,
    is_wrapped: bool,
    stdin: Stream,
    stdout: Stream,
    stderr: Stream,
}

/// How the life of a process is tied to the host's.
#[derive(Debug, Clone)]
pub enum Lifetime {
    /// The process and all its descendants end with the host, even if the host is killed. On Unix
    /// the `supervisor` program sees to that, and on Windows a Job object does. Start such a process
    /// as a `PipedProcess` or a `Pty`, which hold what keeps it alive.
    Supervised { supervisor: PathBuf },
    /// The process leads a session (on Windows, a Job object), so that its descendants can be ended
    /// with it and none can use the terminal that started the host. It may outlive the host.
    OwnSession,
    /// The process is a plain child in the host's process group.
    Attached { kill_on_drop: bool },
    /// The process is the user's to keep, and survives a Ctrl+C that is meant for the host.
    Detached,
}

/// What one of a process's standard streams is connected to. In a terminal all three are the terminal.
pub enum Stream {
    Null,
    /// A pipe whose other end the host gets.
    Piped,
    /// A file or a pipe that the caller has opened.
    Handle(Stdio),
}

impl SpawnSpec {
    /// Describes `program`, which runs in `folder`. See [`Environment::find_program`] for finding a program.
    pub fn new(
        program: &Path,
        environment: &Environment,
        folder: &Path,
        lifetime: Lifetime,
    ) -> Self {
        Self {
            program: program.to_owned(),
            args: Vec::new(),
            environment: environment.clone(),
            folder: folder.to_owned(),
            lifetime,
            is_wrapped: false,
            stdin: Stream::Null,
            stdout: Stream::Null,
            stderr: Stream::Null,
        }
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Sets a variable that holds no secret. Unlike [`Environment::with_variables`], this doesn't show the
    /// value to the masker.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.set(name, value.as_ref());
        self
    }

    pub fn env_remove(mut self, name: &str) -> Self {
        self.environment.remove(name);
        self
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Runs the program through `wrapper`, which gets `args`, then the program and its arguments.
    /// A supervisor stays outside the wrapper.
    pub fn through(mut self, wrapper: &Path, mut args: Vec<OsString>) -> Self {
        args.push(self.program.into());
        args.append(&mut self.args);
        Self { program: wrapper.to_owned(), args, is_wrapped: true, ..self }
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.is_wrapped
    }

    pub fn stdin(self, stdin: Stream) -> Self {
        Self { stdin, ..self }
    }

    pub fn stdout(self, stdout: Stream) -> Self {
        Self { stdout, ..self }
    }

    pub fn stderr(self, stderr: Stream) -> Self {
        Self { stderr, ..self }
    }

    /// Starts the process. This must be called inside the async runtime.
    pub fn spawn(self) -> io::Result<ChildProcess> {
        let mode = if matches!(self.stdin, Stream::Null) { Mode::NoInput } else { Mode::Pipes };
        self.spawn_in_mode(mode)
    }

    /// Starts the process, and tells its supervisor, if it has one, how to connect it.
    pub(crate) fn spawn_in_mode(self, mode: Mode) -> io::Result<ChildProcess> {
        let has_input = !matches!(self.stdin, Stream::Null);
        let (program, args) = self.command_line(mode);
        let mut wrapper = CommandWrap::with_new(program, |command| {
            command.args(args).env_clear().envs(self.environment.variables());
            command.current_dir(&self.folder);
        });
        let command = wrapper.command_mut();
        command.stdin(self.stdin).stdout(self.stdout).stderr(self.stderr);
        match self.lifetime {
            Lifetime::Supervised { .. } => {
                command.env("PWD", &self.folder);
                // Even without input there is a pipe, whose end tells the supervisor that the host
                // has gone.
                command.stdin(Stdio::piped());
            }
            Lifetime::Attached { kill_on_drop } => {
                command.kill_on_drop(kill_on_drop);
            }
            Lifetime::OwnSession | Lifetime::Detached => {}
        }
        apply_lifetime(&mut wrapper, &self.lifetime);
        let mut child = ChildProcess::new(wrapper.spawn()?);
        if cfg!(windows) && !has_input {
            // No supervisor reads that pipe here, so the program is given its end at once.
            drop(child.take_stdin());
        }
        tracing::debug!(id = child.id(), "a process started");
        Ok(child)
    }

    /// Runs the process to its end, and collects its stdout and stderr.
    pub async fn output(self) -> io::Result<Output> {
        self.stdout(Stream::Piped).stderr(Stream::Piped).spawn()?.wait_with_output().await
    }

    /// Starts the process in a terminal, where it always leads a session of its own.
    pub(crate) fn spawn_in_terminal(
        self,
        terminal: &dyn SlavePty,
    ) -> Result<Box<dyn portable_pty::Child + Send + Sync>, Box<dyn Error + Send + Sync>> {
        let (program, args) = self.command_line(Mode::Terminal);
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(&self.folder);
        command.env_clear();
        for (name, value) in self.environment.variables() {
            command.env(name, value);
        }
        command.env("PWD", &self.folder);
        let child = terminal.spawn_command(command)?;
        tracing::debug!(id = child.process_id(), "a process started in a terminal");
        Ok(child)
    }

    /// Returns the program and the arguments that the system is asked to run.
    fn command_line(&self, mode: Mode) -> (PathBuf, Vec<OsString>) {
        match &self.lifetime {
            Lifetime::Supervised { supervisor } if cfg!(unix) => {
                let mut args = vec![mode.flag().into(), self.program.clone().into()];
                args.extend_from_slice(&self.args);
                (supervisor.clone(), args)
            }
            _ => (self.program.clone(), self.args.clone()),
        }
    }
}

impl From<Stream> for Stdio {
    fn from(stream: Stream) -> Self {
        match stream {
            Stream::Null => Self::null(),
            Stream::Piped => Self::piped(),
            Stream::Handle(handle) => handle,
        }
    }
}

#[cfg(unix)]
fn apply_lifetime(wrapper: &mut CommandWrap, lifetime: &Lifetime) {
    use process_wrap::tokio::ProcessSession;

    match lifetime {
        Lifetime::Supervised { .. } => {
            wrapper.command_mut().arg0(crate::supervisor::PROCESS_NAME);
            // The session keeps the supervisor out of reach of signals that are meant for the host.
            wrapper.wrap(ProcessSession);
        }
        Lifetime::OwnSession => {
            wrapper.wrap(ProcessSession);
        }
        Lifetime::Detached => {
            wrapper.command_mut().process_group(0);
        }
        Lifetime::Attached { .. } => {}
    }
}

/// The standard library runs a `.cmd` file through `cmd.exe` by itself, and quotes its arguments.
#[cfg(windows)]
fn apply_lifetime(wrapper: &mut CommandWrap, lifetime: &Lifetime) {
    use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};
    use windows::Win32::System::Threading::CREATE_NO_WINDOW;

    wrapper.wrap(CreationFlags(CREATE_NO_WINDOW.0));
    match lifetime {
        Lifetime::Supervised { .. } => {
            wrapper.wrap(KillOnDrop).wrap(JobObject);
        }
        Lifetime::OwnSession => {
            wrapper.wrap(JobObject);
        }
        Lifetime::Attached { .. } | Lifetime::Detached => {}
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use rustix::process::{Pid, test_kill_process_group};
    use sysinfo::{ProcessesToUpdate, System};

    use super::*;

    fn spec(program: &str, lifetime: Lifetime) -> SpawnSpec {
        let environment = Environment::from_iter([("KEPT", "1"), ("REMOVED", "2")]);
        SpawnSpec::new(Path::new(program), &environment, Path::new("/"), lifetime)
    }

    // In a container a group's or session's leader can be outside, and its id is then 0. rustix's
    // `getpgid` and `getsid` panic at that, so these two functions ask in other ways.
    fn leads_group(id: u32) -> bool {
        test_kill_process_group(Pid::from_raw(id.cast_signed()).unwrap()).is_ok()
    }

    fn leads_session(id: u32) -> bool {
        let id = sysinfo::Pid::from_u32(id);
        let mut system = System::new().unwrap();
        system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
        system.process(id).unwrap().session_id() == Some(id)
    }

    #[tokio::test]
    async fn a_process_gets_exactly_the_variables_of_its_spec() {
        let env = spec("/usr/bin/env", Lifetime::Attached { kill_on_drop: true });
        let output = env.env("ADDED", "3").env_remove("REMOVED").output().await.unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), "ADDED=3\nKEPT=1\n");
    }

    #[tokio::test]
    async fn the_lifetime_decides_whether_a_process_leads_a_group_and_a_session() {
        for (lifetime, expected) in [
            (Lifetime::Attached { kill_on_drop: true }, [false, false]),
            (Lifetime::Detached, [true, false]),
            (Lifetime::OwnSession, [true, true]),
        ] {
            let mut cat = spec("/bin/cat", lifetime.clone()).stdin(Stream::Piped).spawn().unwrap();
            let id = cat.id().unwrap();
            let leads = [leads_group(id), leads_session(id)];
            drop(cat.take_stdin());
            cat.wait().await.unwrap();
            assert_eq!(leads, expected, "{lifetime:?}");
        }
    }

    #[test]
    fn only_a_supervised_program_is_run_through_the_supervisor() {
        let supervised = spec("/bin/agent", Lifetime::Supervised { supervisor: "/app".into() });
        let (program, args) = supervised.arg("--acp").command_line(Mode::Terminal);
        assert_eq!(program, Path::new("/app"));
        assert_eq!(args, ["--supervise-terminal", "/bin/agent", "--acp"]);

        let (program, args) = spec("/bin/sh", Lifetime::OwnSession).command_line(Mode::Terminal);
        assert_eq!(program, Path::new("/bin/sh"));
        assert!(args.is_empty());
    }
}
