//! Writes `bin/COMMAND`, the script that starts an installed copy of an agent.
//!
//! The links that npm makes would take whichever `node` comes first, and lie among other commands.
//! The script's paths are relative, so that the data folder can move.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use serde_json::Value;

use crate::install::node::NodeSource;

pub(super) struct StartScript {
    pub package: String,
    pub command: String,
    pub node: NodeSource,
}

impl StartScript {
    /// Writes the script into `prefix`, the folder into which npm has installed the package.
    pub fn write(&self, prefix: &Path) -> io::Result<()> {
        let entry = self.entry_point(prefix)?;
        let script_folder = if cfg!(windows) { "%~dp0" } else { "${0%/*}/" };
        let private_node = if cfg!(windows) { "node/node.exe" } else { "node/bin/node" };
        let interpreter = match self.node {
            _ if !is_node_script(&prefix.join(&entry))? => String::new(),
            NodeSource::Path => "node ".to_owned(),
            NodeSource::Private => format!("\"{script_folder}../../../{private_node}\" "),
        };
        let line = format!("{interpreter}\"{script_folder}../{entry}\"");
        let folder = prefix.join("bin");
        fs::create_dir(&folder)?;
        #[cfg(windows)]
        return fs::write(folder.join(format!("{}.cmd", self.command)), format!("@{line} %*\r\n"));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let script = folder.join(&self.command);
            fs::write(&script, format!("#!/bin/sh\nexec {line} \"$@\"\n"))?;
            fs::set_permissions(&script, fs::Permissions::from_mode(0o755))
        }
    }

    /// Reads the path of the command's file, relative to `prefix`, from the package's manifest. The
    /// path goes into a script, so one with any character that a shell could act on is refused.
    fn entry_point(&self, prefix: &Path) -> io::Result<String> {
        let package = format!("node_modules/{}", self.package);
        let manifest: Value =
            serde_json::from_slice(&fs::read(prefix.join(&package).join("package.json"))?)?;
        let entry = manifest["bin"][&self.command].as_str().or(manifest["bin"].as_str());
        let is_plain =
            |entry: &&str| entry.chars().all(|c| c.is_ascii_alphanumeric() || "./_-".contains(c));
        Ok(format!("{package}/{}", entry.filter(is_plain).ok_or(io::ErrorKind::NotFound)?))
    }
}

fn is_node_script(file: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    fs::File::open(file)?.take(64).read_to_end(&mut start)?;
    Ok(start.starts_with(b"#!") && String::from_utf8_lossy(&start).contains("node"))
}
