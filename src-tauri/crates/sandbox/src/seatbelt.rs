//! The sandbox on macOS: a Seatbelt profile for `sandbox-exec`. None of this has run on a Mac.
//!
//! Seatbelt can only allow or deny. A secret file is therefore unreadable, with no stand-in, and
//! tools are pointed at private caches by variables.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use sightline_exec::SpawnSpec;
use sightline_model::Result;
use sightline_support::blocking;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::context::{RunContext, start_failed};
use crate::files::{FileLayout, FilePlan, NamedPath, PathAccess, RuleReason, read_start};
use crate::folders::{LockedFolder, caches_folder, private_folder};
use crate::network::SandboxProxy;
use crate::variables;

const CACHE_VARIABLES: [&str; 7] = [
    "XDG_CACHE_HOME",
    "npm_config_cache",
    "PIP_CACHE_DIR",
    "UV_CACHE_DIR",
    "GOCACHE",
    "GOMODCACHE",
    "CARGO_HOME",
];

/// What every process may do. The keychain, the pasteboard, Launch Services and Apple events are
/// not among the services.
const PREAMBLE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork sysctl-read pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.notification_center")
  (global-name "com.apple.bsd.dirhelper")
  (global-name "com.apple.trustd.agent")
  (global-name "com.apple.FSEvents")
  (global-name "com.apple.logd"))
(allow file-read*)
(allow file-write-data file-ioctl
  (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (literal "/dev/ptmx")
  (subpath "/dev/fd") (regex #"^/dev/ttys[0-9]+$"))
(deny file-ioctl (ioctl-command TIOCSTI))
(allow network-bind network-inbound (local ip "localhost:*"))
"#;

/// Creates the private temporary folder, and returns the rules that macOS needs.
pub(crate) fn prepare_rules(temp: &Path) -> io::Result<Vec<NamedPath>> {
    let private = private_folder(temp, "/tmp".as_ref());
    fs::create_dir_all(&private)?;
    let mut rules = vec![(private, RuleReason::State)];
    rules.extend(["/tmp", "/var/tmp"].map(|path| (path.into(), RuleReason::Temporary)));
    Ok(rules)
}

/// Wraps `spec`, and returns it with the work of serving its proxy until `closed`.
pub(crate) async fn prepare(
    spec: SpawnSpec,
    context: RunContext,
    layout: FileLayout,
    proxy: SandboxProxy,
    temp: Arc<LockedFolder>,
    closed: CancellationToken,
) -> Result<(SpawnSpec, impl Future<Output = ()> + Send + 'static)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(start_failed)?;
    let address = listener.local_addr().map_err(start_failed)?;
    let private = private_folder(temp.path(), "/tmp".as_ref());
    let caches = caches_folder(&context.machine.data, &layout.repository);
    let sockets = [layout.sockets, vec![private.clone()]].concat();
    let folder = caches.clone();
    let create = move || {
        fs::create_dir_all(&folder)?;
        io::Result::Ok(profile(&layout.plan, address.port(), &sockets, &folder))
    };
    let profile = blocking(create).await.map_err(start_failed)?;

    let spec = variables::confine(spec, &context.request, address, &private);
    let mut spec = proxy.announce_signer(spec, address);
    for name in CACHE_VARIABLES {
        spec = spec.env(name, caches.join(name));
    }
    // Only the proxy can ask about a loopback port here.
    let spec = spec.env_remove("no_proxy").env_remove("NO_PROXY");
    let args = vec!["-p".into(), profile.into(), "--".into()];

    let run = async move {
        let _temp = temp;
        while let Some(Ok((stream, _))) = closed.run_until_cancelled(listener.accept()).await {
            let served = proxy.clone().serve(stream, Arc::new(|_| Box::pin(async {})));
            tokio::spawn(closed.clone().run_until_cancelled_owned(served));
        }
    };
    Ok((spec.through(Path::new("/usr/bin/sandbox-exec"), args), run))
}

/// The last rule that matches a path counts, and the plan has a folder before what is in it.
fn profile(plan: &FilePlan, proxy_port: u16, sockets: &[PathBuf], caches: &Path) -> String {
    let mut profile = PREAMBLE.to_owned();
    for entry in plan.entries() {
        let (read, write) = match entry.access {
            PathAccess::Scrubbed(format)
                if read_start(&entry.path).is_some_and(|bytes| format.mask(&bytes).is_some()) =>
            {
                ("deny", "deny")
            }
            PathAccess::Writable => ("allow", "allow"),
            PathAccess::ReadOnly | PathAccess::Cache | PathAccess::Scrubbed(_) => ("allow", "deny"),
            PathAccess::Hidden | PathAccess::Temporary | PathAccess::Masked(_) => ("deny", "deny"),
        };
        let path = quote(&entry.path);
        profile += &format!("({read} file-read-data (subpath {path}))\n");
        profile += &format!("({write} file-write* (subpath {path}))\n");
    }
    profile += &format!("(allow file-read-data file-write* (subpath {}))\n", quote(caches));
    let pinned = plan.pins().into_iter().map(|pin| pin.path);
    for path in pinned.chain(plan.pinned_links().iter().cloned()) {
        profile += &format!("(deny file-write-unlink (literal {}))\n", quote(&path));
    }
    profile += &format!("(allow network-outbound (remote ip \"localhost:{proxy_port}\"))\n");
    for socket in sockets {
        profile += &format!("(allow network-bind network-outbound (subpath {}))\n", quote(socket));
    }
    profile
}

fn quote(path: &Path) -> String {
    format!("\"{}\"", path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\""))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::files::{PathKind, PathRule, RealPath, StandInFormat};

    #[test]
    fn the_profile_follows_the_plan_from_the_outside_in() {
        let rules = [
            ("/a \"b\\/.git/hooks", PathKind::Folder, RuleReason::Protected),
            ("/a \"b\\/.env", PathKind::File, RuleReason::SecretFile(StandInFormat::Variables)),
            ("/a \"b\\/.sightline", PathKind::Missing, RuleReason::Protected),
            ("/a \"b\\", PathKind::Folder, RuleReason::Project),
            ("/me/.ssh", PathKind::Folder, RuleReason::Credential),
        ];
        let rules = rules.map(|(path, kind, reason)| PathRule {
            target: RealPath { path: path.into(), kind, links: Vec::new() },
            reason,
        });
        let profile =
            profile(&FilePlan::new(rules.into()), 4000, &["/gateway".into()], "/caches".as_ref());
        let expected = r#"(allow file-read-data (subpath "/a \"b\\"))
(allow file-write* (subpath "/a \"b\\"))
(deny file-read-data (subpath "/a \"b\\/.env"))
(deny file-write* (subpath "/a \"b\\/.env"))
(allow file-read-data (subpath "/a \"b\\/.git/hooks"))
(deny file-write* (subpath "/a \"b\\/.git/hooks"))
(allow file-read-data (subpath "/a \"b\\/.sightline"))
(deny file-write* (subpath "/a \"b\\/.sightline"))
(deny file-read-data (subpath "/me/.ssh"))
(deny file-write* (subpath "/me/.ssh"))
(allow file-read-data file-write* (subpath "/caches"))
(deny file-write-unlink (literal "/a \"b\\/.git"))
(allow network-outbound (remote ip "localhost:4000"))
(allow network-bind network-outbound (subpath "/gateway"))
"#;
        assert_eq!(profile.strip_prefix(PREAMBLE), Some(expected));
        assert_eq!(PREAMBLE.matches('(').count(), PREAMBLE.matches(')').count());
    }
}
