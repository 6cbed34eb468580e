//! The answer of `sightline risk`. It rates commands and never runs them.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, absolute};

use sightline_risk::{Cause, Level, Mistake, Place, Policy, Rating, Request, Tier, rate};

use crate::files::picker;
use crate::locale::say;
use crate::{Config, Error, Result};

/// A line for `command`, or for each line of `input` if that is `-`: the level, a tab, the reason.
pub fn report(
    config: &Config,
    project: &Path,
    environment: Option<&str>,
    command: &str,
    input: impl Read,
) -> Result<String> {
    let root = absolute(project).map_err(|error| Error::directory_unreadable(project, error))?;
    let root = picker::real_folder(&root)?;
    // Nothing records an acceptance yet, so only what tightens applies.
    let policy = Policy::in_force(&Policy::default(), &read_policy(&root)?);
    let tier = environment.map_or(Tier::Dev, |id| policy.tier_of(id));
    let place = Place { cwd: root.clone(), root, home: config.home.clone(), tier };

    let answer = |command: &str| line(&rate(&Request::Command(command.into()), &place, &policy));
    Ok(match command {
        "-" => read_text(input)?.lines().map(answer).collect(),
        _ => answer(command),
    })
}

fn line(Rating { level, reason, .. }: &Rating) -> String {
    let level = match level {
        Level::Safe => "safe",
        Level::Guarded => "guarded",
        Level::Dangerous => "dangerous",
    };
    format!("{level}\t{}\n", say(&format!("risk-{}", reason.code), &[("subject", &reason.subject)]))
}

/// UTF-8, unless a byte order mark says otherwise.
fn read_text(mut input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    input
        .read_to_end(&mut bytes)
        .map_err(|error| Error::InputUnreadable { cause: error.to_string() })?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn read_policy(root: &Path) -> Result<Policy> {
    let path = root.join(".sightline").join("project.toml");
    let file = path.display().to_string();
    // It comes from a clone, and may be a link to a pipe or a device that never ends.
    let bytes = path.metadata().and_then(|found| match found.is_file() {
        true => fs::read(&path),
        false => Err(io::Error::other(say("cause-not-file", &[]))),
    });
    match bytes {
        Ok(bytes) => Policy::parse(&bytes).map_err(|mistake| worded(file, mistake)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Policy::default())
        }
        Err(error) => Err(Error::SettingsUnreadable { file, cause: error.to_string() }),
    }
}

fn worded(file: String, Mistake { line, cause }: Mistake) -> Error {
    match cause {
        Cause::NotText { encoding } => Error::SettingsNotText { file, line, encoding },
        Cause::Syntax { message } => Error::SettingsSyntax { file, line, cause: message },
        Cause::UnknownKey { key } => Error::SettingsUnknownKey { file, line, key },
        Cause::RepeatedKey { key } => Error::SettingsRepeatedKey { file, line, key },
        Cause::WrongType { key, expected } => Error::RulesWrongType { file, line, key, expected },
        Cause::MissingKey { key } => Error::RulesMissingKey { file, line, key },
        Cause::UnknownTier { value } => Error::RulesUnknownTier { file, line, value },
        Cause::UnknownRisk { value } => Error::RulesUnknownRisk { file, line, value },
        Cause::FixedTier { id } => Error::RulesFixedTier { file, line, id },
    }
}
