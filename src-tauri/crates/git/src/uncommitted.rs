//! How a project's files differ from its last commit.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};

use sightline_diff::{Diff, Id, MAX_FILE_MEBIBYTES, Side, State, counts};
use sightline_model::{ChangeKind, ChangeList, ChangedFile, Error, ProjectPath, Result};
use sightline_support::blocking;

use crate::index::Unclean;
use crate::program::{Git, records, spelled};

/// Git doesn't count the lines of files that it doesn't track, so this many are read here.
const NEW_FILES_COUNTED: usize = 500;

impl Git {
    /// As the index has them. `ignored` adds those too.
    pub(crate) async fn unclean(&self, within: &str, ignored: bool) -> Result<Vec<Unclean>> {
        let ignored = if ignored { "--ignored=matching" } else { "--ignored=no" };
        let submodules =
            if within == "." { "--ignore-submodules=dirty" } else { "--ignore-submodules=none" };
        let args = [
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--untracked-files=all",
            ignored,
            submodules,
            "--",
            within,
        ];
        Ok(Unclean::all(&self.ask(&args).await?))
    }

    pub async fn uncommitted(&self) -> Result<ChangeList> {
        let files = self.changed_files(&self.unclean(".", false).await?).await?;
        Ok(ChangeList::new(files, Vec::new()))
    }

    /// The files that differ on disk from the last commit, whatever is staged.
    pub(crate) async fn changed_files(&self, unclean: &[Unclean]) -> Result<Vec<ChangedFile>> {
        match self.corrected(unclean.iter()).await? {
            Some(corrected) => {
                corrected.git.counted(&corrected.git.unclean(".", false).await?).await
            }
            None => self.counted(unclean).await,
        }
    }

    /// With their line counts.
    async fn counted(&self, unclean: &[Unclean]) -> Result<Vec<ChangedFile>> {
        let born = self.has("HEAD").await?;
        let args = [
            "diff-index",
            "--numstat",
            "-z",
            "--no-renames",
            "--ignore-submodules=dirty",
            "HEAD",
            "--",
            ".",
        ];
        let numbers = if born { self.ask(&args).await? } else { Vec::new() };
        let number = |text: Option<&[u8]>| str::from_utf8(text?).ok()?.parse::<u32>().ok();
        let numbers: HashMap<_, _> = records(&numbers)
            .filter_map(|record| {
                let mut parts = record.splitn(3, |byte| *byte == b'\t');
                let (added, removed) = (number(parts.next()), number(parts.next()));
                Some((parts.next()?, added.zip(removed)))
            })
            .collect();

        let mut files = BTreeMap::new();
        for Unclean { status, path } in unclean {
            let kind = match status {
                [b'?' | b'A', _] | [_, b'A'] => ChangeKind::Added,
                [b'D', _] | [_, b'D'] => ChangeKind::Deleted,
                _ => ChangeKind::Modified,
            };
            let (lines, folder) = (numbers.get(&path[..]).copied().flatten(), path.ends_with(b"/"));
            let Some(path) = self.in_project(path) else { continue };
            let file = ChangedFile { folder, lines, ..changed_file(path.clone(), kind) };
            files.entry(path).or_insert(file);
        }
        let (root, mut files) = (self.root.clone(), files.into_values().collect::<Vec<_>>());
        let count_new = move || {
            let new = files
                .iter_mut()
                .filter(|it| it.kind == ChangeKind::Added && it.lines.is_none() && !it.folder);
            for file in new.take(NEW_FILES_COUNTED) {
                file.lines =
                    State::at(&root, &file.path).ok().flatten().and_then(|it| counts(&[], &it.1));
            }
            files
        };
        Ok(blocking(count_new).await)
    }

    pub async fn diff(&self, path: ProjectPath) -> Result<Diff> {
        let (root, file) = (self.root.clone(), path.clone());
        let new = blocking(move || State::at(&root, &file)).await?;
        let old = self.committed(&path, &new).await?;
        Ok(blocking(move || Diff::new(path, None, old, new)).await)
    }

    /// The repository's own filters are switched off here. Without its filter, the stored form of a
    /// file, such as git-crypt's, would pass for its contents.
    async fn refuse_if_filtered(&self, path: &ProjectPath) -> Result<()> {
        let args = ["check-attr", "-z", "filter", "--"].map(OsStr::new);
        let attribute = self.ask(&[&args[..], &[&*spelled(path)]].concat()).await?;
        let filter = String::from_utf8_lossy(records(&attribute).last().unwrap_or_default());
        let keys = self.lines(&["config", "--list", "--name-only", "--show-scope"]).await?;
        match keys.iter().any(|it| it.starts_with(&format!("command\tfilter.{filter}."))) {
            true => Err(Error::FileFiltered { path: path.readable(), filter: filter.into() }),
            false => Ok(()),
        }
    }

    /// As a checkout would write it, in the form of the file that is there `now`.
    async fn committed(&self, path: &ProjectPath, now: &Side) -> Result<Side> {
        if !self.has("HEAD").await? {
            return Ok(None);
        }
        let name = spelled(path);
        let args = ["--literal-pathspecs", "ls-tree", "--long", "-z", "HEAD", "--"].map(OsStr::new);
        let listing = self.ask(&[&args[..], &[&*name]].concat()).await?;
        let listing = String::from_utf8_lossy(&listing);
        let [mode, "blob", object, size] =
            listing.split_whitespace().take(4).collect::<Vec<_>>()[..]
        else {
            return Ok(now.clone().filter(|it| !listing.is_empty() && it.0.is_folder()));
        };
        if size.parse().is_ok_and(|size: u64| size > MAX_FILE_MEBIBYTES << 20) {
            return Err(Error::FileTooLarge {
                path: path.readable(),
                mebibytes: MAX_FILE_MEBIBYTES,
            });
        }
        let stored = self.ask(&["cat-file", "blob", object]).await?;
        if mode == "120000" {
            return Ok(Some((State::Link { id: Id::of(&stored) }, stored)));
        }

        self.refuse_if_filtered(path).await?;
        let mut revision = OsString::from("HEAD:./");
        revision.push(&name);
        let written = self.ask(&["cat-file".as_ref(), "--filters".as_ref(), &*revision]).await?;
        // Git takes either kind of line end for the same, where it converts them.
        let has_cr = |bytes: &[u8]| bytes.contains(&b'\r');
        let keeps_lf =
            now.as_ref().is_some_and(|it| !has_cr(&it.1) && has_cr(&written) && !has_cr(&stored));
        let bytes = if keeps_lf { stored } else { written };

        // Of a mode, git knows only whether the file is a program.
        let (runs, own) = (
            mode == "100755",
            now.as_ref().and_then(|it| it.0.mode().filter(|_| !it.0.is_folder())),
        );
        let counts = cfg!(unix)
            && self.line(&["config", "--bool", "--default=true", "core.fileMode"]).await? == "true";
        let mode = match own {
            Some(own) if !counts || (own & 0o100 != 0) == runs => own,
            _ if runs && cfg!(unix) => own.unwrap_or(0o644) | 0o111,
            _ => own.unwrap_or(0o644) & !0o111,
        };
        Ok(Some((State::File { id: Id::of(&bytes), mode }, bytes)))
    }
}

pub(crate) fn changed_file(path: ProjectPath, kind: ChangeKind) -> ChangedFile {
    ChangedFile { path, from: None, kind, folder: false, lines: None, origin: None, undone: false }
}
