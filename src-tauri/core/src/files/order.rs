//! The order of names, in the tree and in the picker.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::sync::LazyLock;

use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{CollatorBorrowed, CollatorPreferences};

static COLLATOR: LazyLock<CollatorBorrowed<'static>> = LazyLock::new(|| {
    let mut preferences = CollatorPreferences::default();
    preferences.numeric_ordering = Some(CollationNumericOrdering::True);
    CollatorBorrowed::try_new(preferences, Default::default()).expect("the data is compiled in")
});

/// As people sort: `a2` before `a10`, with case and accents counting last.
pub(super) fn natural(a: &OsStr, b: &OsStr) -> Ordering {
    COLLATOR.compare_utf8(a.as_encoded_bytes(), b.as_encoded_bytes()).then_with(|| a.cmp(b))
}
