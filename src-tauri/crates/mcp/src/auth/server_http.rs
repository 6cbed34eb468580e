//! A remote server's address and headers, and the rules on where its requests may go.

use std::time::Duration;

use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderValue, StatusCode};
use reqwest::redirect::Policy;
use rmcp::transport::OAuthAddressPolicy;
use sightline_exec::Environment;
use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_settings::RemoteServer;
use sightline_support::blocking;
use url::{Host, Url};

const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
const TIME_FOR_OAUTH_REQUEST: Duration = Duration::from_secs(30);
const MAX_OAUTH_ANSWER_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;
/// The length of a server's own words in an error.
const MAX_QUOTED_BYTES: usize = 300;

pub(super) struct ServerHttp {
    url: Url,
    headers: HeaderMap,
    has_secrets: bool,
}

impl ServerHttp {
    /// Fills in the headers' variables, and has the secrets in the headers masked.
    pub fn new(server: &RemoteServer, environment: &Environment) -> Result<Self, Cause> {
        let mut headers = HeaderMap::new();
        let mut secrets = Vec::new();
        for header in &server.headers {
            let text = header.expand(|name| read_variable(name, environment))?;
            let mut value = HeaderValue::from_bytes(text.as_bytes())?;
            value.set_sensitive(true);
            headers.insert(header.name(), value);
            secrets.extend(header.written_secrets().into_iter().map(str::to_owned));
            for name in header.secret_variables() {
                let secret = read_variable(name, environment)?;
                // The variable may hold the scheme too, which a server needn't repeat.
                secrets.extend(secret.rsplit_once(' ').map(|(_, token)| token.to_owned()));
                secrets.push(secret);
            }
        }
        for secret in &secrets {
            sightline_mask::register_secret(secret);
        }
        Ok(Self { url: Url::parse(&server.url)?, headers, has_secrets: !secrets.is_empty() })
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Whether a 401 with this `WWW-Authenticate` asks for a sign-in, and not for a better key in
    /// the settings.
    pub fn is_sign_in_asked(&self, challenge: &str) -> bool {
        !self.has_authorization() && (!self.has_secrets || challenge.contains("resource_metadata"))
    }

    /// Whether the settings give an `Authorization` header, as such or as a user in the address.
    pub fn has_authorization(&self) -> bool {
        self.headers.contains_key(AUTHORIZATION) || !self.url.username().is_empty()
    }

    /// Makes the client for the MCP server itself.
    pub async fn mcp_client(&self) -> Result<reqwest::Client, Cause> {
        build_client(&self.url, self.headers.clone(), None).await
    }

    /// Makes the client for one OAuth request. The headers go along only to the server's own origin.
    pub async fn oauth_client(&self, address: &Url) -> Result<reqwest::Client, Cause> {
        self.check_oauth_address(address)?;
        let is_same_origin = address.origin() == self.url.origin();
        let headers = if is_same_origin { self.headers.clone() } else { HeaderMap::new() };
        build_client(address, headers, Some(TIME_FOR_OAUTH_REQUEST)).await
    }

    /// Refuses an address at which a token would travel in the clear, and one by which a server
    /// elsewhere would reach into this machine.
    pub fn check_oauth_address(&self, address: &Url) -> Result<(), Phrase> {
        let policy = OAuthAddressPolicy::new(&self.url).allowing_private_addresses();
        let is_safe = match address.scheme() {
            "http" | "https" if is_loopback(address) => is_loopback(&self.url),
            "https" => policy.allows_url(address),
            _ => false,
        };
        if is_safe {
            return Ok(());
        }
        // The rest of an address can hold a key.
        let shown = match address.host_str() {
            Some(host) => format!("{}://{host}", address.scheme()),
            None => format!("{}:", address.scheme()),
        };
        Err(Phrase::new("cause-sign-in-insecure").with("address", shown))
    }
}

/// Reads a variable that the settings name. An error never repeats its value.
pub(super) fn read_variable(name: &str, environment: &Environment) -> Result<String, Phrase> {
    let value = environment.get(name).unwrap_or_default().to_string_lossy();
    let value = value.trim();
    if value.is_empty() {
        return Err(Phrase::new("cause-variable-unset").with("variable", name));
    }
    if value.contains(char::is_control) {
        return Err(Phrase::new("cause-variable-lines").with("variable", name));
    }
    Ok(value.to_owned())
}

/// Reads the answer to an OAuth request, up to a limit.
pub(super) async fn read_answer(
    sent: reqwest::Result<reqwest::Response>,
) -> Result<http::Response<Vec<u8>>, Cause> {
    let mut response = sent.map_err(network_cause)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(network_cause)? {
        if body.len() + chunk.len() > MAX_OAUTH_ANSWER_BYTES {
            return Err(Phrase::new("cause-answer-too-large").into());
        }
        body.extend(chunk);
    }
    let mut answer = http::Response::new(body);
    *answer.status_mut() = response.status();
    *answer.headers_mut() = response.headers().clone();
    Ok(answer)
}

/// Makes a cause of a server's own words.
pub(super) fn server_said(answer: &str) -> Cause {
    Phrase::new("cause-server-said").with("answer", shortened(answer)).into()
}

/// Masks a text that holds a server's words, and cuts it to one short line.
pub(super) fn shortened(text: &str) -> String {
    let line = sightline_mask::mask(text).replace(char::is_control, " ");
    line[..line.floor_char_boundary(MAX_QUOTED_BYTES)].trim().to_owned()
}

/// Describes a failed request by its host and its deepest reason. The rest of the address can hold
/// a key.
fn network_cause(error: reqwest::Error) -> Cause {
    let host = error.url().and_then(Url::host_str).map(|host| format!("{host}: "));
    let error = error.without_url();
    let mut reason: &dyn std::error::Error = &error;
    while let Some(source) = reason.source() {
        reason = source;
    }
    format!("{}{reason}", host.unwrap_or_default()).into()
}

async fn build_client(
    address: &Url,
    headers: HeaderMap,
    time_limit: Option<Duration>,
) -> Result<reqwest::Client, Cause> {
    // A redirect takes the headers along, so only one within the origin is followed. Any status but
    // these two would turn a POST into a GET.
    let redirects = Policy::custom(|next| {
        let keeps_body = [StatusCode::TEMPORARY_REDIRECT, StatusCode::PERMANENT_REDIRECT];
        let is_safe = keeps_body.contains(&next.status())
            && next.previous().len() <= MAX_REDIRECTS
            && next.previous().first().is_some_and(|first| first.origin() == next.url().origin());
        if is_safe { next.follow() } else { next.stop() }
    });
    let mut client = reqwest::Client::builder()
        .user_agent(concat!("Sightline/", env!("CARGO_PKG_VERSION")))
        .default_headers(headers)
        .redirect(redirects)
        .connect_timeout(TIME_TO_CONNECT);
    if let Some(time_limit) = time_limit {
        client = client.timeout(time_limit);
    }
    if is_loopback(address) {
        client = client.no_proxy();
    }
    if is_loopback(address) && address.scheme() == "http" {
        // The system's certificates are slow to load, and may be missing.
        client = client.tls_certs_only([]);
    }
    blocking(move || client.build()).await.map_err(network_cause)
}

fn is_loopback(address: &Url) -> bool {
    match address.host() {
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

#[cfg(test)]
mod tests {
    use sightline_settings::HeaderTemplate;

    use super::*;

    const SHOP: &str = "https://shop.example/mcp";

    fn server(url: &str, header: Option<(&str, &str)>) -> Result<ServerHttp, Cause> {
        let headers = header.map(|(name, value)| HeaderTemplate::parse(name, value).unwrap());
        let server = RemoteServer {
            url: url.to_owned(),
            headers: Vec::from_iter(headers),
            ..RemoteServer::default()
        };
        let variables =
            [("PIN", " Bearer zebra-crossing\n"), ("TWO", "hunter22\nX: y"), ("NO", " ")];
        ServerHttp::new(&server, &Environment::from_iter(variables))
    }

    #[test]
    fn a_variable_of_any_name_is_filled_in_and_masked() {
        let http = server(SHOP, Some(("X-Shop", "${PIN}"))).unwrap();

        assert_eq!(http.headers["x-shop"], "Bearer zebra-crossing");
        assert_eq!(sightline_mask::mask("a zebra-crossing"), "a [masked value]");
    }

    #[test]
    fn a_bad_variable_is_named_without_its_value() {
        for (value, wording) in [
            ("${MISSING}", "the variable MISSING isn’t set in your login shell."),
            ("${NO}", "the variable NO isn’t set in your login shell."),
            ("${TWO}", "the variable TWO holds a line break or another control character."),
        ] {
            assert_eq!(server(SHOP, Some(("X", value))).err().unwrap().to_string(), wording);
        }
    }

    #[test]
    fn oauth_needs_https_except_between_programs_of_this_machine() {
        let local = "http://127.0.0.1:1/mcp";
        for (url, address, is_safe) in [
            (SHOP, "https://login.example/authorize", true),
            (SHOP, "http://login.example/authorize", false),
            (SHOP, "http://127.0.0.1:2/", false),
            (SHOP, "https://localhost/", false),
            (SHOP, "file:///a", false),
            (SHOP, "javascript:alert(1)", false),
            (SHOP, "mailto:a@example.com", false),
            ("http://shop.example/mcp", "http://shop.example/mcp", false),
            (local, "http://localhost:2/", true),
            (local, "https://login.example/", true),
            (local, "http://login.example/", false),
            (local, "ftp://127.0.0.1/", false),
        ] {
            let checked = server(url, None).unwrap().check_oauth_address(&address.parse().unwrap());
            assert_eq!(checked.is_ok(), is_safe, "{address} for {url}");
        }
    }

    #[test]
    fn a_key_in_the_settings_takes_the_place_of_a_sign_in() {
        let oauth = r#"Bearer resource_metadata="https://shop.example/meta""#;
        for (header, challenge, is_asked) in [
            (None, "", true),
            (Some(("X-Project", "shop")), "Bearer", true),
            (Some(("X-Key", "${PIN}")), oauth, true),
            (Some(("X-Key", "${PIN}")), "", false),
            (Some(("authorization", "${PIN}")), oauth, false),
        ] {
            let http = server(SHOP, header).unwrap();
            assert_eq!(http.is_sign_in_asked(challenge), is_asked, "{header:?}");
        }
    }
}
