//! Finds and reads the files in which agents keep their settings. A project's files are not trusted.

pub mod bounded_json5;
pub mod locations;
pub mod paths;
pub mod reading;
pub mod scripts;
