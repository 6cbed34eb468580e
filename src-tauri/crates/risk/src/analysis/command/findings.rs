//! The findings for one simple command, and the label by which they name the command.

use crate::levels::Level;
use crate::reasons::{ReasonCode, RiskFinding, highest_level};

pub struct CommandFindings {
    /// The program with the words that the current rule matched, such as `git reset --hard`.
    label: String,
    findings: Vec<RiskFinding>,
}

impl CommandFindings {
    pub fn new(label: &str) -> Self {
        Self { label: label.to_owned(), findings: Vec::new() }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// Sets the subject of the findings that [`Self::add`] adds from here on.
    pub fn set_label(&mut self, label: String) {
        self.label = label;
    }

    /// Adds a finding about the command itself.
    pub fn add(&mut self, code: ReasonCode) {
        self.findings.push(RiskFinding::new(code, &self.label));
    }

    pub fn add_with_subject(&mut self, code: ReasonCode, subject: &str) {
        self.findings.push(RiskFinding::new(code, subject));
    }

    pub fn extend(&mut self, findings: impl IntoIterator<Item = RiskFinding>) {
        self.findings.extend(findings);
    }

    pub fn has(&self, code: ReasonCode) -> bool {
        self.has_any(|found| found == code)
    }

    pub fn has_any(&self, is_wanted: impl Fn(ReasonCode) -> bool) -> bool {
        self.findings.iter().any(|finding| is_wanted(finding.code))
    }

    pub fn level(&self) -> Level {
        highest_level(&self.findings)
    }

    pub fn into_vec(self) -> Vec<RiskFinding> {
        self.findings
    }
}
