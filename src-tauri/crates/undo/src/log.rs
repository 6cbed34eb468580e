//! Logs the errors that the history carries on after.

use sightline_model::{Error, ErrorInfo, Result};

/// Logs a failed `result` by its code alone, because an error's arguments can name a user's files.
pub fn log_if_failed<T>(result: &Result<T>, consequence: &'static str) {
    match result {
        Ok(_) | Err(Error::Cancelled) => {}
        Err(error) => tracing::warn!(code = ErrorInfo::from(error.clone()).code, "{consequence}"),
    }
}
