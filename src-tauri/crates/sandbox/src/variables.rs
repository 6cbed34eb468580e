//! The environment of a sandboxed process: without secrets and sockets, and with the proxy.

use std::net::SocketAddr;
use std::path::Path;

use sightline_exec::SpawnSpec;
use sightline_mask::{contains_token, is_secret_variable};
use sightline_risk::matches_glob;
use sightline_settings::SandboxItem;

use crate::known::KNOWN;
use crate::request::SandboxRequest;

/// Removes what the process must not see, and points it at the proxy and its temporary folder.
pub(crate) fn confine(
    mut spec: SpawnSpec,
    request: &SandboxRequest,
    proxy: SocketAddr,
    temp: &Path,
) -> SpawnSpec {
    for (name, value) in spec.environment().clone().variables() {
        let name = name.to_string_lossy();
        let value = value.to_string_lossy();
        if is_kept(request, &name, &value) {
            continue;
        }
        let bare = without_url_logins(&value);
        spec = if name.starts_with("GIT_CONFIG_VALUE_") {
            // Git refuses to run if a value is missing that `GIT_CONFIG_COUNT` has announced.
            spec.env(&name, "")
        } else if KNOWN.is_mirror_variable(&name) && is_kept(request, &name, &bare) {
            // Without its private registry, a tool would take a stranger's package of the same name.
            spec.env(&name, bare)
        } else {
            spec.env_remove(&name)
        };
    }
    for name in ["TMP", "TEMP"] {
        spec = spec.env_remove(name);
    }
    let proxy = format!("http://{proxy}");
    for (name, value) in
        [("http_proxy", &*proxy), ("https_proxy", &*proxy), ("no_proxy", "localhost,127.0.0.1,::1")]
    {
        spec = spec.env(name, value).env(&name.to_uppercase(), value);
    }
    spec.env("TMPDIR", temp).env("SIGHTLINE_SANDBOX", "1")
}

/// Whether a process lacks this variable for a reason that making it visible would mend.
pub(crate) fn is_withheld_secret(request: &SandboxRequest, name: &str, value: &str) -> bool {
    let is_socket = KNOWN.socket_variables.iter().any(|glob| matches_glob(glob, name));
    !(is_kept(request, name, value) || is_proxy_setting(name) || is_socket)
}

fn is_kept(request: &SandboxRequest, name: &str, value: &str) -> bool {
    let item = SandboxItem::Variable(name.to_owned());
    let is_in = |globs: &[String]| globs.iter().any(|glob| matches_glob(glob, name));
    if request.settings.hidden.contains(&item) || is_proxy_setting(name) {
        return false;
    }
    if request.settings.visible.contains(&item) || is_in(&request.agent.variables) {
        return true;
    }
    if is_in(&KNOWN.socket_variables) {
        let socket = Path::new(value.strip_prefix("unix://").unwrap_or(value));
        return request.sockets.iter().any(|allowed| socket.starts_with(allowed));
    }
    !(is_secret_variable(name, value)
        || KNOWN.is_login_variable(name, value)
        || has_url_password(value)
        || contains_token(value))
}

/// Whether the variable would send a tool to the user's own proxy, past the sandbox's.
fn is_proxy_setting(name: &str) -> bool {
    let globs = "http_proxy https_proxy all_proxy no_proxy npm_config_*proxy yarn_*_proxy \
        cargo_http_proxy pip_proxy";
    globs.split(' ').any(|glob| matches_glob(glob, name))
}

fn has_url_password(value: &str) -> bool {
    value.split("://").skip(1).any(|rest| {
        let authority = rest.split(['/', ' ']).next().unwrap_or_default();
        authority.rsplit_once('@').is_some_and(|(login, _)| login.contains(':'))
    })
}

fn without_url_logins(value: &str) -> String {
    let mut pieces: Vec<_> = value.split("://").collect();
    for piece in &mut pieces[1..] {
        let authority = piece.split(['/', ' ']).next().unwrap_or_default();
        *piece = &piece[authority.rfind('@').map_or(0, |at| at + 1)..];
    }
    pieces.join("://")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_and_sockets_go_unless_the_agent_or_the_user_needs_them() {
        let mut request = SandboxRequest::default();
        request.agent.variables = vec!["MODEL_*".into()];
        request.sockets = vec!["/run/docker.sock".into()];
        request.settings.visible = vec![SandboxItem::Variable("NPM_TOKEN".into())];
        request.settings.hidden = vec![SandboxItem::Variable("MODEL_ADMIN".into())];
        let token = format!("ghp_{}", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
        let check = |variable: &str| {
            let (name, value) = variable.split_once('=').unwrap();
            is_kept(&request, name, value)
        };

        let kept = "PATH=/bin PWD=/shop PORT=3000 MODEL_API_KEY=fake1234 NPM_TOKEN=fake1234 \
            MAX_TOKENS=100 GIT_AUTHOR_NAME=Ann SSL_KEY_FILE=/a.pem DOCKER_HOST=unix:///run/docker.sock \
            DATABASE_URL=postgres://app@localhost:5432/shop GOPROXY=direct";
        for variable in kept.split(' ') {
            assert!(check(variable), "{variable}");
        }
        let removed = format!(
            "GITHUB_TOKEN=x PGPASSWORD=x STRIPE_KEY=x AWS_ACCESS_KEY_ID=fake1234 MODEL_ADMIN=1 INNOCENT={token} \
            DATABASE_URL=postgres://app:pw@db/shop SSH_AUTH_SOCK=/run/ssh DISPLAY=:0 \
            DBUS_SESSION_BUS_ADDRESS=x ALL_PROXY=socks5://proxy npm_config_https_proxy=proxy"
        );
        for variable in removed.split(' ') {
            assert!(!check(variable), "{variable}");
        }
    }
}
