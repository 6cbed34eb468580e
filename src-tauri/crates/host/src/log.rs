//! The log: a file a day in the data folder, for a week.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use sightline_files::DataFolder;
use sightline_model::Result;
use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::{DynFilterFn, Targets};
use tracing_subscriber::prelude::*;

const MAX_BYTES_PER_DAY: u64 = 1 << 20;

/// Sends this process's `tracing` events to the log, with their secrets masked.
pub fn start(data: &DataFolder) -> Result<()> {
    std::fs::create_dir_all(data.logs()).map_err(|error| data.unusable(error))?;
    let file = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_suffix("log")
        .max_log_files(7)
        .build(data.logs())
        .map_err(|error| data.unusable(error))?;
    // Libraries are left out, because they may log the text of a prompt.
    let own_crates = Targets::new().with_target("sightline", Level::INFO);
    let folder = data.logs();
    let has_room = DynFilterFn::new(move |_, _| !is_full_today(&folder));
    tracing_subscriber::registry()
        .with(
            tracing_subscriber::fmt::layer()
                .with_writer(Mutex::new(MaskingWriter(file)))
                .with_filter(has_room),
        )
        .with(own_crates)
        .init();
    Ok(())
}

/// Masks the secrets in what is written. Each event comes in one call, so no secret is split.
struct MaskingWriter<W>(W);

impl<W: Write> Write for MaskingWriter<W> {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        self.0.write_all(sightline_mask::mask(&String::from_utf8_lossy(event)).as_bytes())?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn is_full_today(folder: &Path) -> bool {
    let day = |time: SystemTime| Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs() / 86_400);
    let files =
        folder.read_dir().into_iter().flatten().flatten().flat_map(|entry| entry.metadata());
    let mut full = files.filter(|file| file.len() >= MAX_BYTES_PER_DAY);
    full.any(|file| file.modified().ok().and_then(day) == day(SystemTime::now()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_holds_no_secret() {
        let folder = std::env::temp_dir().join(format!("sightline-log-{}", std::process::id()));
        let data = DataFolder::locate(Some(&folder)).unwrap();
        start(&data).unwrap();

        tracing::error!(error = "no answer from postgres://app:hunter22@db", "it failed");

        let file = data.logs().read_dir().unwrap().next().unwrap().unwrap().path();
        let text = std::fs::read_to_string(file).unwrap();
        std::fs::remove_dir_all(folder).unwrap();
        assert!(text.contains("postgres://app:[masked value]@db"), "{text}");
    }
}
