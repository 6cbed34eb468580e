//! Matches text against a pattern with wildcards.

/// The pattern has `*` and `?`, and ASCII letter case is ignored.
pub fn matches(pattern: &str, text: &str) -> bool {
    // A search tries a hundred patterns on each file, and the ends of a name rule out most of them.
    if let ([first, .., last], [start, .., end]) = (pattern.as_bytes(), text.as_bytes()) {
        let differs = |wanted: &u8, byte| {
            !matches!(wanted, b'*' | b'?') && !wanted.eq_ignore_ascii_case(byte)
        };
        if differs(first, start) || differs(last, end) {
            return false;
        }
    }
    matches_by(pattern, text, |wanted, letter, _| {
        wanted == '?' || wanted.eq_ignore_ascii_case(&letter)
    })
}

/// Whether one of the patterns, which `|` separates, matches.
pub fn matches_one_of(patterns: &str, text: &str) -> bool {
    patterns.split('|').any(|pattern| matches(pattern, text))
}

/// Matches as `fnmatch` does: letter case counts, and `[a-z]` stands for one of a set of letters.
pub fn matches_name(pattern: &str, name: &str) -> bool {
    matches_by(pattern, name, |wanted, letter, rest| match wanted {
        '?' => true,
        '\\' => rest.next() == Some(letter),
        '[' => take_set(rest).map_or(letter == '[', |set| is_in_set(set, letter)),
        _ => wanted == letter,
    })
}

pub fn has_wildcards(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

/// `fits` is given a character of the pattern, one of the text, and the rest of the pattern.
fn matches_by(
    pattern: &str,
    text: &str,
    fits: impl Fn(char, char, &mut std::str::Chars<'_>) -> bool,
) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Only the latest star needs another try, so no pattern takes exponential time.
    let mut retry = None;
    loop {
        match pattern.next() {
            Some('*') if pattern.as_str().is_empty() => return true,
            Some('*') => retry = Some((pattern.clone(), text.clone())),
            wanted => match (wanted, text.next()) {
                (None, None) => return true,
                (Some(wanted), Some(letter)) if fits(wanted, letter, &mut pattern) => {}
                _ => {
                    let Some((after_star, rest)) = &mut retry else { return false };
                    if rest.next().is_none() {
                        return false;
                    }
                    (pattern, text) = (after_star.clone(), rest.clone());
                }
            },
        }
    }
}

/// Takes what stands between an opening bracket, which has been read, and its closing one.
fn take_set<'a>(rest: &mut std::str::Chars<'a>) -> Option<&'a str> {
    let text = rest.as_str();
    let mut ends = text.match_indices(']').map(|(at, _)| at);
    let end =
        ends.find(|&at| !matches!(&text[..at], "" | "!" | "^") && !text[..at].ends_with(':'))?;
    *rest = text[end + 1..].chars();
    Some(&text[..end])
}

/// A set with a named class, such as `[:alpha:]`, is taken to hold every letter.
fn is_in_set(set: &str, letter: char) -> bool {
    let others = set.strip_prefix(['!', '^']);
    let members: Vec<_> = others.unwrap_or(set).chars().collect();
    let is_in_range = |range: &[char]| range[1] == '-' && (range[0]..=range[2]).contains(&letter);
    let is_member = members.contains(&letter) || members.windows(3).any(is_in_range);
    set.contains("[:") || is_member != others.is_some()
}

#[cfg(test)]
mod tests {
    use super::matches_name;

    #[test]
    fn a_name_is_matched_with_sets_and_letter_case() {
        for pattern in [".en[uv]", ".[a-f]*", "[!a-z]env", ".[[:alpha:]]nv", "*[]v]", "\\.e?v"] {
            assert!(matches_name(pattern, ".env"), "{pattern}");
        }
        for pattern in [".ENV", ".en[^v]", ".[f-z]*", ".en[v", "\\*"] {
            assert!(!matches_name(pattern, ".env"), "{pattern}");
        }
    }
}
