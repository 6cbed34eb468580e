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

#[cfg(test)]
mod tests {
    use std::error::Error as _;

    use serde_json::json;

    use super::*;
    use crate::{Error, ErrorInfo};

    #[test]
    fn an_error_leads_to_the_value_that_caused_it() {
        let denied = io::Error::from(io::ErrorKind::PermissionDenied);
        let error = Error::StorageFailed { cause: denied.into() };

        let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();

        assert_eq!(source.kind(), io::ErrorKind::PermissionDenied);
    }

    #[test]
    fn a_phrase_reaches_clients_unworded_and_other_causes_as_text() {
        let sent =
            |cause: Cause| ErrorInfo::from(Error::StorageFailed { cause }).args["cause"].clone();
        let phrase = Phrase::new("cause-no-answer");
        let unworded = json!({ "id": "cause-no-answer", "args": {} });

        assert_eq!(sent(phrase.clone().into()), unworded);
        assert_eq!(sent(io::Error::other(phrase).into()), unworded);
        assert_eq!(sent(io::Error::other("disk full").into()), json!("disk full"));
    }
}
