//! Tells a secret file that the agent has made from one of the user's, which must be masked.
//!
//! A file is the agent's if it was created, or as the agent's own was changed, while a request
//! that names it was running. Any doubt makes it the user's.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sightline_risk::{RatingRequest, is_secret_path};

/// A file's times come from a clock that may lag this far behind.
const CLOCK_LAG: Duration = Duration::from_millis(20);

const MAX_MENTIONS: usize = 256;

/// A file's name in a request that may write, with the time for which that request ran.
struct Mention {
    name: String,
    from: SystemTime,
    until: Option<SystemTime>,
}

#[derive(Default)]
pub(super) struct OwnSecretFiles {
    mentions: Vec<Mention>,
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
            let from = SystemTime::now() - CLOCK_LAG;
            self.mentions.push(Mention { name: name.to_owned(), from, until: None });
        }
        self.mentions.drain(..self.mentions.len().saturating_sub(MAX_MENTIONS));
    }

    /// Whatever is written from now on is the user's.
    pub fn end_requests(&mut self) {
        for mention in &mut self.mentions {
            mention.until.get_or_insert_with(SystemTime::now);
        }
    }

    pub fn is_own(&mut self, path: &Path, metadata: &Metadata) -> bool {
        let Ok(modified) = metadata.modified() else { return false };
        let earlier = self.own.remove(path);
        let mut mentions = self.mentions.iter().filter(|it| path.ends_with(&it.name));
        let is_own = earlier == Some(modified)
            || mentions.any(|Mention { from, until, .. }| {
                let is_new = metadata.created().is_ok_and(|created| created >= *from);
                let is_within = modified >= *from && until.is_none_or(|until| modified <= until);
                is_within && (is_new || earlier.is_some())
            });
        if is_own {
            self.own.insert(path.to_owned(), modified);
        }
        is_own
    }
}
