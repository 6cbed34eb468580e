//! Decides which addresses may be opened in the browser.

use url::Url;

use crate::error::{Error, Result};

/// Parses a link's address. Links come from models, so only schemes that can't start a program or
/// read a file pass.
pub fn parse_web_address(address: &str) -> Result<Url> {
    Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
        .ok_or_else(|| Error::LinkRefused { address: address.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_links_open() {
        for address in ["https://example.com/a?b", "HTTP://example.com", "mailto:a@example.com"] {
            assert!(parse_web_address(address).is_ok(), "{address}");
        }
        for address in ["javascript:alert(1)", " java\nscript:1", "file:///a", "ssh://a", "/a", ""]
        {
            assert!(parse_web_address(address).is_err(), "{address}");
        }
    }
}
