//! A throwaway machine: a home folder, a project and a network with made-up hosts.

#![expect(clippy::disallowed_methods, reason = "the tests prepare their files with plain commands")]
#![expect(clippy::unwrap_used, reason = "a fixture that can't be made fails its test")]

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use async_trait::async_trait;
use sightline_exec::{Environment, Lifetime, PipedProcess, SpawnSpec, Stream};
use sightline_files::DataFolder;
use sightline_sandbox::{Blocked, Sandbox, SandboxNotice, SandboxOwner, SandboxRequest, Sandboxes};
use sightline_settings::{Endpoint, Settings};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::RwLock;

pub const HELPER: &str = env!("CARGO_BIN_EXE_sandbox-for-tests");
/// Every made-up secret holds this.
pub const SECRET: &str = "fake7Secret9";
/// The address of every made-up host. It exists only in a test's own namespace.
pub const REMOTE: &str = "192.0.2.10";

const INSIDE: &str = "SIGHTLINE_TEST_NAMESPACE";
const SKIPPED: &str = "Skipped";
const PATIENCE: Duration = Duration::from_secs(120);

/// Prepares the namespace, and runs its arguments in it.
const ENTER: &str = r#"set -e
ip link set lo up
ip address add 192.0.2.10/32 dev lo
echo 0 > /proc/sys/net/ipv4/ip_unprivileged_port_start
printf '%s\n' '127.0.0.1 localhost loopback.test' '::1 localhost' \
    '192.0.2.10 shop.test api.shop.test other.test model.test proxy.test' \
    '192.0.2.10 registry.npmjs.org pypi.org index.crates.io static.crates.io' > "$0/hosts"
mount --bind "$0/hosts" /etc/hosts
echo 'hosts: files dns' > "$0/nsswitch.conf"
[ ! -e /etc/nsswitch.conf ] || mount --bind "$0/nsswitch.conf" /etc/nsswitch.conf
exec "$@""#;

/// Runs the calling test's body on a new machine, as a user with no capability.
pub fn with_machine(body: impl AsyncFnOnce(TestMachine)) {
    run_as(&["unshare", "--map-user=1000", "--map-group=1000"], body);
}

pub fn with_machine_as_root(body: impl AsyncFnOnce(TestMachine)) {
    run_as(&[], body);
}

/// Says why a test does nothing. Unlike `eprintln`, this shows although the test passes.
pub fn skip(reason: &str) {
    let name = thread::current().name().unwrap().to_owned();
    let _ = writeln!(io::stderr(), "{SKIPPED} {name}, because {reason}");
}

fn run_as(user: &[&str], body: impl AsyncFnOnce(TestMachine)) {
    let is_linux = cfg!(target_os = "linux");
    if env::var_os(if is_linux { INSIDE } else { "SIGHTLINE_TEST_SEATBELT" }).is_some() {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let limited = async { tokio::time::timeout(PATIENCE, body(TestMachine::new())).await };
        return runtime.block_on(limited).unwrap();
    }
    if !is_linux {
        return skip("SIGHTLINE_TEST_SEATBELT isn't set");
    }
    if env::var_os("SIGHTLINE_SANDBOX").is_some() {
        return skip("Sightline's sandbox can't run inside itself");
    }
    let scratch = tempfile::tempdir().unwrap();
    let enter = || {
        let mut command = Command::new("unshare");
        command.env("PATH", format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap()));
        command.args(["-rnm", "sh", "-c", ENTER]).arg(scratch.path()).args(user);
        command
    };
    let probe = "bwrap --unshare-all --ro-bind / / --proc /proc true";
    match enter().args(probe.split(' ')).output() {
        Ok(output) if output.status.success() => {}
        Ok(output) => return skip(&format!("bubblewrap can't run here: {}", text_of(&output))),
        Err(error) => return skip(&format!("unshare can't run here: {error}")),
    }
    let mut test = enter();
    test.arg(env::current_exe().unwrap()).args([thread::current().name().unwrap(), "--exact"]);
    let output = text_of(&test.env(INSIDE, "1").output().unwrap());
    assert!(output.contains("test result: ok. 1 passed"), "{output}");
    for line in output.lines().filter(|line| line.starts_with(SKIPPED)) {
        let _ = writeln!(io::stderr(), "{line}");
    }
}

