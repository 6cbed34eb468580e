//! A throwaway home, project and data folder, with an environment that finds nothing installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use sightline_files::DataFolder;
use sightline_host::Config;
use tempfile::TempDir;

use super::client::Core;
use super::desktop::FakeDesktop;

pub struct Machine {
    pub root: PathBuf,
    pub project: PathBuf,
    pub environment: Vec<(&'static str, PathBuf)>,
    _folder: TempDir,
}

impl Machine {
    /// The scripted agent's path. It is made absolute, because under Wine the build's own path
    /// lacks a drive.
    pub fn agent() -> String {
        std::path::absolute(env!("CARGO_BIN_EXE_scripted-agent")).unwrap().display().to_string()
    }

    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let project = root.join("home").join("shop");
        fs::create_dir_all(&project).unwrap();
        let mut environment = vec![("HOME", root.join("home")), ("PATH", root.join("bin"))];
        environment.extend(std::env::var_os("SystemRoot").map(|it| ("SystemRoot", it.into())));
        Self { root, project, environment, _folder: folder }
    }

    /// A machine whose only agent is the scripted one. The steps are in `tests/rig/agent/script.rs`.
    pub fn scripted(script: Value) -> Self {
        let machine = Self::new();
        machine.script(script);
        let args = json!([machine.root.join("script.json"), machine.root.join("journal")]);
        let command = json!(Self::agent());
        machine.settings(format!(
            "[agents.mock]\nname = 'Mock'\ncommand = {command}\nargs = {args}\n"
        ));
        machine
    }

    /// A machine where the scripted agent stands in for a known one, whose quirks the host then
    /// expects. The sandbox is off, because it would hide the script and the journal.
    pub fn posing_as(id: &str, script: Value) -> Self {
        let machine = Self::scripted(script);
        let settings = fs::read_to_string(machine.root.join("data/settings.toml")).unwrap();
        machine.settings(settings.replace("agents.mock", &format!("agents.{id}")));
        machine.add_settings("sandbox = false\n");
        machine
    }

    /// Appends lines to the settings, whose last section is at first the scripted agent's.
    pub fn add_settings(&self, lines: &str) {
        self.settings(fs::read_to_string(self.root.join("data/settings.toml")).unwrap() + lines);
    }

    /// Replaces the scripted agent's script, which takes effect at its next request.
    pub fn script(&self, script: Value) {
        // The script is renamed into place, so that a running agent never reads half of it.
        fs::rename(self.write("script.new", script.to_string()), self.root.join("script.json"))
            .unwrap();
    }

    /// Replaces `settings.toml`, and returns its path.
    pub fn settings(&self, contents: impl AsRef<[u8]>) -> PathBuf {
        self.write("data/settings.toml", contents)
    }

    /// Writes a file, whose path is absolute or relative to the root.
    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path: PathBuf = self.root.join(file).components().collect();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Installs a shell script. Another process writes it, because a file that this process had
    /// open while a parallel test forked would be "busy" when it is run.
    #[cfg(unix)]
    pub fn program(&self, file: &str, body: &str) -> PathBuf {
        let source = self.write(format!("{file}.txt"), format!("#!/bin/sh\n{body}\n"));
        let path = self.root.join(file);
        let install = std::process::Command::new("install").arg(source).arg(&path).status();
        assert!(install.unwrap().success());
        path
    }

    /// Makes a symbolic link in the project.
    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.project.join(name)).unwrap();
    }

    /// The sorted paths of everything below `folder`. A folder's path ends in `/`.
    pub fn tree(folder: &Path) -> Vec<String> {
        let entries = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let shown = entries.map(|entry| entry.unwrap()).map(|entry| {
            let path =
                entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
            path + if entry.file_type().is_dir() { "/" } else { "" }
        });
        shown.collect()
    }

    /// Puts empty files in the project, and folders for the names that end in `/`.
    pub fn create_entries(&self, names: &[&str]) {
        for name in names {
            if name.ends_with('/') {
                fs::create_dir_all(self.project.join(name)).unwrap();
            } else {
                self.write(self.project.join(name), "");
            }
        }
    }

    pub fn config(&self) -> Config {
        Config {
            data: DataFolder::locate(Some(&self.root.join("data"))).unwrap().create().unwrap(),
            home: self.root.join("home"),
            environment: self.environment.iter().cloned().collect(),
            local_servers: Vec::new(),
            new_watcher: sightline_files::system_watcher,
            supervisor: env!("CARGO_BIN_EXE_host-for-tests").into(),
        }
    }

    pub async fn start(&self) -> (Core, Arc<FakeDesktop>) {
        let desktop = Arc::new(FakeDesktop::default());
        (Core::start(self.config(), desktop.clone()).await.unwrap(), desktop)
    }

    /// The scripted agent's starts, and every message that it received.
    pub fn agent_log(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.root.join("journal")).unwrap_or_default();
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole_lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The parameters of each call of `method`.
    pub fn received(&self, method: &str) -> Vec<Value> {
        self.agent_log()
            .into_iter()
            .filter(|it| it["method"] == method)
            .map(|it| it["params"].clone())
            .collect()
    }

    /// The results of the agent's own requests.
    pub fn answers(&self) -> Vec<Value> {
        self.agent_log()
            .into_iter()
            .filter_map(|mut it| it.get_mut("result").map(Value::take))
            .collect()
    }

    /// How many times the scripted agent has been started.
    pub fn start_count(&self) -> usize {
        self.agent_log().iter().filter(|it| it["args"].is_array()).count()
    }

    /// The hidden block of each prompt, which is empty where there was none.
    pub fn hidden_blocks(&self) -> Vec<String> {
        self.prompts().into_iter().map(|texts| texts.get(1).cloned().unwrap_or_default()).collect()
    }

    /// The text blocks of each prompt.
    pub fn prompts(&self) -> Vec<Vec<String>> {
        let texts = |prompt: Value| {
            let blocks = prompt["prompt"].as_array().unwrap().iter();
            blocks.filter_map(|block| block["text"].as_str().map(str::to_owned)).collect()
        };
        self.received("session/prompt").into_iter().map(texts).collect()
    }
}
