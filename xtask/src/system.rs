//! The system's packages: installed on Debian and Ubuntu, named elsewhere.

use std::env;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Shell, announce};

/// How to tell that a package is there, however it was installed.
enum Sign {
    Program(&'static str),
    Library(&'static str),
    Fonts,
}

const TO_BUILD: &[(&str, Sign)] = &[
    ("build-essential", Sign::Program("c++")),
    ("pkg-config", Sign::Program("pkg-config")),
    ("libwebkit2gtk-4.1-dev", Sign::Library("webkit2gtk-4.1")),
];

const TO_TEST: &[(&str, Sign)] = &[
    ("webkit2gtk-driver", Sign::Program("WebKitWebDriver")),
    ("xvfb", Sign::Program("Xvfb")),
    ("xdotool", Sign::Program("xdotool")),
    ("xclip", Sign::Program("xclip")),
    ("iproute2", Sign::Program("ip")),
    ("git", Sign::Program("git")),
    ("fonts-dejavu-core", Sign::Fonts),
];

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// On macOS and Windows, whatever linked xtask is all that the app's build needs.
pub fn ensure(shell: &Shell, for_tests: bool) -> Result<()> {
    if for_tests {
        ensure_linters(shell)?;
    }
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let wanted = TO_BUILD.iter().chain(if for_tests { TO_TEST } else { &[] });
    let mut missing: Vec<_> =
        wanted.filter(|(_, sign)| !sign.shows(shell)).map(|(name, _)| *name).collect();
    if for_tests && chromium(shell).is_none() && !is_ubuntu() {
        missing.push("chromium");
    }
    install(shell, &missing)
}

/// Any Chromium-based browser will do for the tests.
pub fn chromium(shell: &Shell) -> Option<std::path::PathBuf> {
    let usual = [
        "chromium",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ];
    env::var_os("SIGHTLINE_CHROMIUM")
        .map(Into::into)
        .or_else(|| usual.iter().find_map(|it| shell.find(it)))
}

/// Ubuntu has Chromium only as a snap, which can't be installed in a container.
fn is_ubuntu() -> bool {
    std::fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|it| it == "ID=ubuntu"))
}

pub fn install(shell: &Shell, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    let names = packages.join(" ");
    if shell.find("apt-get").is_none() {
        bail!("install your system's equivalent of these Debian packages, then try again: {names}");
    }
    announce(&format!("Installing system packages: {names}"));
    let is_root = shell.output("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let apt = |args: &[&str]| {
        let mut command =
            if is_root { shell.command("env", &[]) } else { shell.command("sudo", &["env"]) };
        shell::run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]).args(args))
    };
    // One broken repository fails the update, though the others may have what we need.
    let _ = apt(&["update"]);
    apt(&[&["install", "-y", "--no-install-recommends"], packages].concat())
        .with_context(|| format!("as root, run `apt-get install {names}`, then try again"))
}

fn ensure_linters(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.output("cargo", &[command, "--version"]).is_none() {
            announce(&format!("Installing {component}"));
            shell.run("rustup", &["component", "add", component])?;
        }
    }
    Ok(())
}

impl Sign {
    fn shows(&self, shell: &Shell) -> bool {
        match self {
            Self::Program(program) => shell.find(program).is_some(),
            Self::Library(library) => shell.output("pkg-config", &["--exists", library]).is_some(),
            Self::Fonts => shell.output("fc-list", &[]).is_some_and(|fonts| !fonts.is_empty()),
        }
    }
}
