//! Characters that stand for the output of a listing command, such as `find` or `ls`.
//!
//! A listing's file names travel through pipes, variables and `sh -c` as one character of Unicode's
//! last private plane. The character's offset in that plane is the listing's index.

const FIRST_MARKER: usize = 0x10_0000;

/// The marker of the listing with this index, or `None` if the plane has run out.
pub fn for_listing(index: usize) -> Option<char> {
    char::from_u32(u32::try_from(FIRST_MARKER + index).ok()?)
}

/// Each marker in the text, with the index of its listing.
pub fn find_all(text: &str) -> impl Iterator<Item = (char, usize)> {
    text.chars().filter_map(|c| Some((c, (c as usize).checked_sub(FIRST_MARKER)?)))
}

pub fn occur_in(text: &str) -> bool {
    find_all(text).next().is_some()
}

/// The text without its markers.
pub fn strip(text: &str) -> String {
    text.chars().filter(|c| (*c as usize) < FIRST_MARKER).collect()
}
