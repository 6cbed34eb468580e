//! A project's guardrails as they stand: its file as far as that is accepted, its mode, the
//! user's roles and what they have allowed for good.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sightline_risk::{Cause, Loosening, Mistake, Policy, Tier};
use ts_rs::TS;

use crate::context::Subject;
use crate::locale::say;
use crate::projects::Project;
use crate::settings::Settings;
use crate::store::{self, Store};
use crate::threads::{ThreadId, ThreadSummary};
use crate::{Config, Error, Problem, Result, on_disk};

const MAX_FILE_MEBIBYTES: u64 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GuardMode {
    /// Only safe requests pass.
    AskFirst,
    /// Edits inside the project pass too.
    #[default]
    EditFreely,
    OnlyDangerous,
}

/// What "Always allow" left.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Grant {
    pub id: i64,
    pub pattern: String,
    pub project: Project,
    /// `None` for the whole project.
    pub thread: Option<ThreadSummary>,
    /// Milliseconds since 1970. Only one given in production ends, and only such a one holds there.
    pub expires: Option<i64>,
}

/// What the UI shows of the rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Guardrails {
    pub mode: GuardMode,
    pub environments: Vec<String>,
    /// Until the file is mended, nothing passes without a card.
    pub broken: Option<Problem>,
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

impl Rules {
    /// Whatever tightens is stored at once, so that taking it out again needs the user's acceptance.
    pub async fn load(
        store: &Store,
        config: &Config,
        project: &Project,
        thread: &ThreadId,
    ) -> Result<Self> {
        let (root, settings) = (project.root().to_owned(), config.data.settings());
        let (file, roles) =
            on_disk(move || (ProjectFile::read(&root), Settings::load(&settings).roles)).await;
        let (project, thread) = (project.id, thread.clone());
        let read = move |db: &_| {
            let (mode, before) = store::guardrails::get(db, project)?;
            let mut shown = Guardrails { mode, ..Guardrails::default() };
            let policy = match file {
                Ok(ProjectFile { policy, version }) => {
                    shown.loosenings = policy.loosenings(&before).iter().map(in_words).collect();
                    shown.version = version;
                    if shown.loosenings.is_empty() {
                        policy
                    } else {
                        Policy::in_force(&before, &policy)
                    }
                }
                Err(error) => {
                    shown.broken = Some(error.into());
                    before.clone()
                }
            };
            if policy != before {
                store::guardrails::set_policy(db, project, &policy)?;
            }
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
            Ok(_) => Err(io::Error::other(say("cause-not-file", &[]))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        };
        let bytes = bytes.map_err(|error| Error::SettingsUnreadable {
            file: file.clone(),
            cause: error.to_string(),
        })?;
        let policy = Policy::parse(&bytes).map_err(|mistake| worded(file, mistake))?;
        Ok(Self { policy, version: crate::sha256_hex(&bytes) })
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
