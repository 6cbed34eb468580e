//! Tells a secret file that the agent has made from one of the user's, which must be masked.
//!
//! A file is the agent's if it was created, or as the agent's own was changed, after a request in
//! this turn had named it. Any doubt makes it the user's.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sightline_risk::{RatingRequest, is_secret_path};

/// A file's times come from a clock that may lag this far behind.
const CLOCK_LAG: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct OwnSecretFiles {
    /// When a request that may write first named a file, by the file's name.
    named: HashMap<String, SystemTime>,
    /// When each of the agent's files was last changed by the agent.
    own: HashMap<PathBuf, SystemTime>,
}

impl OwnSecretFiles {
    pub fn note_request(&mut self, request: &RatingRequest) {
        let words: Vec<_> = match request {
            RatingRequest::Command(line) => {
                line.split(|c: char| c.is_whitespace() || "<>=\"';&|()".contains(c)).collect()
            }
            RatingRequest::Edit(paths) => paths.iter().filter_map(|path| path.to_str()).collect(),
            _ => Vec::new(),
        };
        for word in words.into_iter().filter(|word| is_secret_path(word)) {
            let name = word.rsplit('/').next().unwrap_or(word);
            self.named.entry(name.to_owned()).or_insert(SystemTime::now() - CLOCK_LAG);
        }
    }

    pub fn forget_requests(&mut self) {
        self.named.clear();
    }

    pub fn is_own(&mut self, path: &Path, metadata: &Metadata) -> bool {
        let Ok(modified) = metadata.modified() else { return false };
        let earlier = self.own.remove(path);
        let named = path.file_name().and_then(|name| self.named.get(name.to_str()?));
        let is_own = earlier == Some(modified)
            || named.is_some_and(|named| {
                let is_new = metadata.created().is_ok_and(|created| created >= *named);
                modified >= *named && (is_new || earlier.is_some())
            });
        if is_own {
            self.own.insert(path.to_owned(), modified);
        }
        is_own
    }
}
