//! The stored forms of the types that also go to clients.
//!
//! A field with `#[serde(with = "stored_form")]` is written in its stored form, so a change to what
//! clients receive can't change `undo.db`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sightline_model::{ChangeOrigin, Uncovered, UncoveredReason};

use crate::summary::RecordKind;

pub trait HasStoredForm {
    type Stored: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Stored;
    fn from_stored(stored: Self::Stored) -> Self;
}

pub fn serialize<T: HasStoredForm, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.to_stored().serialize(serializer)
}

pub fn deserialize<'de, T: HasStoredForm, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::Stored::deserialize(deserializer).map(T::from_stored)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredRecordKind {
    Turn,
    Undo,
    Redo,
    Revert,
}

impl HasStoredForm for RecordKind {
    type Stored = StoredRecordKind;

    fn to_stored(&self) -> StoredRecordKind {
        match self {
            Self::Turn => StoredRecordKind::Turn,
            Self::Undo => StoredRecordKind::Undo,
            Self::Redo => StoredRecordKind::Redo,
            Self::Revert => StoredRecordKind::Revert,
        }
    }

    fn from_stored(stored: StoredRecordKind) -> Self {
        match stored {
            StoredRecordKind::Turn => Self::Turn,
            StoredRecordKind::Undo => Self::Undo,
            StoredRecordKind::Redo => Self::Redo,
            StoredRecordKind::Revert => Self::Revert,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredChangeOrigin {
    Reported,
    Unreported,
    Older,
    Repository,
    Checkout,
    Tangled,
    Contested,
    Attended,
    Between,
    Unexplained,
    Unwatched,
}

impl HasStoredForm for ChangeOrigin {
    type Stored = StoredChangeOrigin;

    fn to_stored(&self) -> StoredChangeOrigin {
        match self {
            Self::Reported => StoredChangeOrigin::Reported,
            Self::Unreported => StoredChangeOrigin::Unreported,
            Self::Older => StoredChangeOrigin::Older,
            Self::Repository => StoredChangeOrigin::Repository,
            Self::Checkout => StoredChangeOrigin::Checkout,
            Self::Tangled => StoredChangeOrigin::Tangled,
            Self::Contested => StoredChangeOrigin::Contested,
            Self::Attended => StoredChangeOrigin::Attended,
            Self::Between => StoredChangeOrigin::Between,
            Self::Unexplained => StoredChangeOrigin::Unexplained,
            Self::Unwatched => StoredChangeOrigin::Unwatched,
        }
    }

    fn from_stored(stored: StoredChangeOrigin) -> Self {
        match stored {
            StoredChangeOrigin::Reported => Self::Reported,
            StoredChangeOrigin::Unreported => Self::Unreported,
            StoredChangeOrigin::Older => Self::Older,
            StoredChangeOrigin::Repository => Self::Repository,
            StoredChangeOrigin::Checkout => Self::Checkout,
            StoredChangeOrigin::Tangled => Self::Tangled,
            StoredChangeOrigin::Contested => Self::Contested,
            StoredChangeOrigin::Attended => Self::Attended,
            StoredChangeOrigin::Between => Self::Between,
            StoredChangeOrigin::Unexplained => Self::Unexplained,
            StoredChangeOrigin::Unwatched => Self::Unwatched,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredSkipReason {
    Ignored,
    Built,
    TooLarge,
    NoRoom,
    Database,
    Expired,
    Unreadable,
    Internal,
    Outside,
}

impl HasStoredForm for UncoveredReason {
    type Stored = StoredSkipReason;

    fn to_stored(&self) -> StoredSkipReason {
        match self {
            Self::Ignored => StoredSkipReason::Ignored,
            Self::Built => StoredSkipReason::Built,
            Self::TooLarge => StoredSkipReason::TooLarge,
            Self::NoRoom => StoredSkipReason::NoRoom,
            Self::Database => StoredSkipReason::Database,
            Self::Expired => StoredSkipReason::Expired,
            Self::Unreadable => StoredSkipReason::Unreadable,
            Self::Internal => StoredSkipReason::Internal,
            Self::Outside => StoredSkipReason::Outside,
        }
    }

    fn from_stored(stored: StoredSkipReason) -> Self {
        match stored {
            StoredSkipReason::Ignored => Self::Ignored,
            StoredSkipReason::Built => Self::Built,
            StoredSkipReason::TooLarge => Self::TooLarge,
            StoredSkipReason::NoRoom => Self::NoRoom,
            StoredSkipReason::Database => Self::Database,
            StoredSkipReason::Expired => Self::Expired,
            StoredSkipReason::Unreadable => Self::Unreadable,
            StoredSkipReason::Internal => Self::Internal,
            StoredSkipReason::Outside => Self::Outside,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredUncoveredPath {
    path: String,
    #[serde(rename = "why")]
    reason: StoredSkipReason,
}

impl HasStoredForm for Vec<Uncovered> {
    type Stored = Vec<StoredUncoveredPath>;

    fn to_stored(&self) -> Self::Stored {
        let store = |uncovered: &Uncovered| StoredUncoveredPath {
            path: uncovered.path.clone(),
            reason: uncovered.why.to_stored(),
        };
        self.iter().map(store).collect()
    }

    fn from_stored(stored: Self::Stored) -> Self {
        let load = |stored: StoredUncoveredPath| Uncovered {
            path: stored.path,
            why: UncoveredReason::from_stored(stored.reason),
        };
        stored.into_iter().map(load).collect()
    }
}
