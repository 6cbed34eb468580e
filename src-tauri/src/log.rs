//! The log: a file a day in the data folder, for a week.

use sightline_core::store::DataFolder;
use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn start(data: &DataFolder) -> sightline_core::Result<()> {
    std::fs::create_dir_all(data.logs()).map_err(|error| data.unusable(error))?;
    let file = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_suffix("log")
        .max_log_files(7)
        .build(data.logs())
        .map_err(|error| data.unusable(error))?;
    // Libraries are left out, because they may log the text of a prompt.
    let own = Targets::new().with_target("sightline", Level::INFO);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(file))
        .with(own)
        .init();
    Ok(())
}
