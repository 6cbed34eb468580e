//! A project's guardrails as they stand: its file as far as that is accepted, its mode, the
//! user's roles and what they have allowed for good.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use rusqlite::Connection;
use serde::Serialize;
use sightline_files::DataFolder;
use sightline_locale::{Phrase, say};
use sightline_model::{
    Error, Grant, GuardMode, Problem, Project, ProjectId, Result, Subject, ThreadId,
};
use sightline_risk::{Cause, Loosening, Mistake, Policy, Tier};
use sightline_settings::Settings;
use sightline_store::{self as store, Store};
use sightline_support::{blocking, sha256_hex};
use ts_rs::TS;

const MAX_FILE_MEBIBYTES: u64 = 1;

/// What the UI shows of the rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Guardrails {
    pub mode: GuardMode,
    pub environments: Vec<String>,
    /// Until the file is mended, the rules from before hold, and nothing passes without a card.
    pub broken: Option<Problem>,
    /// The broken file is not this worktree's, but its main checkout's.
    pub broken_in_main: bool,
    /// What the file would loosen, each in words.
    pub loosenings: Vec<String>,
    /// Of the file, so that only what was shown is accepted.
    pub version: String,
}

pub struct Rules {
    pub shown: Guardrails,
    pub policy: Policy,
    pub roles: Vec<String>,
    /// Those that one thread can use.
    pub grants: Vec<Grant>,
}

/// `.sightline/project.toml`.
pub struct ProjectFile {
    pub policy: Policy,
    pub version: String,
}

/// The rules of one folder: its file, as far as that is accepted.
struct Standing {
    policy: Policy,
    loosenings: Vec<Loosening>,
    file: Result<ProjectFile>,
}

impl Standing {
    /// Whatever tightens is stored at once, so that taking it out again needs the user's acceptance.
    fn update(db: &Connection, project: ProjectId, file: Result<ProjectFile>) -> Result<Self> {
        let before = store::guardrails::get(db, project)?.1;
        let Ok(ProjectFile { policy: written, .. }) = &file else {
            return Ok(Self { policy: before, loosenings: Vec::new(), file });
        };
        let loosenings = written.loosenings(&before);
        let policy = if loosenings.is_empty() {
            written.clone()
        } else {
            Policy::in_force(&before, written)
        };
        if policy != before {
            store::guardrails::set_policy(db, project, &policy)?;
        }
        Ok(Self { policy, loosenings, file })
    }

    /// A worktree's file is mostly a copy of its main checkout's. Where accepting a change would
    /// make no difference, because the main checkout has settled it, the user isn't asked.
    fn join(&mut self, main: &Self) {
        let nothing = Policy::default();
        let mut settled = main.policy.loosenings(&nothing);
        settled.retain(|accepted| !main.loosenings.contains(accepted));
        settled.extend(nothing.loosenings(&main.policy));
        self.loosenings.retain(|loosening| !settled.contains(loosening));
        let written = self.file.as_ref().map_or(&self.policy, |file| &file.policy);
        self.policy = main.policy.clone().joined(self.policy.clone(), written);
    }
}

/// If `root` is a worktree, adds the rules of its main checkout to its `own`. It stores nothing.
pub fn with_main_checkout(
    data: &DataFolder,
    root: &Path,
    own: Policy,
    written: &Policy,
) -> Result<Policy> {
    let main = store::read(data, |db| {
        let Some(project) = store::projects::find(db, root)? else { return Ok(None) };
        let main = store::worktrees::main_of(db, project)?;
        let accepted = store::guardrails::get(db, main.id)?.1;
        Ok((main.id != project).then_some((main, accepted)))
    });
    let Ok(Some(Some((main, accepted)))) = main else { return Ok(own) };
    let file = ProjectFile::read(main.root())?;
    Ok(Policy::in_force(&accepted, &file.policy).joined(own, written))
}

