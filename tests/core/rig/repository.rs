//! A project that is a real repository.

use std::path::Path;
use std::process::Command;

use sightline_model::ProjectId;
use sightline_protocol::GitJob;

use super::{Chat, Machine};

impl Machine {
    /// Makes the project a repository. Git is put on the PATH, and reads none of the real machine's
    /// configuration.
    pub fn with_repository(mut self, files: &[(&str, &str)]) -> Self {
        self.environment.push(("GIT_CONFIG_NOSYSTEM", "1".into()));
        let real = which::which("git").unwrap();
        self.program("bin/git", &format!("exec '{}' \"$@\"", real.display()));
        self.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n");
        for (name, text) in files {
            self.put(name, text);
        }
        for args in ["init -b trunk", "add .", "commit --allow-empty -m first"] {
            self.git(args);
        }
        self
    }

    pub fn git(&self, args: &str) -> String {
        self.git_in(&self.project, args)
    }

    pub fn git_in(&self, folder: &Path, args: &str) -> String {
        let mut git = Command::new(self.root.join("bin/git"));
        git.args(args.split(' ')).env_clear().envs(self.environment.clone()).current_dir(folder);
        String::from_utf8(git.output().unwrap().stdout).unwrap().trim_end().to_owned()
    }
}

impl Chat {
    /// Trusts whichever hooks the job would run.
    pub async fn trust_hooks(&self, project: ProjectId, job: GitJob) {
        let hooks = self.core.untrusted_hooks(project, job).await.unwrap();
        let ids = hooks.into_iter().map(|hook| hook.id).collect();
        self.core.trust_hooks(project, ids).await.unwrap();
    }
}
