//! A throwaway checkout with one small program, for xtask's own tests.

use std::fs;

use tempfile::TempDir;

use crate::shell::Shell;

pub struct SampleCheckout {
    pub shell: Shell,
    folder: TempDir,
}

impl SampleCheckout {
    /// Makes a workspace whose binary `sample` has the given source.
    pub fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shell = Shell::at(folder.path().to_owned());
        let package = "name = \"sample\"\nversion = \"0.1.0\"\n";
        fs::create_dir(shell.path("src")).unwrap();
        fs::write(shell.path("src/main.rs"), source).unwrap();
        fs::write(
            shell.path("Cargo.toml"),
            format!("[package]\n{package}edition = \"2024\"\n[workspace]\n"),
        )
        .unwrap();
        shell.run("cargo", &["generate-lockfile", "--offline", "--quiet"]).unwrap();
        Self { shell, folder }
    }

    /// The name of the checkout's folder, which is unique.
    pub fn name(&self) -> String {
        self.folder.path().file_name().unwrap().to_string_lossy().into_owned()
    }
}
