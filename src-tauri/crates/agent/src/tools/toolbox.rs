//! The tools as they are at one moment, under the names that the model knows them by.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;
use sightline_mcp::{ToolAvailability, ToolScope};

use super::tool::{BuiltInTool, Tool, ToolSource, built_in_tools};

/// The longest tool name that every provider accepts.
const MAX_NAME_LENGTH: usize = 64;

pub struct Toolbox {
    /// Each tool with its name for the model, and whether it is offered.
    tools: Vec<(String, Tool, ToolAvailability)>,
    scope: ToolScope,
}

/// A tool as a request describes it to the model.
#[derive(Serialize)]
pub struct ToolDefinition {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

impl Toolbox {
    pub fn new(remote: Vec<Tool>, scope: ToolScope, is_subagent: bool) -> Self {
        let is_allowed = |tool: &&Tool| {
            !(is_subagent && tool.source == ToolSource::BuiltIn(BuiltInTool::Subagent))
        };
        let all: Vec<_> =
            built_in_tools().iter().filter(is_allowed).cloned().chain(remote).collect();
        let tools = names(&all).into_iter().zip(all).map(|(name, tool)| {
            let offered = tool.availability(&scope);
            (name, tool, offered)
        });
        Self { tools: tools.collect(), scope }
    }

    /// Returns the definitions of the tools that the model is offered.
    pub fn definitions(&self) -> Vec<ToolDefinition> {
        let active = self.tools.iter().filter(|(.., offered)| offered.is_active());
        let definition = |(name, tool, _): &(String, Tool, _)| ToolDefinition {
            name: name.clone(),
            description: tool.description.clone(),
            schema: tool.schema.clone(),
        };
        active.map(definition).collect()
    }

    /// Whether the model is offered any tool of this MCP server.
    pub fn offers_from(&self, server: &str) -> bool {
        self.tools
            .iter()
            .any(|(_, tool, offered)| offered.is_active() && tool.server() == Some(server))
    }

    /// Finds an offered tool by the model's name for it. An error tells the model why its call is
    /// refused.
    pub fn find(&self, name: &str) -> Result<&Tool, String> {
        match self.tools.iter().find(|(known, ..)| known == name) {
            Some((_, tool, offered)) if offered.is_active() => Ok(tool),
            Some((.., offered)) => Err(self.scope.refusal(name, *offered)),
            None => Err(format!("There is no tool named {name}. show_capabilities lists them.")),
        }
    }

    /// Whether a call of the tool may run beside others, because it changes nothing.
    pub fn only_reads(&self, name: &str) -> bool {
        self.find(name).is_ok_and(|tool| {
            tool.only_reads() && tool.source != ToolSource::BuiltIn(BuiltInTool::Subagent)
        })
    }

    /// Returns the result of the tool `show_capabilities`.
    pub fn capabilities(&self) -> String {
        let line = |(name, tool, offered): &(String, Tool, ToolAvailability)| {
            let about = tool.description.lines().next().unwrap_or_default();
            let about = &about[..about.floor_char_boundary(160)];
            format!("- {name} ({}): {about}\n", self.scope.explain(*offered))
        };
        self.tools.iter().map(line).collect()
    }
}

/// Gives each tool a unique name that providers accept. A tool keeps its own name, unless another
/// has it too.
fn names(tools: &[Tool]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |tool: &Tool| {
        let shared = tools.iter().filter(|other| other.name == tool.name).count() > 1;
        let wanted = match tool.server().filter(|_| shared) {
            Some(server) => format!("{server}__{}", tool.name),
            None => tool.name.clone(),
        };
        let mut plain = wanted.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        if !plain.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            plain.insert(0, '_');
        }
        let numbered = (1..).map(|number| {
            let end = if number == 1 { String::new() } else { format!("_{number}") };
            format!("{}{end}", &plain[..plain.len().min(MAX_NAME_LENGTH - end.len())])
        });
        numbered.into_iter().find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    tools.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn every_tool_gets_a_name_of_its_own_that_providers_accept(
            listed in prop::collection::vec(("[ab. ]{1,2}", "read_file|[a1_./设]{0,3}|x{63,70}"), 0..8),
        ) {
            let remote = |(server, name)| Tool { name, source: ToolSource::Remote(server), ..built_in_tools()[0].clone() };
            let tools = Toolbox::new(listed.into_iter().map(remote).collect(), ToolScope::default(), false);
            for (name, tool, _) in &tools.tools {
                prop_assert!(std::ptr::eq(tools.find(name).unwrap(), tool));
                prop_assert!(name.len() <= 64 && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'));
                prop_assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)));
                prop_assert!(tool.server().is_some() || *name == tool.name);
            }
        }
    }
}
