//! The underlying reason for an error.

use std::error::Error;
use std::ops::Deref;
use std::sync::Arc;
use std::{fmt, io};

use serde::{Serialize, Serializer};
use sightline_locale::Phrase;
use ts_rs::TS;

type Source = dyn Error + Send + Sync + 'static;

/// Another library's error, a program's own words, or a [`Phrase`] from the catalogue.
///
/// The original value is kept, so that `Error::source` leads to it. A phrase is serialised without
/// its wording, so that each client shows it in its own language. Anything else becomes text.
#[derive(Debug, Clone, TS)]
#[ts(type = "string")]
pub struct Cause(Arc<Source>);

impl Cause {
    fn phrase(&self) -> Option<&Phrase> {
        let inside_io_error = || self.0.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref();
        self.0.downcast_ref().or_else(inside_io_error)
    }
}

impl<T: Into<Box<Source>>> From<T> for Cause {
    fn from(source: T) -> Self {
        Self(Arc::from(source.into()))
    }
}

impl Deref for Cause {
    type Target = Source;

    fn deref(&self) -> &Source {
        &*self.0
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Two causes are equal if they read the same.
impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Cause {}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.phrase() {
            Some(phrase) => phrase.serialize(serializer),
            None => serializer.collect_str(self),
        }
    }
}
