//! Looks through a program in a general language for calls that delete, overwrite or run commands.
//!
//! Finding none proves nothing: such a program is guarded in any case.

use super::{Reading, sql, writes};
use crate::grants::quote;
use crate::knowledge::lists;
use crate::reasons::Why;
use crate::syntax::quoting;

/// A program with its strings and comments set apart.
#[derive(Default)]
pub(super) struct Outline<'a> {
    /// Dotted names, such as `shutil.rmtree` or `.unlink`, each with whether `(` follows.
    pub names: Vec<(&'a str, bool)>,
    /// Those that only commas separate stay together, since they may be one command's words.
    pub strings: Vec<Vec<String>>,
    /// What is neither, without spaces.
    pub marks: String,
    /// Something stands in backticks, which Perl, Ruby and PHP run.
    pub backticks: bool,
}

pub(super) fn outline(source: &str) -> Outline<'_> {
    let mut outline = Outline::default();
    let (mut rest, mut listing) = (source.trim_start(), false);
    let is_name = |c: char| c.is_alphanumeric() || "_.:$".contains(c);
    while let Some(first) = rest.chars().next() {
        let mut used = first.len_utf8();
        if rest.starts_with("# ") || rest.starts_with("// ") {
            used = rest.find('\n').unwrap_or(rest.len());
        } else if let Some((text, length)) = string(rest) {
            used = length;
            outline.backticks |= first == '`';
            match outline.strings.last_mut().filter(|_| listing) {
                Some(words) => words.push(quoting::decode(text)),
                None => outline.strings.push(vec![quoting::decode(text)]),
            }
            listing = true;
        } else if is_name(first) {
            used = rest.find(|c| !is_name(c)).unwrap_or(rest.len());
            outline.names.push((&rest[..used], rest[used..].trim_start().starts_with('(')));
            listing = false;
        } else {
            outline.marks.push(first);
            listing &= ",[".contains(first);
        }
        rest = rest[used..].trim_start();
    }
    outline
}

/// The contents and the length of the string that opens the text.
fn string(text: &str) -> Option<(&str, usize)> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let inner = &text[quote.len()..];
    let mut escaped = false;
    for (at, letter) in inner.char_indices() {
        if !escaped && inner[at..].starts_with(quote) {
            return Some((&inner[..at], at + 2 * quote.len()));
        }
        // An apostrophe in a comment or a pattern mustn't hide the lines after it.
        if letter == '\n' && matches!(quote, "'" | "\"") {
            return None;
        }
        escaped = letter == '\\' && !escaped;
    }
    None
}

impl Outline<'_> {
    fn find(&self, list: &str) -> Option<&str> {
        self.names.iter().map(|(name, _)| *name).find(|name| lists::has(list, name))
    }

    pub fn commands(&self) -> Vec<String> {
        let lines = self.strings.iter().map(|words| match &words[..] {
            [line, ..] if line.contains(' ') => line.clone(),
            words => words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "),
        });
        lines.filter(|line| line.contains(' ')).collect()
    }
}

pub fn read(source: &str) -> Reading {
    let outline = outline(source);
    let mut reading =
        Reading { evaluates: outline.find("code-evaluates").is_some(), ..Reading::default() };
    reading.files = writes::in_code(source);
    let imports_remove =
        outline.names.contains(&("remove", true)) && outline.names.contains(&("os", false));
    if let Some(name) = outline.find("code-deletes").or(imports_remove.then_some("remove")) {
        reading.note(Why::DeletesFiles, name.trim_start_matches('.'));
    }
    let on_records = outline.find("code-records").and(outline.find("code-deletes-records"));
    if let Some(name) = outline.find("code-destroys").or(on_records) {
        reading.note(Why::DestroysData, name.trim_start_matches('.'));
    }
    if reading.evaluates && outline.find("code-fetches").is_some() {
        reading.note(Why::RunsDownload, "");
    }
    if outline.backticks || outline.find("code-runs").is_some() {
        reading.commands = outline.commands();
    }
    if outline.find("code-queries").is_some() {
        let statements =
            outline.strings.iter().flatten().flat_map(|text| sql::read(text, false).reasons);
        for (why, detail) in statements {
            reading.note(why, &detail);
        }
    }
    reading
}

/// MongoDB's shell is JavaScript, but a query that calls only known methods only reads.
pub fn read_mongo(source: &str) -> Reading {
    let (outline, mut reading) = (outline(source), read(source));
    let calls = outline.names.iter().filter(|(_, called)| *called);
    let methods = calls.filter_map(|(name, _)| name.rsplit('.').next());
    let keys = outline.names.iter().map(|(name, _)| name.trim_end_matches(':'));
    let mut keys = keys.chain(outline.strings.iter().flatten().map(String::as_str));
    if outline.backticks
        || outline.marks.contains("](")
        || keys.clone().any(|key| matches!(key, "$out" | "$merge"))
    {
        reading.note(Why::ChangesData, "");
    }
    let runs_command =
        methods.clone().any(|method| method.ends_with("Command") || method == "bulkWrite");
    if let Some(key) = keys.find(|key| runs_command && lists::has("mongo-destroys", key)) {
        reading.note(Why::DestroysData, key);
    }
    let packed: String = source.split_whitespace().collect();
    if packed.contains("updateMany({},") {
        reading.note(Why::DestroysData, "updateMany");
    }
    for method in methods {
        if lists::has("mongo-destroys", method) {
            reading.note(Why::DestroysData, method);
        } else if !lists::has("mongo-reads", method) {
            reading.note(Why::ChangesData, "");
        }
    }
    reading.note(Why::Queries, "");
    reading
}
