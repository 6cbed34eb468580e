//! Inspects the source code that commands carry in their arguments, such as SQL or a sed script.

pub mod filters;
pub mod general;
pub mod mongo;
mod outline;
pub mod patch;
pub mod sql;
mod sql_lexer;
mod sql_statement;
pub mod summary;
mod written_files;
