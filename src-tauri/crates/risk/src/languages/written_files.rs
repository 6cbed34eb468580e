//! Finds the files that a short program overwrites, where it names them with a string literal.

use std::sync::LazyLock;

use regex::Regex;

use crate::file_operation::FileOperation;

/// In each pattern, `PATH` stands for the string that names the file, and `STRING` for any other.
const WRITE_CALLS: [&str; 5] = [
    // This pattern covers the `open` of Python, PHP and Ruby.
    r#"open\w*\(\s*PATH\s*,\s*(?:mode\s*=\s*)?['"](?:w|r[bt]?\+)"#,
    r#"Path\(\s*PATH\s*\)\s*\.(?:write_text|write_bytes|open\(\s*['"]w)"#,
    r"(?:writeFile|writeTextFile|createWriteStream|file_put_contents|File\.write|Bun\.write)\w*\(\s*PATH",
    r"(?:to_csv|to_json|to_parquet|to_pickle|to_excel)\(\s*PATH",
    r"(?:shutil\.copy|shutil\.move|os\.rename|os\.replace|copyFile|renameSync)\w*\(\s*(?:STRING|[\w.]+)\s*,\s*PATH",
];
const AWK_REDIRECTION: &str = r"\bprintf?\b[^;}\n>(]*(?:\([^;}\n]*\))?\s*>\s*PATH";

static WRITE_CALL_REGEXES: LazyLock<[Regex; WRITE_CALLS.len()]> =
    LazyLock::new(|| WRITE_CALLS.map(compile));
static AWK_REDIRECTION_REGEX: LazyLock<Regex> = LazyLock::new(|| compile(AWK_REDIRECTION));

pub fn in_general_code(source: &str) -> Vec<(FileOperation, String)> {
    WRITE_CALL_REGEXES.iter().flat_map(|regex| captured_paths(regex, source)).collect()
}

pub fn in_awk(program: &str) -> Vec<(FileOperation, String)> {
    captured_paths(&AWK_REDIRECTION_REGEX, program)
}

fn captured_paths(regex: &Regex, source: &str) -> Vec<(FileOperation, String)> {
    let paths = regex.captures_iter(source).map(|captures| captures[1].to_owned());
    paths.map(|path| (FileOperation::Write, path)).collect()
}

fn compile(pattern: &str) -> Regex {
    let source = pattern.replace("PATH", r#"['"]([^'"\n]+)['"]"#);
    Regex::new(&source.replace("STRING", r#"['"][^'"\n]+['"]"#)).expect("a valid pattern")
}
