//! Matches text against a pattern with `*` and `?`, ignoring ASCII letter case.

pub fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Only the latest star needs another try, so no pattern takes exponential time.
    let mut retry = None;
    loop {
        match pattern.next() {
            Some('*') if pattern.as_str().is_empty() => return true,
            Some('*') => retry = Some((pattern.clone(), text.clone())),
            wanted => match (wanted, text.next()) {
                (None, None) => return true,
                (Some(a), Some(b)) if a == '?' || a.eq_ignore_ascii_case(&b) => {}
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

/// Whether one of the patterns, which `|` separates, matches.
pub fn matches_one_of(patterns: &str, text: &str) -> bool {
    patterns.split('|').any(|pattern| matches(pattern, text))
}
