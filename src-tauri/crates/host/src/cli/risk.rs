//! The answer of `sightline risk`. It rates commands and never runs them.

use std::io::Read;
use std::path::{Path, absolute};

use sightline_files::picker;
use sightline_guard::ProjectFile;
use sightline_locale::translate;
use sightline_model::{Error, Result};
use sightline_risk::{Coverage, Level, Policy, Rating, RatingContext, RatingRequest, Tier, rate};
use sightline_store as store;
use sightline_undo::{ProjectCoverage, ScanEnvironment};

use crate::config::Config;

/// Rates `command`, or each line of `input` if `command` is `-`. A line of the report has the level,
/// a tab and the reason.
pub fn report(
    config: &Config,
    project: &Path,
    environment: Option<&str>,
    command: &str,
    input: impl Read,
) -> Result<String> {
    let root = absolute(project).map_err(|error| Error::directory_unreadable(project, error))?;
    let root = picker::real_folder(&root)?;
    let file = ProjectFile::read(&root)?;
    // Where the database can't be read, no card can appear either, and only what tightens applies.
    let accepted = store::read(&config.data, |db| match store::projects::find(db, &root)? {
        Some(project) => Ok(store::guardrails::get(db, project)?.1),
        None => Ok(Policy::default()),
    });
    let policy = Policy::in_force(&accepted.ok().flatten().unwrap_or_default(), &file.policy);
    let policy = sightline_guard::with_main_checkout(&config.data, &root, policy, &file.policy)?;
    let tier = environment.map_or(Tier::Dev, |id| policy.tier_of(id));
    let coverage = coverage(config, &root);
    let context = RatingContext { cwd: root.clone(), root, home: config.home.clone(), tier };

    let answer = |command: &str| {
        format_rating(&rate(&RatingRequest::Command(command.into()), &context, &policy, &coverage))
    };
    Ok(match command {
        "-" => read_text(input)?.lines().map(answer).collect(),
        _ => answer(command),
    })
}

fn format_rating(Rating { level, reason, .. }: &Rating) -> String {
    let level = match level {
        Level::Safe => "safe",
        Level::Guarded => "guarded",
        Level::Dangerous => "dangerous",
    };
    format!(
        "{level}\t{}\n",
        translate(&format!("risk-{}", reason.code), &[("subject", &reason.subject)])
    )
}

/// Reads the input as UTF-8, unless a byte order mark says otherwise.
fn read_text(mut input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    input
        .read_to_end(&mut bytes)
        .map_err(|error| Error::InputUnreadable { cause: error.into() })?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Tells the rating which files of the project at `root` an undo would cover, without a snapshot.
pub fn coverage(config: &Config, root: &Path) -> impl Coverage + use<> {
    let scan_environment = ScanEnvironment::new(config.spawner(), config.data.clone());
    ProjectCoverage::new(root, scan_environment.into(), Default::default())
}
