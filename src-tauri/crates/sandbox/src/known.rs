//! The lists of `data/known.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use sightline_risk::matches_glob;

pub(crate) static KNOWN: LazyLock<KnownLists> =
    LazyLock::new(|| toml::from_str(include_str!("../data/known.toml")).expect("a valid table"));

/// Paths by the folder that they are relative to.
pub(crate) type PathTable = BTreeMap<String, Vec<String>>;

/// The data file says what each list means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownLists {
    pub registries: Vec<String>,
    mirror_variables: Vec<String>,
    pub mirror_files: PathTable,
    pub logins: Vec<KnownLogin>,
    pub socket_variables: Vec<String>,
    login_variables: Vec<String>,
    pub project_protected: Vec<String>,
    pub caches: Vec<KnownCache>,
    pub hidden: PathTable,
    pub scrubbed: PathTable,
    pub protected: PathTable,
}

impl KnownLists {
    /// Whether a variable is a login although the masker doesn't know its name. A short value is a switch.
    pub fn is_login_variable(&self, name: &str, value: &str) -> bool {
        value.len() > "false".len()
            && self.login_variables.iter().any(|glob| matches_glob(glob, name))
    }

    pub fn is_mirror_variable(&self, name: &str) -> bool {
        self.mirror_variables.iter().any(|glob| matches_glob(glob, name))
    }
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownLogin {
    pub signs: Vec<String>,
    pub files: Vec<String>,
    pub variables: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownCache {
    pub path: String,
    #[serde(default)]
    pub programs: Vec<String>,
    #[serde(default)]
    pub is_direct: bool,
}