/// Answers for the user, and records what it is asked and told.
#[derive(Default)]
pub struct TestOwner {
    pub allowed: Mutex<Vec<String>>,
    pub asked: Mutex<Vec<String>>,
    pub notices: Mutex<Vec<SandboxNotice>>,
    pub stand_ins: Mutex<Vec<Blocked>>,
    /// No answer is given while a test holds this.
    pub answering: RwLock<()>,
}

#[async_trait]
impl SandboxOwner for TestOwner {
    async fn may_connect(&self, endpoint: &Endpoint) -> bool {
        self.asked.lock().unwrap().push(endpoint.to_string());
        drop(self.answering.read().await);
        self.allowed.lock().unwrap().contains(&endpoint.to_string())
    }

    async fn is_own_file(&self, path: &Path) -> bool {
        path.ends_with(".env.own")
    }

    fn note_stand_in(&self, blocked: Blocked) {
        self.stand_ins.lock().unwrap().push(blocked);
    }

    fn notify(&self, notice: SandboxNotice) {
        self.notices.lock().unwrap().push(notice);
    }
}

impl TestOwner {
    pub fn allow(&self, endpoint: &str) {
        self.allowed.lock().unwrap().push(endpoint.to_owned());
    }

    /// What has been asked since the last call, without repeats.
    pub fn take_asked(&self) -> Vec<String> {
        let mut asked = std::mem::take(&mut *self.asked.lock().unwrap());
        asked.dedup();
        asked
    }
}

pub struct TestMachine {
    _scratch: TempDir,
    pub home: PathBuf,
    pub variables: Vec<(String, String)>,
    pub request: SandboxRequest,
    pub owner: Arc<TestOwner>,
    pub sandboxes: Sandboxes,
}

impl TestMachine {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().canonicalize().unwrap().join("home");
        let project = home.join("src/shop");
        fs::create_dir_all(&project).unwrap();
        fs::write(home.join(".gitconfig"), "[user]\nname = Ann\nemail = ann@shop.test\n").unwrap();
        let data = DataFolder::locate(Some(&home.join(".local/share/sightline"))).unwrap();
        let mut machine = Self {
            _scratch: scratch,
            variables: Vec::new(),
            request: SandboxRequest { project, ..SandboxRequest::default() },
            owner: Arc::default(),
            sandboxes: Sandboxes::new(home.clone(), data, HELPER.into()),
            home,
        };
        machine.set("HOME", "~");
        machine.set("PATH", "/usr/bin:/bin");
        // A folder with another version of bubblewrap can be tried by putting it first on PATH.
        if cfg!(target_os = "linux") {
            machine.add_program("bwrap");
        }
        machine.set_settings("");
        machine
    }

    /// Sets a variable. Each `~` in the value is the home folder.
    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.retain(|(known, _)| known != name);
        self.variables.push((name.into(), value.replace('~', self.home.to_str().unwrap())));
    }

    pub fn add_to_path(&mut self, folder: &str) {
        let path = self.environment().get("PATH").unwrap().to_str().unwrap().to_owned();
        self.set("PATH", &format!("{folder}:{path}"));
    }

    /// Puts the folder of one of this machine's programs on PATH.
    pub fn add_program(&mut self, name: &str) {
        self.add_to_path(which::which(name).unwrap().parent().unwrap().to_str().unwrap());
    }

    /// Does what `add_program` does, or says that the test is skipped and returns false.
    pub fn add_program_if_installed(&mut self, name: &str) -> bool {
        let is_installed = which::which(name).is_ok();
        if is_installed {
            self.add_program(name);
        } else {
            skip(&format!("{name} isn't installed"));
        }
        is_installed
    }

    pub fn set_settings(&mut self, toml: &str) {
        let file = self.home.with_file_name("settings.toml");
        fs::write(&file, format!("[sandbox]\nenabled = true\n{toml}")).unwrap();
        self.request.settings = Settings::load(&file).sandbox;
    }

    pub fn environment(&self) -> Environment {
        self.variables.iter().cloned().collect()
    }

    /// Runs a script as the user, in the project, with `$S` as the secret. The script must succeed.
    pub fn outside(&self, script: &str) -> String {
        let mut command = Command::new("/bin/sh");
        command.args(["-ec", script]).current_dir(&self.request.project);
        let output =
            command.env_clear().envs(self.variables.clone()).env("S", SECRET).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", text_of(&output));
        text_of(&output)
    }

    pub async fn open(&self) -> Sandbox {
        let request = self.request.clone();
        self.sandboxes.open(request, &self.environment(), self.owner.clone()).await.unwrap()
    }

    pub fn spec(&self, script: &str) -> SpawnSpec {
        self.bash().arg(script)
    }

    /// A shell that lacks only its script.
    pub fn bash(&self) -> SpawnSpec {
        let lifetime = Lifetime::Supervised { supervisor: HELPER.into() };
        let bash = which::which("bash").unwrap();
        SpawnSpec::new(&bash, &self.environment(), &self.request.project, lifetime).arg("-c")
    }

    /// Starts a shell in a new sandbox.
    pub async fn shell(&self) -> TestShell {
        let sandbox = Arc::new(self.open().await);
        self.shell_in(sandbox).await
    }

    pub async fn shell_in(&self, sandbox: Arc<Sandbox>) -> TestShell {
        let script = r#"while IFS= read -r -d '' line; do (eval "$line") </dev/null 2>&1; printf '\n%s\0' $?; done"#;
        let spec = sandbox.wrap(self.spec(script).stdin(Stream::Piped)).await.unwrap();
        TestShell { process: PipedProcess::start(spec, None).unwrap(), sandbox }
    }
}

