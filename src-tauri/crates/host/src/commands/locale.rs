//! The `locale.*` commands, for languages.

use sightline_locale::{Language, Locale};
use sightline_model::Result;

use crate::client::Client;

/// Returns the locale for a choice of language, or with no choice, the client's default.
pub async fn locale(client: &Client, chosen: Option<Language>) -> Result<Locale> {
    Ok(client.handle().locale(chosen))
}
