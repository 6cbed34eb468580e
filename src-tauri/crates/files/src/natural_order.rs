//! The natural order of names, in the tree and in the picker.
//!
//! Each name is turned once into a key that compares as bytes, which keeps a folder of 100,000
//! entries about as quick as `ls`.

use std::ffi::OsStr;

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Sorts as people do: `a2` before `a10`, and `a.ts` before `a-b.ts`. Letter case and accents only
/// break ties.
pub(crate) fn sort_naturally<T>(items: Vec<T>, name: impl Fn(&T) -> &OsStr) -> Vec<T> {
    let mut keys = Vec::new();
    let mut ends = vec![0];
    for item in &items {
        write_key(name(item), &mut keys);
        ends.push(keys.len());
    }
    let mut order: Vec<_> = ends.windows(2).map(|pair| &keys[pair[0]..pair[1]]).zip(0..).collect();
    order.sort_unstable();
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|(_, index): (_, usize)| items[index].take()).collect()
}

/// Key bytes that sort before any letter, in this order.
const END: u8 = 0;
const DOT: u8 = 1;
const PUNCTUATION: u8 = 2;
const NUMBER: u8 = 3;

fn write_key(name: &OsStr, key: &mut Vec<u8>) {
    let bytes = name.as_encoded_bytes();
    let plain = (!bytes.is_ascii()).then(|| without_accents(&name.to_string_lossy()));
    let mut rest = plain.as_ref().map_or(bytes, String::as_bytes);
    while let Some(&byte) = rest.first() {
        let mut length = 1;
        match byte {
            b'0'..=b'9' => {
                length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let zeros = rest.iter().take_while(|&&byte| byte == b'0').count();
                // A number with more digits is the larger one.
                key.extend([NUMBER, u8::try_from(length - zeros).unwrap_or(u8::MAX)]);
                key.extend(&rest[zeros..length]);
            }
            b'.' => key.push(DOT),
            b'A'..=b'Z' | b'a'..=b'z' | 0x80.. => key.push(byte.to_ascii_lowercase()),
            _ => key.extend([PUNCTUATION, byte]),
        }
        rest = &rest[length..];
    }
    key.push(END);
    key.extend(bytes);
}

fn without_accents(name: &str) -> String {
    let parts = DecomposingNormalizerBorrowed::new_nfd().normalize(name).to_lowercase();
    parts.replace(|character| matches!(character, '\u{300}'..='\u{36f}'), "")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SORTED: [&str; 17] = [
        ".env",
        "_private",
        "2",
        "010",
        "10",
        "A",
        "a",
        "a.ts",
        "a-b.ts",
        "a2",
        "a10",
        "a99999999999999999999",
        "ab",
        "École",
        "ezra",
        "я",
        "设计",
    ];

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn any_shuffle_sorts_as_people_do(names in Just(SORTED.to_vec()).prop_shuffle()) {
            prop_assert_eq!(sort_naturally(names, |name| OsStr::new(name)), SORTED);
        }
    }
}
