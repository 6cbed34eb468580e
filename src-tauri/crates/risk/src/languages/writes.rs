//! Finds the files that a short program overwrites, where it names them by a plain string.

use std::sync::LazyLock;

use regex::Regex;

use crate::knowledge::effect::Verb;

/// In each, `PATH` stands for the string that names the file, and `STRING` for any other.
const CALLS: [&str; 5] = [
    // Python's, PHP's and Ruby's `open`.
    r#"open\w*\(\s*PATH\s*,\s*(?:mode\s*=\s*)?['"](?:w|r[bt]?\+)"#,
    r#"Path\(\s*PATH\s*\)\s*\.(?:write_text|write_bytes|open\(\s*['"]w)"#,
    r"(?:writeFile|writeTextFile|createWriteStream|file_put_contents|File\.write|Bun\.write)\w*\(\s*PATH",
    r"(?:to_csv|to_json|to_parquet|to_pickle|to_excel)\(\s*PATH",
    r"(?:shutil\.copy|shutil\.move|os\.rename|os\.replace|copyFile|renameSync)\w*\(\s*(?:STRING|[\w.]+)\s*,\s*PATH",
];
const AWK_REDIRECTION: &str = r"\bprintf?\b[^;}\n>(]*(?:\([^;}\n]*\))?\s*>\s*PATH";

static IN_CODE: LazyLock<[Regex; CALLS.len()]> = LazyLock::new(|| CALLS.map(compile));
static IN_AWK: LazyLock<Regex> = LazyLock::new(|| compile(AWK_REDIRECTION));

pub fn in_code(source: &str) -> Vec<(Verb, String)> {
    IN_CODE.iter().flat_map(|pattern| files(pattern, source)).collect()
}

pub fn in_awk(program: &str) -> Vec<(Verb, String)> {
    files(&IN_AWK, program)
}

fn files(pattern: &Regex, source: &str) -> Vec<(Verb, String)> {
    pattern.captures_iter(source).map(|found| (Verb::Write, found[1].to_owned())).collect()
}

fn compile(call: &str) -> Regex {
    let source = call.replace("PATH", r#"['"]([^'"\n]+)['"]"#);
    Regex::new(&source.replace("STRING", r#"['"][^'"\n]+['"]"#)).expect("a valid pattern")
}