impl Rules {
    /// A worktree has the rules of its main checkout as they are now, and its own on top.
    pub async fn load(
        store: &Store,
        data: &DataFolder,
        project: &Project,
        thread: &ThreadId,
    ) -> Result<Self> {
        let root = project.root().to_owned();
        let project = project.id;
        let main = store.run(move |db| store::worktrees::main_of(db, project)).await?;
        let settings = data.settings();
        let (file, main, roles) = blocking(move || {
            let main = (main.id != project).then(|| (main.id, ProjectFile::read(main.root())));
            (ProjectFile::read(&root), main, Settings::load(&settings).roles)
        })
        .await;
        let thread = thread.clone();
        let read = move |db: &_| {
            let mode = store::guardrails::get(db, project)?.0;
            let mut shown = Guardrails { mode, ..Guardrails::default() };
            let mut standing = Standing::update(db, project, file)?;
            if let Some((main, file)) = main {
                let main = Standing::update(db, main, file)?;
                standing.join(&main);
                shown.broken_in_main = main.file.is_err() && standing.file.is_ok();
                shown.broken = main.file.err().map(Problem::from);
            }
            let Standing { policy, loosenings, file } = standing;
            match file {
                Ok(file) => shown.version = file.version,
                Err(error) => shown.broken = Some(error.into()),
            }
            shown.loosenings = loosenings.iter().map(in_words).collect();
            shown.environments = policy.environments().iter().map(|it| it.id.clone()).collect();
            let grants = store::guardrails::grants(db, Some((project, &thread)))?;
            Ok(Self { shown, policy, roles, grants })
        };
        store.run(read).await
    }

    /// The stricter of the chat's two environments, and its tier. With neither it is dev.
    pub fn environment_of<'s>(&self, subject: &'s Subject) -> (Option<&'s String>, Tier) {
        let strictest = subject.environments().rev().max_by_key(|id| self.policy.tier_of(id));
        (strictest, strictest.map_or(Tier::Dev, |id| self.policy.tier_of(id)))
    }
}

impl ProjectFile {
    pub const PATH: &str = ".sightline/project.toml";

    /// A missing file has no rules.
    pub fn read(root: &Path) -> Result<Self> {
        let path: std::path::PathBuf = root.join(Self::PATH).components().collect();
        let file = path.display().to_string();
        // It comes from a clone, and may be a link to a pipe or a device that never ends.
        let bytes = match path.metadata() {
            Ok(found) if found.len() > MAX_FILE_MEBIBYTES << 20 => {
                return Err(Error::FileTooLarge { path: file, mebibytes: MAX_FILE_MEBIBYTES });
            }
            // The files in `/proc` give this length, however long they are.
            Ok(found) if found.is_file() && found.len() == 0 => Ok(Vec::new()),
            Ok(found) if found.is_file() => fs::read(&path),
            Ok(_) => Err(io::Error::other(Phrase::new("cause-not-file"))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        };
        let bytes = bytes.map_err(|error| Error::SettingsUnreadable {
            file: file.clone(),
            cause: error.into(),
        })?;
        let policy = Policy::parse(&bytes).map_err(|mistake| worded(file, mistake))?;
        Ok(Self { policy, version: sha256_hex(&bytes) })
    }
}

fn in_words(loosening: &Loosening) -> String {
    let name = |value: serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let (message, subject, level) = match loosening {
        Loosening::RuleAdded { rule } => {
            ("rule-added", &rule.pattern, serde_json::json!(rule.risk))
        }
        Loosening::RuleRemoved { rule } => ("rule-removed", &rule.pattern, serde_json::json!("")),
        Loosening::TierLowered { id, to, .. } => ("tier-lowered", id, serde_json::json!(to)),
        Loosening::TargetAdded { target, tier } => {
            ("target-added", target, serde_json::json!(tier))
        }
        Loosening::TargetRemoved { target, tier } => {
            ("target-removed", target, serde_json::json!(tier))
        }
    };
    say(&format!("loosening-{message}"), &[("subject", subject), ("level", &name(level))])
}

fn worded(file: String, Mistake { line, cause }: Mistake) -> Error {
    match cause {
        Cause::NotText { encoding } => Error::RulesNotText { file, line, encoding },
        Cause::Syntax { message } => Error::RulesSyntax { file, line, cause: message.into() },
        Cause::UnknownKey { key } => Error::SettingsUnknownKey { file, line, key },
        Cause::RepeatedKey { key } => Error::SettingsRepeatedKey { file, line, key },
        Cause::WrongType { key, expected } => Error::RulesWrongType { file, line, key, expected },
        Cause::MissingKey { key } => Error::RulesMissingKey { file, line, key },
        Cause::UnknownTier { value } => Error::RulesUnknownTier { file, line, value },
        Cause::UnknownRisk { value } => Error::RulesUnknownRisk { file, line, value },
        Cause::FixedTier { id } => Error::RulesFixedTier { file, line, id },
    }
}
