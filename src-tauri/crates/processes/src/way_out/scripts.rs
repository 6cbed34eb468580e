//! The scripts that stand first on a sandboxed agent's PATH, one for each program that needs the way out.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sightline_exec::{Environment, Spawner};
use sightline_risk::OUTSIDE_PROGRAMS;

use crate::way_out::frame::{FLAG, NO_PERMIT};

const HINT: &str = "This ran in the sandbox of Sightline, without the logins and sockets of the user. \
If it needs those, run it with the tool run_outside_sandbox.";

/// Writes a script for each such program that is installed, and returns the agent's environment
/// with those on its PATH. This blocks.
pub fn install(
    folder: &Path,
    socket: &Path,
    spawner: &Spawner,
    environment: Environment,
) -> io::Result<Environment> {
    let programs = folder.join("bin");
    // An earlier start of the chat's agent may have left its scripts.
    let _ = fs::remove_dir_all(&programs);
    fs::create_dir(&programs)?;
    let client = format!("{} {FLAG} {}", quote(spawner.supervisor())?, quote(socket)?);
    for (name, subcommands) in OUTSIDE_PROGRAMS {
        if let Some(real) = environment.find_program(name, spawner.home()) {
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

/// Without a permit the real program runs, inside.
fn script(name: &str, subcommands: &[&str], client: &str, real: &str) -> String {
    let patterns = if subcommands.is_empty() { "*".to_owned() } else { subcommands.join("|") };
    format!(
        r#"#!/bin/sh
case $1 in {patterns})
  {client} {name} "$@"
  status=$?
  [ $status = {NO_PERMIT} ] || exit $status
  {real} "$@" && exit
  status=$?
  echo '{HINT}' >&2
  exit $status
esac
exec {real} "$@"
"#
    )
}

fn quote(path: &Path) -> io::Result<String> {
    let quoted = path.to_str().and_then(|path| shlex::try_quote(path).ok());
    Ok(quoted.ok_or(io::ErrorKind::InvalidFilename)?.into_owned())
}
