//! Reads the arguments of a tool call, and forgives the slips that small models make.

use agent_client_protocol::v1::schema::{PlanEntry, PlanEntryPriority, PlanEntryStatus};
use serde_json::{Map, Value};

/// A call's arguments by name. Each error of its methods is text for the model.
pub struct ToolArguments(Map<String, Value>);

impl ToolArguments {
    pub fn parse(arguments: &Value) -> Result<Self, String> {
        match arguments {
            Value::Object(members) => Ok(Self(members.clone())),
            Value::Null => Ok(Self(Map::new())),
            Value::String(text) if text.trim().is_empty() => Ok(Self(Map::new())),
            Value::String(text) => match serde_json::from_str(text) {
                Ok(members) => Ok(Self(members)),
                Err(why) => {
                    Err(format!("The arguments are no JSON object ({why}), so nothing ran."))
                }
            },
            _ => Err("The arguments are no JSON object, so nothing ran.".to_owned()),
        }
    }

    pub fn to_json(&self) -> Value {
        self.0.clone().into()
    }

    pub fn into_map(self) -> Map<String, Value> {
        self.0
    }

    /// Drops the arguments whose names fail the test.
    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| is_kept(name));
    }

    /// Returns a text argument that may be missing.
    pub fn optional(&self, name: &str) -> Result<Option<&str>, String> {
        let given = self.0.get(name).filter(|value| !value.is_null());
        given.map(|value| value.as_str().ok_or(format!("{name} must be a string."))).transpose()
    }

    pub fn text(&self, name: &str) -> Result<&str, String> {
        self.optional(name)?.ok_or(format!("The argument {name} is missing."))
    }

    /// Returns a whole number that may be missing, and may stand in quotes.
    pub fn number(&self, name: &str) -> Result<Option<usize>, String> {
        let given = self.0.get(name).filter(|value| !value.is_null());
        let read = |value: &Value| {
            value.to_string().trim_matches('"').parse::<u32>().map(|number| number as usize)
        };
        given.map(read).transpose().map_err(|_| format!("{name} must be a whole number."))
    }

    /// Whether an argument is `true`, with or without quotes.
    pub fn flag(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| *value == true || *value == "true")
    }

    /// Reads the `steps` of the tool `plan`.
    pub fn plan_entries(&self) -> Result<Vec<PlanEntry>, String> {
        let entry = |step: &Value| {
            let status = match step["status"].as_str().unwrap_or("pending") {
                "pending" => PlanEntryStatus::Pending,
                "in_progress" => PlanEntryStatus::InProgress,
                "completed" => PlanEntryStatus::Completed,
                _ => return None,
            };
            Some(PlanEntry::new(step["content"].as_str()?, PlanEntryPriority::Medium, status))
        };
        let steps = self.0.get("steps").and_then(Value::as_array);
        let entries = steps.and_then(|steps| steps.iter().map(entry).collect());
        entries.ok_or("steps must be a list, each with a content and a status.".to_owned())
    }
}
