//! Starting a known agent so that it asks about all that it can.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Environment;
use super::catalogue::Agent;
use crate::files::from_typed;
use crate::{Config, Error, Result};

/// Its arguments and environment. The user's settings for it have the last word.
pub(super) fn made_to_ask(
    agent: &Agent,
    environment: Environment,
    config: &Config,
) -> Result<(Vec<String>, Environment)> {
    let (mut args, mut variables) = (agent.args.clone(), agent.habits.asking_env.clone());
    if let Some(file) = &agent.habits.asking_file
        && file.variable.as_ref().is_none_or(|name| environment.get(name).is_none())
        && !file.unless.iter().any(|path| from_typed(path, &config.home).exists())
    {
        let folder = config.data.agents().join(&agent.id).join("asking");
        let path = folder.join(&file.name);
        put(&folder, &path, &file.contents).map_err(Error::file_failed("save", &path))?;
        variables.extend(file.variable.clone().map(|name| (name, path.to_string_lossy().into())));
        // A command of the user's own may not know the flag.
        if let (Some(flag), Some(_)) = (&file.flag, agent.package) {
            args.extend([flag.clone(), folder.to_string_lossy().into()]);
        }
    }
    variables.retain(|name, _| !agent.env.contains_key(name));
    Ok((args, environment.with(&variables)))
}

/// By renaming, because another chat's agent may be reading it.
fn put(folder: &Path, path: &Path, contents: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|bytes| bytes == contents.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let mut next = tempfile::NamedTempFile::new_in(folder)?;
    next.write_all(contents.as_bytes())?;
    Ok(next.persist(path).map(drop)?)
}
