//! Makes a thread's title from what the user typed, or from the first message.

use crate::error::{Error, Result};

/// Trims a title that the user typed. Fails if it is blank, too long or has a control character.
pub fn checked_title(typed: &str) -> Result<String> {
    const MAX_CHARACTERS: usize = 200;
    let title = typed.trim();
    if title.is_empty()
        || title.contains(char::is_control)
        || title.chars().nth(MAX_CHARACTERS).is_some()
    {
        return Err(Error::TitleInvalid { limit: MAX_CHARACTERS });
    }
    Ok(title.to_owned())
}

/// Makes a title of the start of a thread's first message, without its secrets.
pub fn title_from_message(text: &str) -> Option<String> {
    const MAX_CHARACTERS: usize = 60;
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    let line = &*sightline_mask::mask(sightline_mask::head(line, 4 << 10));
    Some(match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.to_owned(),
    })
}
