//! Works out which paths a word names, and rates what a request does to them.

pub mod change_folder;
pub mod file_words;
pub mod path_risk;
pub mod targets;
