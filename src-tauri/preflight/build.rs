//! Stops a Linux build that lacks WebKitGTK, with the command that installs it.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let pkg_config = env::var_os("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into());
    let missing = match Command::new(pkg_config).args(["--exists", "webkit2gtk-4.1"]).status() {
        _ if !cfg!(target_os = "linux") => return,
        Ok(status) if status.success() => return,
        Ok(_) => "the development files of WebKitGTK 4.1",
        Err(_) => "pkg-config and the development files of WebKitGTK 4.1",
    };
    for line in [
        &format!("Sightline needs {missing}. Install them, then try again:"),
        "  Debian, Ubuntu: sudo apt-get install build-essential pkg-config libwebkit2gtk-4.1-dev",
        "  Fedora:         sudo dnf install gcc pkgconf-pkg-config webkit2gtk4.1-devel",
        "  Arch:           sudo pacman -S base-devel webkit2gtk-4.1",
    ] {
        println!("cargo::error={line}");
    }
}
