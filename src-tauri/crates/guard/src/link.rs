//! Parses a `sightline://chat` link. Any web page can make one, so parsing touches nothing on disk.

use std::path::{Path, PathBuf};

use sightline_model::{Error, Result, ThreadSubject, parse_typed_path};
use sightline_prompt::read_chat_context;
use url::Url;

const SCHEME: &str = "sightline:";
const MAX_BYTES: usize = 16 << 10;

#[derive(Debug, Clone)]
pub struct ChatLink {
    /// The project's path as the link spells it, or `None` for the selected project.
    pub project: Option<PathBuf>,
    pub subject: ThreadSubject,
}

impl ChatLink {
    /// Whether an argument is meant as a link, and not as a folder.
    pub fn is_link(argument: &str) -> bool {
        let start = argument.trim_start().get(..SCHEME.len() + 2);
        start.is_some_and(|start| start.eq_ignore_ascii_case(&format!("{SCHEME}//")))
    }

    pub fn parse(text: &str, home: &Path) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::LinkTooLong { limit: MAX_BYTES });
        }
        let is_chat = |url: &Url| {
            url.host_str().is_some_and(|host| host.eq_ignore_ascii_case("chat"))
                && url.path().len() <= 1
        };
        let url = Url::parse(text).ok().filter(|url| Self::is_link(text) && is_chat(url));
        let url = url.ok_or(Error::LinkUnknown)?;

        // An unusable project stays among the parts, so that it is reported as left out.
        let mut project = None;
        let mut parts = Vec::new();
        for (name, value) in url.query_pairs() {
            let path = parse_typed_path(&value, home);
            let usable = path.is_absolute() && !value.contains(char::is_control);
            if name.trim().eq_ignore_ascii_case("project") && usable && project.is_none() {
                project = Some(path.components().collect());
            } else {
                parts.push((name.into_owned(), value.into_owned()));
            }
        }
        let (context, left_out) = read_chat_context(parts);
        let environment = context.as_ref().and_then(|context| context.env_id.clone());
        Ok(Self {
            project,
            subject: ThreadSubject { context, environment, left_out, production: false },
        })
    }
}
