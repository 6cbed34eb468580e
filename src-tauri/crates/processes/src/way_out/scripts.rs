//! The scripts that stand first on a sandboxed agent's PATH, one for each program that needs the way out.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use sightline_exec::{Environment, Spawner};
use sightline_risk::OUTSIDE_PROGRAMS;

use crate::way_out::frame::{FLAG, NO_PERMIT};

pub const FOLDER: &str = "bin";
const STUCK: &str = "This did not run, because it would change a file that is read-only in the sandbox \
of Sightline, and so stop halfway. Run it with the tool run_outside_sandbox.";
const HINT: &str = "This ran in the sandbox of Sightline, without the logins and sockets of the user. \
If it needs those, run it with the tool run_outside_sandbox.";

/// Writes a script for each such program that is installed, and returns the agent's environment
/// with those on its PATH. This blocks.
pub fn install(
    folder: &Path,
    socket: &Path,
    spawner: &Spawner,
    top: &Path,
    environment: Environment,
) -> io::Result<Environment> {
    let programs = folder.join(FOLDER);
    // An earlier start of the chat's agent may have left its scripts.
    let _ = fs::remove_dir_all(&programs);
    fs::create_dir(&programs)?;
    let client = format!("{} {FLAG} {}", quote(spawner.supervisor())?, quote(socket)?);
    for (name, subcommands) in OUTSIDE_PROGRAMS {
        if let Some(real) = find_real(name, &environment, spawner.home(), top) {
            let path = programs.join(name);
            fs::write(&path, script(name, subcommands, &client, &quote(&real)?))?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o700))?;
        }
    }

    // Debian's profile gives a login shell a new PATH, and bash reads this file after the profile.
    let mut variables = BTreeMap::new();
    if environment.get("BASH_ENV").is_none() {
        let file = folder.join("bash-env");
        let line = format!("if shopt -q login_shell; then PATH={}:$PATH; fi\n", quote(&programs)?);
        fs::write(&file, line)?;
        variables.insert("BASH_ENV".to_owned(), file.to_string_lossy().into_owned());
    }
    Ok(environment.with_variables(&variables).with_first_on_path(programs))
}

/// Finds a program, unless it lies below `top`, where the agent could change it.
pub fn find_real(
    name: &str,
    environment: &Environment,
    home: &Path,
    top: &Path,
) -> Option<PathBuf> {
    let program = environment.find_program(name, home)?;
    let real = dunce::canonicalize(&program).ok()?;
    (!program.starts_with(top) && !real.starts_with(top)).then_some(program)
}

/// Without a permit the real program runs, inside.
fn script(name: &str, subcommands: &[&str], client: &str, real: &str) -> String {
    let patterns = if subcommands.is_empty() { "*".to_owned() } else { subcommands.join("|") };
    let check = if name == "git" { include_str!("git_check.sh") } else { "is_stuck() { false; }" };
    format!(
        r#"#!/bin/sh
real={real}
{check}
leave() {{
  {client} {name} "$@"
  status=$?
  [ $status = {NO_PERMIT} ] || exit $status
}}
subcommand=$1
[ "$1" != -C ] || subcommand=$3
case $subcommand in
{patterns})
  leave "$@"
  "$real" "$@" && exit
  status=$?
  echo '{HINT}' >&2
  exit $status ;;
switch | checkout | merge | rebase | stash | reset | cherry-pick | revert)
  if is_stuck "$@"; then
    leave "$@"
    echo '{STUCK}' >&2
    exit 1
  fi
esac
exec "$real" "$@"
"#
    )
}

fn quote(path: &Path) -> io::Result<String> {
    let quoted = path.to_str().and_then(|path| shlex::try_quote(path).ok());
    Ok(quoted.ok_or(io::ErrorKind::InvalidFilename)?.into_owned())
}