/// One sandboxed process that runs one command after another, as an agent does.
pub struct TestShell {
    process: PipedProcess,
    pub sandbox: Arc<Sandbox>,
}

impl TestShell {
    /// Returns whether the command succeeded, and what it printed.
    pub async fn run(&mut self, command: &str) -> (bool, String) {
        let _ = self.process.stdin.write_all(format!("{command}\0").as_bytes()).await;
        let mut bytes = Vec::new();
        BufReader::new(&mut self.process.stdout).read_until(0, &mut bytes).await.unwrap();
        if bytes.is_empty() {
            BufReader::new(&mut self.process.stderr).read_until(0, &mut bytes).await.unwrap();
            panic!("the shell has ended: {}", String::from_utf8_lossy(&bytes));
        }
        let text = String::from_utf8_lossy(&bytes);
        let (output, status) = text.rsplit_once('\n').unwrap();
        (status == "0\0", output.trim().to_owned())
    }

    pub async fn ok(&mut self, command: &str) -> String {
        let (has_succeeded, output) = self.run(command).await;
        assert!(has_succeeded, "{command}\n{output}");
        output
    }

    /// Runs a command that must fail by the sandbox's doing, and not by a slip in the test.
    pub async fn refused(&mut self, command: &str) -> String {
        let (has_succeeded, output) = self.run(command).await;
        let causes = ["Read-only file system", "resource busy", "sandbox refused"];
        let is_refused = causes.iter().any(|cause| output.contains(cause))
            || (cfg!(target_os = "macos")
                && ["not permitted", "403"].iter().any(|it| output.contains(it)));
        assert!(!has_succeeded && is_refused, "{command}\n{output}");
        output
    }

    /// Runs a command again and again until it succeeds.
    pub async fn until(&mut self, command: &str) {
        let began = Instant::now();
        while let (false, output) = self.run(command).await {
            assert!(began.elapsed() < PATIENCE / 4, "{command}\n{output}");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Ends the shell, and closes its sandbox unless another shell shares that.
    pub async fn close(self) {
        let (stdin, _, _, exit) = self.process.into_parts();
        drop(stdin);
        exit.await.unwrap().unwrap();
        if let Some(sandbox) = Arc::into_inner(self.sandbox) {
            sandbox.close().await;
        }
    }
}

/// Waits for a condition. The test's own time limit ends the wait.
pub async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).trim().to_owned()
}
