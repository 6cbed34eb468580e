//! Matches text against a pattern with wildcards.

use std::str::Chars;

/// Whether the text matches a pattern with `*` and `?`. ASCII letter case is ignored.
pub fn matches(pattern: &str, text: &str) -> bool {
    // A search tries a hundred patterns on each file, and the ends of a name rule out most of them.
    if let ([first, .., last], [start, .., end]) = (pattern.as_bytes(), text.as_bytes()) {
        let differs = |expected: &u8, actual| {
            !matches!(expected, b'*' | b'?') && !expected.eq_ignore_ascii_case(actual)
        };
        if differs(first, start) || differs(last, end) {
            return false;
        }
    }
    matches_with(pattern, text, |expected, actual, _| {
        expected == '?' || expected.eq_ignore_ascii_case(&actual)
    })
}

/// Whether the text matches any of the patterns, which `|` separates.
pub fn matches_any(patterns: &str, text: &str) -> bool {
    patterns.split('|').any(|pattern| matches(pattern, text))
}

/// Matches as POSIX `fnmatch` does: letter case counts, and `[a-z]` is a character class.
pub fn fnmatch(pattern: &str, name: &str) -> bool {
    matches_with(pattern, name, |expected, actual, rest| match expected {
        '?' => true,
        '\\' => rest.next() == Some(actual),
        '[' => take_class(rest).map_or(actual == '[', |class| is_in_class(class, actual)),
        _ => expected == actual,
    })
}

pub fn has_wildcards(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

/// Handles `*`, and leaves every other character to `matches_char`. That function gets a character
/// of the pattern, a character of the text, and the rest of the pattern, which it may consume.
fn matches_with(
    pattern: &str,
    text: &str,
    matches_char: impl Fn(char, char, &mut Chars<'_>) -> bool,
) -> bool {
    let mut pattern = pattern.chars();
    let mut text = text.chars();
    // Only the latest star is backtracked to, so no pattern takes exponential time.
    let mut backtrack = None;
    loop {
        match pattern.next() {
            Some('*') if pattern.as_str().is_empty() => return true,
            Some('*') => backtrack = Some((pattern.clone(), text.clone())),
            expected => match (expected, text.next()) {
                (None, None) => return true,
                (Some(expected), Some(actual)) if matches_char(expected, actual, &mut pattern) => {}
                _ => {
                    let Some((after_star, remaining_text)) = &mut backtrack else { return false };
                    if remaining_text.next().is_none() {
                        return false;
                    }
                    pattern = after_star.clone();
                    text = remaining_text.clone();
                }
            },
        }
    }
}

/// Consumes a character class whose `[` has been read, and returns what is between its brackets.
fn take_class<'a>(rest: &mut Chars<'a>) -> Option<&'a str> {
    let text = rest.as_str();
    let closes_class =
        |&index: &usize| !matches!(&text[..index], "" | "!" | "^") && !text[..index].ends_with(':');
    let end = text.match_indices(']').map(|(index, _)| index).find(closes_class)?;
    *rest = text[end + 1..].chars();
    Some(&text[..end])
}

/// Whether a class holds the character. A class with a name in it, such as `[:alpha:]`, is taken to
/// hold every character.
fn is_in_class(class: &str, character: char) -> bool {
    let negated = class.strip_prefix(['!', '^']);
    let members: Vec<_> = negated.unwrap_or(class).chars().collect();
    let is_in_range =
        |range: &[char]| range[1] == '-' && (range[0]..=range[2]).contains(&character);
    let is_member = members.contains(&character) || members.windows(3).any(is_in_range);
    class.contains("[:") || is_member != negated.is_some()
}

#[cfg(test)]
mod tests {
    use super::fnmatch;

    #[test]
    fn fnmatch_knows_character_classes_and_letter_case() {
        for pattern in [".en[uv]", ".[a-f]*", "[!a-z]env", ".[[:alpha:]]nv", "*[]v]", "\\.e?v"] {
            assert!(fnmatch(pattern, ".env"), "{pattern}");
        }
        for pattern in [".ENV", ".en[^v]", ".[f-z]*", ".en[v", "\\*"] {
            assert!(!fnmatch(pattern, ".env"), "{pattern}");
        }
    }
}
