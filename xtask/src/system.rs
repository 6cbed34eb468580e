//! Installs missing system packages on Debian and Ubuntu, and names them on other systems.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::shell::{self, Shell, announce};

/// How to tell that a package is there, however it was installed.
enum Probe {
    Program(&'static str),
    /// A program and its arguments, which succeed only with the package.
    Command(&'static str, &'static [&'static str]),
    Library(&'static str),
    Fonts,
}

/// Debian's package and program of Chromium without its window, in which the tests take about half
/// the processor time.
const HEADLESS_SHELL: &str = "chromium-headless-shell";

const TO_BUILD: &[(&str, Probe)] = &[
    ("build-essential", Probe::Program("c++")),
    ("pkg-config", Probe::Program("pkg-config")),
    ("bubblewrap", Probe::Program("bwrap")),
    ("libdbus-1-dev", Probe::Library("dbus-1")),
    ("libwebkit2gtk-4.1-dev", Probe::Library("webkit2gtk-4.1")),
];

const TO_TEST: &[(&str, Probe)] = &[
    ("webkit2gtk-driver", Probe::Program("WebKitWebDriver")),
    ("xvfb", Probe::Program("Xvfb")),
    ("xdotool", Probe::Program("xdotool")),
    ("xclip", Probe::Program("xclip")),
    ("iproute2", Probe::Program("ip")),
    ("git", Probe::Program("git")),
    ("curl", Probe::Program("curl")),
    ("openssh-client", Probe::Program("ssh-keygen")),
    ("openssl", Probe::Program("openssl")),
    ("python3-venv", Probe::Command("/usr/bin/python3", &["-c", "import ensurepip"])),
    ("fonts-dejavu-core", Probe::Fonts),
];

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Installs what the build needs, and with `for_tests` what the tests need. On macOS and Windows the
/// toolchain that linked xtask is enough.
pub fn ensure(shell: &Shell, for_tests: bool) -> Result<()> {
    if for_tests {
        ensure_linters(shell)?;
    }
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let wanted = TO_BUILD.iter().chain(if for_tests { TO_TEST } else { &[] });
    let mut missing: Vec<_> =
        wanted.filter(|(_, probe)| !probe.succeeds(shell)).map(|(name, _)| *name).collect();
    if for_tests {
        missing.extend(missing_browser_package(shell));
    }
    install(shell, &missing)
}

/// Finds a browser for the tests. Any that is based on Chromium will do.
pub fn chromium(shell: &Shell) -> Option<PathBuf> {
    let usual = [
        HEADLESS_SHELL,
        "chromium",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ];
    env::var_os("SIGHTLINE_CHROMIUM")
        .map(Into::into)
        .or_else(|| usual.iter().find_map(|program| shell.find(program)))
}

fn missing_browser_package(shell: &Shell) -> Option<&'static str> {
    if env::var_os("SIGHTLINE_CHROMIUM").is_some() {
        return None;
    }
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    match release.lines().find_map(|line| line.strip_prefix("ID=")) {
        Some("debian") => shell.find(HEADLESS_SHELL).is_none().then_some(HEADLESS_SHELL),
        // Ubuntu has Chromium only as a snap, which can't be installed in a container.
        Some("ubuntu") => None,
        _ => chromium(shell).is_none().then_some("chromium"),
    }
}

/// Takes pairs of a package and a program, and installs each package whose program is missing.
pub fn ensure_programs(shell: &Shell, programs: &[(&str, &str)]) -> Result<()> {
    let missing = programs.iter().filter(|(_, program)| shell.find(program).is_none());
    install(shell, &missing.map(|(package, _)| *package).collect::<Vec<_>>())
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

impl Probe {
    fn succeeds(&self, shell: &Shell) -> bool {
        match self {
            Self::Program(program) => shell.find(program).is_some(),
            Self::Command(program, args) => shell.output(program, args).is_some(),
            Self::Library(library) => shell.output("pkg-config", &["--exists", library]).is_some(),
            Self::Fonts => shell.output("fc-list", &[]).is_some_and(|fonts| !fonts.is_empty()),
        }
    }
}
