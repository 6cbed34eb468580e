//! The tools that the model can call: the built-in ones, and those of MCP servers.

mod arguments;
mod command;
mod files;
mod job;
mod masks;
mod output;
mod prepare;
mod remote;
mod tool;
mod toolbox;

pub(crate) use files::SeenFiles;
pub(crate) use job::ToolJob;
pub(crate) use output::{ToolError, ToolOutput, clip};
pub(crate) use prepare::{PreparedCall, prepare};
pub use tool::{Tool, built_in_tools};
pub(crate) use toolbox::{ToolDefinition, Toolbox};
