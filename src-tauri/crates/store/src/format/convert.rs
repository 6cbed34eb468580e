//! Converts between domain values and their stored form, and defines the macros for the tables.

use std::collections::BTreeMap;

use rusqlite::Row;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};
use sightline_model::{AttachmentId, ChangeRecordId, DeviceId, ProcessId, ProjectPath, ThreadId};
use sightline_risk::Policy;

use crate::json::{from_json, to_json};

/// A domain type that can be kept in a JSON column.
pub trait Stored {
    /// The type whose JSON is written in its place.
    type Format: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Format;
    fn from_stored(stored: Self::Format) -> Self;
}

/// Returns the JSON under which a domain value is stored.
pub fn encode(value: &impl Stored) -> rusqlite::Result<String> {
    to_json(&value.to_stored())
}

/// Reads a domain value from a JSON column.
pub fn decode<T: Stored>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    from_json(row, column).map(T::from_stored)
}

/// Declares a stored struct, and converts it to and from a domain struct field by field.
///
/// A field of the domain that is listed under `unstored` is read back as its default.
macro_rules! stored_struct {
    (
        $(#[$attribute:meta])*
        $stored:ident for $domain:ty {
            $($(#[$field_attribute:meta])* $key:literal => $field:ident: $type:ty,)*
        }
        $(unstored { $($unstored:ident),* })?
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $stored {
            $($(#[$field_attribute])* #[serde(rename = $key)] $field: $type,)*
        }

        const _: () = {
            use $crate::format::convert::Stored;
            type Domain = $domain;

            impl Stored for Domain {
                type Format = $stored;

                fn to_stored(&self) -> $stored {
                    let Self { $($field,)* $($($unstored: _,)*)? } = self;
                    $stored { $($field: $field.to_stored(),)* }
                }

                fn from_stored(stored: $stored) -> Self {
                    Self {
                        $($field: Stored::from_stored(stored.$field),)*
                        $($($unstored: Default::default(),)*)?
                    }
                }
            }

            #[cfg(test)]
            impl $crate::format::sample::Sample for Domain {
                fn sample(source: &mut $crate::format::sample::Randomness) -> Self {
                    Self { $($field: source.sample(),)* $($($unstored: Default::default(),)*)? }
                }
            }
        };
    };
}

/// Declares a stored enum, and converts it to and from a domain enum variant by variant.
macro_rules! stored_enum {
    (
        $(#[$attribute:meta])*
        $stored:ident for $domain:ty {$(
            $(#[$variant_attribute:meta])*
            $tag:literal => $variant:ident
            $(($inner:ident: $inner_type:ty))?
            $({ $($(#[$field_attribute:meta])* $key:literal => $field:ident: $type:ty,)* })?,
        )*}
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub enum $stored {$(
            $(#[$variant_attribute])*
            #[serde(rename = $tag)]
            $variant
            $(($inner_type))?
            $({ $($(#[$field_attribute])* #[serde(rename = $key)] $field: $type,)* })?,
        )*}

        const _: () = {
            use $crate::format::convert::Stored;
            type Domain = $domain;

            impl Stored for Domain {
                type Format = $stored;

                fn to_stored(&self) -> $stored {
                    match self {$(
                        Self::$variant $(($inner))? $({ $($field,)* })? => $stored::$variant
                            $(($inner.to_stored()))?
                            $({ $($field: $field.to_stored(),)* })?,
                    )*}
                }

                fn from_stored(stored: $stored) -> Self {
                    match stored {$(
                        $stored::$variant $(($inner))? $({ $($field,)* })? => Self::$variant
                            $((Stored::from_stored($inner)))?
                            $({ $($field: Stored::from_stored($field),)* })?,
                    )*}
                }
            }

            #[cfg(test)]
            impl $crate::format::sample::Sample for Domain {
                fn sample(source: &mut $crate::format::sample::Randomness) -> Self {
                    source.pick(vec![$(
                        |_source| Self::$variant
                            $(({ let $inner = _source.sample(); $inner }))?
                            $({ $($field: _source.sample(),)* })?,
                    )*])
                }
            }
        };
    };
}

pub(super) use {stored_enum, stored_struct};

macro_rules! stored_as_itself {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Format = Self;

            fn to_stored(&self) -> Self {
                Clone::clone(self)
            }

            fn from_stored(stored: Self) -> Self {
                stored
            }
        }
    )*};
}

stored_as_itself!(bool, u32, u64, i64, usize, f64, String, Number, Value, ProjectPath, Policy);

macro_rules! stored_as_inner_value {
    ($($id:ty => $inner:ty),*) => {$(
        impl Stored for $id {
            type Format = $inner;

            fn to_stored(&self) -> $inner {
                self.0.to_stored()
            }

            fn from_stored(stored: $inner) -> Self {
                Self(stored)
            }
        }
    )*};
}

stored_as_inner_value!(
    AttachmentId => String,
    DeviceId => String,
    ChangeRecordId => i64,
    ProcessId => String,
    ThreadId => String
);

impl<T: Stored> Stored for Box<T> {
    type Format = Box<T::Format>;

    fn to_stored(&self) -> Self::Format {
        Box::new(T::to_stored(self))
    }

    fn from_stored(stored: Self::Format) -> Self {
        Box::new(T::from_stored(*stored))
    }
}

impl<T: Stored> Stored for Option<T> {
    type Format = Option<T::Format>;

    fn to_stored(&self) -> Self::Format {
        self.as_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Format) -> Self {
        stored.map(T::from_stored)
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Format = Vec<T::Format>;

    fn to_stored(&self) -> Self::Format {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Format) -> Self {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Format = (A::Format, B::Format);

    fn to_stored(&self) -> Self::Format {
        (self.0.to_stored(), self.1.to_stored())
    }

    fn from_stored((first, second): Self::Format) -> Self {
        (A::from_stored(first), B::from_stored(second))
    }
}

impl<K: Stored<Format: Ord> + Ord, V: Stored> Stored for BTreeMap<K, V> {
    type Format = BTreeMap<K::Format, V::Format>;

    fn to_stored(&self) -> Self::Format {
        self.iter().map(|(key, value)| (key.to_stored(), value.to_stored())).collect()
    }

    fn from_stored(stored: Self::Format) -> Self {
        stored
            .into_iter()
            .map(|(key, value)| (K::from_stored(key), V::from_stored(value)))
            .collect()
    }
}
