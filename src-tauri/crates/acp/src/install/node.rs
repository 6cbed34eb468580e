//! Sightline's private copy of Node.js, for a user whose own is missing or too old.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use semver::Version;
use sha2::{Digest, Sha256};
use sightline_exec::Environment;
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::{blocking, hex};
use tokio::io::AsyncWriteExt;

/// The oldest major version that Claude's adapter and Qwen run on.
const MAJOR_VERSION: u64 = 22;
const RELEASES_URL: &str = "https://nodejs.org/dist";
/// The variable that names a mirror of the releases, for node-gyp and the version managers too.
const MIRROR_VARIABLE: &str = "NODEJS_ORG_MIRROR";
const READ_TIMEOUT: Duration = Duration::from_secs(60);

/// The lock that makes two concurrent installs share one download.
static DOWNLOAD_LOCK: LazyLock<tokio::sync::Mutex<()>> = LazyLock::new(Default::default);

/// The Node.js that an installed agent runs on.
#[derive(Clone, Copy)]
pub(super) enum NodeSource {
    /// Whichever `node` is on PATH.
    Path,
    Private,
}

pub(crate) fn private_folder(data: &DataFolder) -> PathBuf {
    data.agents().join("node")
}

/// The folder in which the private copy has `node` and `npm`.
pub(super) fn private_programs(data: &DataFolder) -> PathBuf {
    let folder = private_folder(data);
    if cfg!(windows) { folder } else { folder.join("bin") }
}

/// Judges the output of `node --version`.
pub(super) fn is_recent_enough(output: &str) -> bool {
    let version = output.trim().strip_prefix('v').and_then(|it| Version::parse(it).ok());
    version.is_some_and(|version| version.major >= MAJOR_VERSION)
}

/// Downloads the private copy, unless it is there already.
pub(super) async fn ensure_private(
    data: &DataFolder,
    environment: &Environment,
    scratch: &Path,
    on_percent: &(dyn Fn(u32) + Sync),
) -> Result<()> {
    let _lock = DOWNLOAD_LOCK.lock().await;
    if private_programs(data).exists() {
        return Ok(());
    }
    let mirror = environment.get(MIRROR_VARIABLE).and_then(|it| it.to_str());
    let releases = mirror.unwrap_or(RELEASES_URL).trim().trim_end_matches('/');
    let release = format!("{releases}/latest-v{MAJOR_VERSION}.x");
    let archive = scratch.join("node-archive");
    // The user is shown the whole chain of causes, without any key that a mirror's address holds.
    download(&release, &archive, on_percent).await.map_err(|error| Error::NodeDownloadFailed {
        cause: sightline_support::describe_with_sources(&*error).into(),
    })?;
    let unpacked = scratch.join("node");
    let target = data.agents().join("node");
    blocking(move || {
        unpack(&archive, &unpacked, &target).map_err(Error::file_failed("create", &target))
    })
    .await
}

/// Downloads this machine's archive from the address `release`, and checks it against its checksum.
async fn download(
    release: &str,
    archive: &Path,
    on_percent: &(dyn Fn(u32) + Sync),
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    on_percent(0);
    let client = reqwest::Client::builder().read_timeout(READ_TIMEOUT).build()?;
    let get =
        async |file: &str| client.get(format!("{release}/{file}")).send().await?.error_for_status();

    let checksums = get("SHASUMS256.txt").await?.text().await?;
    let (checksum, name) =
        find_archive(&checksums).ok_or_else(|| Phrase::new("cause-no-node-build"))?;

    let mut response = get(name).await?;
    let mut file = tokio::fs::File::create(archive).await?;
    let total_bytes = response.content_length();
    let mut received_bytes = 0;
    let mut hash = Sha256::new();
    while let Some(chunk) = response.chunk().await? {
        file.write_all(&chunk).await?;
        hash.update(&chunk);
        received_bytes += chunk.len() as u64;
        let percent = total_bytes.and_then(|total| (received_bytes * 100).checked_div(total));
        on_percent(percent.unwrap_or(0) as u32);
    }
    file.flush().await?;
    if hex(&hash.finalize()) != checksum {
        return Err(Phrase::new("cause-checksum").into());
    }
    Ok(())
}

/// Finds the checksum and the name of this machine's archive in a release's list of checksums.
fn find_archive(checksums: &str) -> Option<(&str, &str)> {
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let ending = match std::env::consts::OS {
        "windows" => format!("-win-{processor}.zip"),
        "macos" => format!("-darwin-{processor}.tar.gz"),
        system => format!("-{system}-{processor}.tar.gz"),
    };
    let mut entries = checksums.lines().filter_map(|line| line.trim_end().split_once("  "));
    entries.find(|(_, name)| name.ends_with(&ending))
}

/// Unpacks the archive into `unpacked`, and renames the one folder that it holds to `target`.
fn unpack(archive: &Path, unpacked: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    tar::Archive::new(flate2::read::GzDecoder::new(File::open(archive)?)).unpack(unpacked)?;
    #[cfg(windows)]
    zip::ZipArchive::new(File::open(archive)?)?.extract(unpacked)?;
    let folder = fs::read_dir(unpacked)?.next().ok_or(io::ErrorKind::NotFound)??;
    fs::rename(folder.path(), target)
}
