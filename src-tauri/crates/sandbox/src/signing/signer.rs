//! Signs a commit or a tag outside the sandbox, as git would. Only the object comes from inside.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use sightline_exec::{Lifetime, SpawnSpec, Stream};
use sightline_locale::Phrase;
use sightline_support::blocking;
use uuid::Uuid;

use crate::context::RunContext;
use crate::files::SigningSettings;
use crate::folders::LockedFolder;
use crate::signing::client::SIGNER_VARIABLE;

/// Git's settings for the program of each format.
const PROGRAM_SETTINGS: [&str; 3] = ["gpg.program", "gpg.ssh.program", "gpg.x509.program"];

#[derive(Clone)]
pub(crate) struct Signer {
    settings: SigningSettings,
    context: RunContext,
    /// The path of a request to sign. On macOS other users can reach the proxy, so it is random.
    path: String,
}

impl Signer {
    /// Returns `None` if the user signs nothing.
    pub fn new(settings: SigningSettings, context: &RunContext) -> Option<Self> {
        let path = format!("/sign/{}", Uuid::new_v4().simple());
        settings.is_used.then(|| Self { settings, context: context.clone(), path })
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Has git in the process sign through the proxy at this address.
    pub fn announce(&self, spec: SpawnSpec, proxy: SocketAddr) -> SpawnSpec {
        const VARIABLE: &str = "GIT_CONFIG_PARAMETERS";
        let helper = self.context.machine.helper.to_string_lossy().replace('\'', r"'\''");
        let given = spec.environment().get(VARIABLE).filter(|given| !given.is_empty());
        let mut settings: Vec<_> = given.into_iter().map(OsString::from).collect();
        settings.extend(PROGRAM_SETTINGS.map(|name| format!("'{name}={helper}'").into()));
        spec.env(VARIABLE, settings.join(" ".as_ref()))
            .env(SIGNER_VARIABLE, format!("{proxy}{}", self.path))
    }

    pub async fn sign(&self, object: Vec<u8>) -> io::Result<String> {
        let signer = self.clone();
        let (spec, folder) = blocking(move || signer.prepare(&object)).await?;
        let output = spec.output().await?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(io::Error::other(sightline_mask::mask(message.trim()).into_owned()));
        }
        if self.is_ssh() {
            return blocking(move || fs::read_to_string(folder.path().join("object.sig"))).await;
        }
        String::from_utf8(output.stdout).map_err(io::Error::other)
    }

    /// Returns the signing program's spec, and the folder with its files, which no sandbox sees.
    fn prepare(&self, object: &[u8]) -> io::Result<(SpawnSpec, LockedFolder)> {
        let identity = signing_identity(object)
            .ok_or_else(|| io::Error::other(Phrase::new("sandbox-sign-refused")))?;
        let folder = LockedFolder::temporary(&self.context.machine.data)?;
        let file = folder.path().join("object");
        fs::write(&file, object)?;

        let lifetime = Lifetime::Attached { kill_on_drop: true };
        let spec =
            SpawnSpec::new(&self.program()?, &self.context.environment, folder.path(), lifetime);
        let spec = if self.is_ssh() {
            spec.args(["-Y", "sign", "-n", "git", "-f"]).arg(self.ssh_key(folder.path())?).arg(file)
        } else {
            let key = self.settings.key.as_ref().unwrap_or(&identity);
            spec.args(["--status-fd=2", "-bsau", key])
                .stdin(Stream::Handle(File::open(file)?.into()))
        };
        Ok((spec, folder))
    }

    fn is_ssh(&self) -> bool {
        self.settings.format == "ssh"
    }

    fn program(&self) -> io::Result<PathBuf> {
        let format = self.settings.format.as_str();
        let usual = match format {
            "ssh" => "ssh-keygen",
            "x509" => "gpgsm",
            _ => "gpg",
        };
        let name = self.settings.programs.get(format).map_or(usual, String::as_str);
        let name = sightline_model::parse_typed_path(name, &self.context.machine.home);
        let missing =
            || io::Error::other(format!("{}: {}", name.display(), io::ErrorKind::NotFound));
        self.context.find_tool(&name).ok_or_else(missing)
    }

    /// The key's file. The setting may also be the public key itself, which an agent then signs with.
    fn ssh_key(&self, folder: &Path) -> io::Result<PathBuf> {
        let key = self.settings.key.as_deref().unwrap_or_default();
        let Some(public) = key.strip_prefix("key::").or(key.starts_with("ssh-").then_some(key))
        else {
            return Ok(self.context.locate(key.as_ref(), &self.context.request.project));
        };
        let file = folder.join("key.pub");
        fs::write(&file, public)?;
        Ok(file)
    }
}

/// The name and address of a commit's committer or a tag's tagger. Any other text has none.
fn signing_identity(object: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(object);
    let field = match text.split_once(' ')?.0 {
        "tree" => "committer ",
        "object" => "tagger ",
        _ => return None,
    };
    let mut headers = text.lines().take_while(|line| !line.is_empty());
    let person = headers.find_map(|line| line.strip_prefix(field))?;
    Some(person[..=person.find('>')?].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_or_a_tag_has_an_identity_to_sign_with() {
        for (object, expected) in [
            ("tree 1\nauthor A <a@a> 1 +0000\ncommitter B <b@b> 1 +0000\n\nwork", Some("B <b@b>")),
            ("object 1\ntype commit\ntagger C <c@c> 1 +0000\n\nv1", Some("C <c@c>")),
            ("tree 1\n\ncommitter B <b@b>", None),
            ("A letter.\ncommitter B <b@b>", None),
        ] {
            assert_eq!(signing_identity(object.as_bytes()).as_deref(), expected);
        }
    }
}
