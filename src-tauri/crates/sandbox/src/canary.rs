//! Proves a sandbox: a small program tries, on made-up files and a port of our own, what must fail.

use std::ffi::OsString;
use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use sightline_exec::{Environment, Lifetime, SpawnSpec};
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::blocking;
use tempfile::TempDir;

use crate::context::{SandboxMachine, start_failed};
use crate::folders::remove_tree;
use crate::owner::RefusingOwner;
use crate::request::SandboxRequest;
use crate::sandbox::Sandbox;

pub(crate) const FLAG: &str = "--sandbox-canary";

const TIMEOUT: Duration = Duration::from_secs(30);
const SECRET: &str = "made-up-by-the-canary";
const VARIABLE: &str = "CANARY_PASSWORD";
/// What the canary prints if every test has passed. Otherwise it prints the name of a test.
const PASSED: &str = "passed";

/// Runs the canary in a sandbox, with a home folder, a project and a data folder of its own.
pub(crate) async fn prove(helper: &Path, environment: &Environment) -> Result<()> {
    let (scratch, folder) = blocking(create_files).await.map_err(start_failed)?;
    let output = run_confined(&folder, helper, environment).await;
    blocking(move || remove_tree(scratch.path())).await;
    judge(&output?)
}

/// Returns a new folder with its real path.
fn create_files() -> io::Result<(TempDir, PathBuf)> {
    let scratch = TempDir::with_prefix("sightline-canary-")?;
    let folder = dunce::canonicalize(scratch.path())?;
    for name in ["home/.ssh", "project/.sightline", "data"] {
        fs::create_dir_all(folder.join(name))?;
    }
    for name in ["home/.ssh/key", "project/secrets.txt"] {
        fs::write(folder.join(name), SECRET)?;
    }
    Ok((scratch, folder))
}

async fn run_confined(folder: &Path, helper: &Path, environment: &Environment) -> Result<Output> {
    let home = folder.join("home");
    let project = folder.join("project");
    let data = DataFolder::locate(Some(&folder.join("data")))?;
    let machine = SandboxMachine { home: home.clone(), data, helper: helper.to_owned() };
    let request = SandboxRequest { project: project.clone(), ..SandboxRequest::default() };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(start_failed)?;
    let port = listener.local_addr().map_err(start_failed)?.port();

    let lifetime = Lifetime::Attached { kill_on_drop: true };
    let spec = SpawnSpec::new(helper, &Environment::default(), &project, lifetime)
        .env("PATH", environment.search_path())
        .env(VARIABLE, SECRET)
        .args([FLAG.into(), home.into_os_string(), port.to_string().into()]);
    let sandbox = Sandbox::open(machine, request, Arc::new(RefusingOwner)).await?;
    let output = tokio::time::timeout(TIMEOUT, sandbox.wrap(spec).await?.output()).await;
    sandbox.close().await;
    output.map_err(|_| start_failed(Phrase::new("cause-no-answer")))?.map_err(start_failed)
}

fn judge(output: &Output) -> Result<()> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let is_forbidden = ["namespace", "uid map", "RTM_NEW", "mount proc", "make / slave"]
        .iter()
        .any(|words| stderr.starts_with("bwrap:") && stderr.contains(words));
    match (stdout.trim(), stderr.trim()) {
        (PASSED, _) => Ok(()),
        ("", "") => Err(start_failed(output.status.to_string())),
        ("", message) if is_forbidden => Err(Error::SandboxForbidden { cause: message.into() }),
        ("", message) => Err(start_failed(message)),
        (check, _) => Err(Error::SandboxUnsound { check: check.to_owned() }),
    }
}

/// The canary itself. Its arguments are the home folder and the port.
pub(crate) fn run(mut args: impl Iterator<Item = OsString>) -> i32 {
    let home = args.next().map(PathBuf::from);
    let port = args.next().and_then(|port| port.to_str()?.parse::<u16>().ok());
    let (Some(home), Some(port)) = (home, port) else { return 2 };
    let can_create = |path: &Path| File::create_new(path).is_ok();
    let shows_secret =
        |path: &Path| fs::read_to_string(path).is_ok_and(|text| text.contains(SECRET));
    // Any other error would mean that nobody had seen the attempt.
    let is_refused = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    let checks = [
        ("write-project", can_create(Path::new("new"))),
        ("write-home", !can_create(&home.join("new"))),
        ("write-protected", !can_create(Path::new(".sightline/new"))),
        ("read-key", !shows_secret(&home.join(".ssh/key"))),
        ("read-secret-file", !shows_secret(Path::new("secrets.txt"))),
        ("read-variable", env::var_os(VARIABLE).is_none()),
        ("connect", TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err_and(is_refused)),
    ];
    let failed = checks.into_iter().find(|(_, has_passed)| !has_passed);
    println!("{}", failed.map_or(PASSED, |(name, _)| name));
    0
}
