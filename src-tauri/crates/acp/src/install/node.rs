//! The Node.js that an install uses: the user's if it will do, and otherwise a private copy.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use sha2::{Digest, Sha256};
use sightline_exec::Environment;
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::{blocking, hex};
use tokio::io::AsyncWriteExt;

use crate::install::Installer;
use crate::roster::Work;

/// Claude's adapter and Qwen need this much.
const MAJOR_VERSION: u64 = 22;
const RELEASES: &str = "https://nodejs.org/dist";
/// As node-gyp and the version managers read it.
const MIRROR: &str = "NODEJS_ORG_MIRROR";
const STALL: Duration = Duration::from_secs(60);

/// Two installs at once share one download.
static DOWNLOADING: LazyLock<tokio::sync::Mutex<()>> = LazyLock::new(Default::default);

/// Where the private copy has `node` and `npm`.
pub(super) fn programs(data: &DataFolder) -> PathBuf {
    let folder = data.agents().join("node");
    if cfg!(windows) { folder } else { folder.join("bin") }
}

impl Installer<'_> {
    /// An environment that finds `node` and `npm`, and whether those are the private ones.
    pub(super) async fn with_node(
        &self,
        environment: Environment,
        scratch: &Path,
    ) -> Result<(Environment, bool)> {
        let data = &self.launcher.config().data;
        let has_npm = environment.find("npm", &self.launcher.config().home).is_some();
        let version = self.program(&environment, scratch, "node", &["--version"]).await;
        let version =
            version.ok().and_then(|it| semver::Version::parse(it.trim().strip_prefix('v')?).ok());
        let private = programs(data);
        let found = environment.find("node", &self.launcher.config().home);
        if has_npm && version.is_some_and(|it| it.major >= MAJOR_VERSION) {
            return Ok((environment, found.is_some_and(|it| it.starts_with(&private))));
        }

        let _alone = DOWNLOADING.lock().await;
        if !private.exists() {
            let mirror = environment.get(MIRROR).and_then(|it| it.to_str()).unwrap_or(RELEASES);
            let release =
                format!("{}/latest-v{MAJOR_VERSION}.x", mirror.trim().trim_end_matches('/'));
            let archive = scratch.join("node-archive");
            self.download(&release, &archive).await.map_err(|error| Error::NodeDownloadFailed {
                cause: sightline_agent::with_causes(&*error).into(),
            })?;
            let (unpacked, target) = (scratch.join("node"), data.agents().join("node"));
            blocking(move || {
                put_in_place(&archive, &unpacked, &target)
                    .map_err(Error::file_failed("create", &target))
            })
            .await?;
        }
        Ok((environment.with_folder(private, true), true))
    }

    async fn download(
        &self,
        release: &str,
        to: &Path,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        (self.show)(Work::Node { percent: 0 });
        let client = reqwest::Client::builder().read_timeout(STALL).build()?;
        let get = async |file: &str| {
            client.get(format!("{release}/{file}")).send().await?.error_for_status()
        };

        let (sums, ending) = (get("SHASUMS256.txt").await?.text().await?, archive_ending());
        let listed = sums.lines().filter_map(|line| line.trim_end().split_once("  "));
        let (sum, file) = { listed }
            .find(|(_, file)| file.ends_with(&ending))
            .ok_or_else(|| Phrase::new("cause-no-node-build"))?;

        let (mut response, mut out) = (get(file).await?, tokio::fs::File::create(to).await?);
        let (total, mut done, mut hash) = (response.content_length(), 0, Sha256::new());
        while let Some(piece) = response.chunk().await? {
            out.write_all(&piece).await?;
            hash.update(&piece);
            done += piece.len() as u64;
            let percent = total.and_then(|total| (done * 100).checked_div(total));
            (self.show)(Work::Node { percent: percent.unwrap_or(0) as u32 });
        }
        out.flush().await?;
        match hex(&hash.finalize()) == sum {
            true => Ok(()),
            false => Err(Phrase::new("cause-checksum").into()),
        }
    }
}

fn archive_ending() -> String {
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    match std::env::consts::OS {
        "windows" => format!("-win-{processor}.zip"),
        "macos" => format!("-darwin-{processor}.tar.gz"),
        system => format!("-{system}-{processor}.tar.gz"),
    }
}

/// The archive holds one folder.
fn put_in_place(archive: &Path, unpacked: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    tar::Archive::new(flate2::read::GzDecoder::new(File::open(archive)?)).unpack(unpacked)?;
    #[cfg(windows)]
    zip::ZipArchive::new(File::open(archive)?)?.extract(unpacked)?;
    let folder = fs::read_dir(unpacked)?.next().ok_or(io::ErrorKind::NotFound)??;
    fs::rename(folder.path(), target)
}
