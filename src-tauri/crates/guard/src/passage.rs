//! Decides on which side of a proven sandbox a request would run.

use sightline_model::SandboxSide;
use sightline_processes::OutsidePermit;
use sightline_risk::{Rating, RatingRequest};

use crate::request::ToolRequest;

/// How the commands of an agent that runs in a proven sandbox can leave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SandboxedAgent {
    /// Sightline runs each line itself.
    BuiltIn,
    /// The agent has the scripts of the way out on its PATH.
    WithScripts,
    /// The agent has only the gateway's tools.
    WithoutScripts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Inside,
    /// The commands of the line that can't work inside leave the sandbox, and the rest stays.
    CommandsLeave,
    LineLeaves,
}

impl SandboxedAgent {
    /// Returns `None` for a request that the sandbox doesn't bound, such as a call of an MCP tool.
    pub(crate) fn passage(self, asked: &ToolRequest, rating: &Rating) -> Option<Passage> {
        let needs_way_out = rating.split.is_some();
        let is_split = rating.split.as_ref().is_some_and(|split| !split.sets_variables);
        let is_run_by_host = self == Self::BuiltIn || asked.process_tool.is_some();
        match asked.request {
            RatingRequest::Fetch(_) | RatingRequest::Tool { .. } => None,
            RatingRequest::Command(_) if asked.asks_to_leave || needs_way_out && is_run_by_host => {
                Some(Passage::LineLeaves)
            }
            RatingRequest::Command(_) if is_split && self == Self::WithScripts => {
                Some(Passage::CommandsLeave)
            }
            _ => Some(Passage::Inside),
        }
    }

    /// The permits that go with a yes to the request.
    pub fn permits(self, asked: &ToolRequest, rating: &Rating) -> Vec<OutsidePermit> {
        match (self.passage(asked, rating), &asked.request, &rating.split) {
            (Some(Passage::LineLeaves), RatingRequest::Command(line), _) => {
                vec![OutsidePermit::Line(line.clone())]
            }
            (Some(Passage::CommandsLeave), _, Some(split)) => {
                split.commands.iter().cloned().map(OutsidePermit::Command).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Passage {
    pub(crate) fn side(self) -> SandboxSide {
        if self == Self::Inside { SandboxSide::Inside } else { SandboxSide::Outside }
    }
}
