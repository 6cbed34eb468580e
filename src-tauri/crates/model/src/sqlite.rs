//! Turns SQLite's errors into ours. Rust lets only this crate define the conversion that `?` needs.

use rusqlite::ErrorCode;

use crate::error::Error;

pub fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match is_damage(&error) {
            true => Self::DatabaseDamaged { cause: error.into() },
            false => Self::StorageFailed { cause: error.into() },
        }
    }
}
