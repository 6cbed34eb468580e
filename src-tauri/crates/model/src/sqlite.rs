//! Turns SQLite's errors into ours. Rust lets only this crate define the conversion that `?` needs.

use rusqlite::ErrorCode;

use crate::error::Error;

/// Whether the error means that the database file is corrupt.
pub fn is_corruption(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        if is_corruption(&error) {
            Self::DatabaseDamaged { cause: error.into() }
        } else {
            Self::StorageFailed { cause: error.into() }
        }
    }
}
