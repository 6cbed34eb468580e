//! Makes usable text of what other programs and libraries give.

/// Writes an error with all of its sources, since a library's own words are often only "error
/// sending request". The queries of addresses are left out, because they can hold a key.
pub fn describe_with_sources(error: &(dyn std::error::Error + 'static)) -> String {
    let mut chain = error.to_string();
    for source in std::iter::successors(error.source(), |source| source.source()) {
        let source = source.to_string();
        if !chain.contains(&source) {
            chain = format!("{chain}: {source}");
        }
    }
    let bare = chain.split(' ').map(|word| match word.split_once('?') {
        Some((address, _)) if address.contains("://") => address.trim_start_matches('('),
        _ => word,
    });
    bare.collect::<Vec<_>>().join(" ")
}

/// Replaces each escaped half of a surrogate pair that stands alone. JavaScript writes `\ud83d` for a
/// string that was cut inside an emoji. That is valid JSON but no Rust string, so the whole message
/// would be refused.
pub fn replace_lone_surrogates(json: &str) -> String {
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut repaired = json.to_owned();
    let mut from = 0;
    while let Some(at) =
        json.as_bytes().iter().skip(from).position(|&byte| byte == b'\\').map(|it| from + it)
    {
        from = at + 2;
        match (unit(at), unit(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => from = at + 12,
            (Some(0xD800..=0xDFFF), _) => repaired.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
    }
    repaired
}
