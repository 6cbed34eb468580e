//! Encodes any path as text, without loss.
//!
//! A path is written as its text. Whatever in it is not Unicode (a stray byte on Unix, half a
//! surrogate pair on Windows) is written as NUL and four hex digits. No path holds a NUL, so
//! that spelling is never ambiguous.

use std::ffi::OsString;

pub(super) fn encode(name: OsString) -> String {
    name.into_string().unwrap_or_else(|name| {
        let spell = |unit: std::result::Result<char, u16>| match unit {
            Ok(character) => character.to_string(),
            Err(stray) => format!("\0{stray:04x}"),
        };
        system::split(&name).into_iter().map(spell).collect()
    })
}

pub(super) fn decode(text: &str) -> OsString {
    let mut pieces = text.split('\0');
    let mut units = system::units(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape = piece
            .split_at_checked(4)
            .and_then(|(hex, rest)| Some((system::Unit::from_str_radix(hex, 16).ok()?, rest)));
        // A NUL that begins no escape stays, and the system then refuses the path.
        let (unit, rest) = escape.unwrap_or((0, piece));
        units.push(unit);
        units.extend(system::units(rest));
    }
    system::join(units)
}

#[cfg(unix)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::os::unix::ffi::{OsStrExt, OsStringExt};

    pub type Unit = u8;

    pub fn split(name: &OsStr) -> Vec<Result<char, u16>> {
        let chunks = name.as_bytes().utf8_chunks();
        chunks
            .flat_map(|chunk| {
                let strays = chunk.invalid().iter().map(|&byte| Err(byte.into()));
                chunk.valid().chars().map(Ok).chain(strays)
            })
            .collect()
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.into()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_vec(units)
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    pub type Unit = u16;

    pub fn split(name: &OsStr) -> Vec<Result<char, u16>> {
        let units = char::decode_utf16(name.encode_wide());
        units.map(|unit| unit.map_err(|half| half.unpaired_surrogate())).collect()
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.encode_utf16().collect()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_wide(&units)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn any_name_survives_the_trip(units in prop::collection::vec(1..=system::Unit::MAX, 0..12)) {
            let name = system::join(units);
            prop_assert_eq!(decode(&encode(name.clone())), name);
        }
    }
}
