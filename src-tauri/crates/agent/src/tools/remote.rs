//! Turns what an MCP server answered into what the model is told.

use serde_json::Value;
use sightline_mcp::{CallOutcome, transient_error};

use super::output::{ToolError, ToolOutput};
use crate::memory::MessagePart;

const IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

pub fn read_outcome(outcome: CallOutcome) -> Result<ToolOutput, ToolError> {
    let is_transient = transient_error(&outcome).is_some();
    let result = outcome.map_err(|error| ToolError { text: error.to_string(), is_transient })?;
    let mut texts = Vec::new();
    let mut images = Vec::new();
    for block in result["content"].as_array().into_iter().flatten() {
        match MessagePart::from_block(block) {
            Some(MessagePart::Text { text }) => texts.push(text),
            Some(MessagePart::File { mime, base64 }) if IMAGES.contains(&&*mime) => {
                images.push(MessagePart::File { mime, base64 });
            }
            _ if block["type"] == "text" => {}
            _ => texts.push(format!("[Content of type {} was left out.]", block["type"])),
        }
    }
    let text = match &result["structuredContent"] {
        _ if !texts.is_empty() => texts.join("\n"),
        Value::Null => "It gave no text.".to_owned(),
        structured => structured.to_string(),
    };
    if result["isError"] == true {
        return Err(ToolError { text, is_transient });
    }
    Ok(ToolOutput { text, images })
}
