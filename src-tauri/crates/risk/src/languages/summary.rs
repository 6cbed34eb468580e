//! The result of inspecting source code in any language.

use crate::file_operation::FileOperation;
use crate::reasons::{ReasonCode, RiskFinding};

/// What a piece of source code would do.
#[derive(Default)]
pub struct CodeSummary {
    pub reasons: CodeReasons,
    /// The paths that the code names, each with what the code does to it.
    pub files: Vec<(FileOperation, String)>,
    /// The lines that the code may hand to a shell.
    pub commands: Vec<String>,
    /// Whether the code runs text as code, as `eval` does.
    pub evaluates_text: bool,
    /// Whether the code replaces values in the database that it is run on.
    pub overwrites_rows: bool,
}

/// The distinct reasons that a piece of code gives, each with the first words that showed it.
#[derive(Default)]
pub struct CodeReasons(Vec<(ReasonCode, String)>);

impl CodeReasons {
    /// Adds a reason that no particular words show.
    pub fn add(&mut self, code: ReasonCode) {
        self.add_with_subject(code, "");
    }

    pub fn add_with_subject(&mut self, code: ReasonCode, subject: &str) {
        if !self.0.iter().any(|(known, _)| *known == code) {
            self.0.push((code, subject.to_owned()));
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (code, subject) in other.0 {
            self.add_with_subject(code, &subject);
        }
    }

    /// One finding for each reason. A reason without a subject of its own gets `default_subject`.
    pub fn to_findings(&self, default_subject: &str) -> Vec<RiskFinding> {
        let to_finding = |(code, subject): &(ReasonCode, String)| {
            RiskFinding::new(*code, if subject.is_empty() { default_subject } else { subject })
        };
        self.0.iter().map(to_finding).collect()
    }
}
