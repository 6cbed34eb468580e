//! Reads threads from the database, and exports one of them or the list of all.

use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Value, json};
use sightline_files::DataFolder;
use sightline_locale::{Language, process_language};
use sightline_model::{Entry, Error, Result, ThreadId, ThreadKind, ThreadSummary};
use sightline_protocol::Format;
use sightline_store as store;

use crate::export::text::{escaped, one_line, printable};
use crate::export::{json, markdown};

/// The most characters of a thread's title that go into a file's name.
const MAX_TITLE_CHARACTERS: usize = 50;

/// A thread in a JSON export. Users' scripts rely on these names.
#[derive(Serialize)]
struct ExportedThread {
    id: String,
    agent: String,
    title: String,
    project: String,
    updated: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<Value>>,
}

pub(crate) struct ExportFile {
    pub name: String,
    pub text: String,
}

/// Lists the threads for the command line, newest first, with archived ones and without sub-agents.
/// This works beside a running app.
pub fn list(data: &DataFolder, format: Format) -> Result<String> {
    let read = |db: &_| {
        let threads = store::threads::all(db)?.into_iter().filter(|thread| thread.parent.is_none());
        threads
            .map(|thread| ExportedThread::new(db, thread, process_language()))
            .collect::<Result<Vec<_>>>()
    };
    let threads = store::read(data, read)?.unwrap_or_default();
    Ok(match format {
        Format::Text => threads.iter().map(ExportedThread::line).collect(),
        Format::Json => format!("{:#}\n", json!(threads)),
    })
}

/// Exports one thread for the command line, by the id that the user typed.
pub fn by_id(data: &DataFolder, id: &str, format: Format) -> Result<String> {
    let thread = ThreadId::from_typed(id);
    match store::read(data, |db| render(db, &thread, format, process_language())) {
        Ok(Some(file)) => Ok(file.text),
        Ok(None) | Err(Error::ThreadMissing) => Err(Error::ThreadUnknown { id: id.to_owned() }),
        Err(error) => Err(error),
    }
}

pub(crate) fn render(
    db: &Connection,
    id: &ThreadId,
    format: Format,
    language: Language,
) -> Result<ExportFile> {
    let mut thread = ExportedThread::new(db, store::threads::summary(db, id)?, language)?;
    let mut entries = store::entries::page(db, id, u32::MAX, u32::MAX)?.entries;
    // Entries that an earlier version stored can hold secrets.
    for entry in &mut entries {
        entry.mask();
    }
    let stem = thread.file_stem();
    Ok(match format {
        Format::Text => {
            ExportFile { name: stem + ".md", text: thread.markdown(&entries, language) }
        }
        Format::Json => {
            thread.messages = Some(json::messages(&entries, language));
            ExportFile { name: stem + ".json", text: format!("{:#}\n", json!(thread)) }
        }
    })
}

impl ExportedThread {
    fn new(db: &Connection, thread: ThreadSummary, language: Language) -> Result<Self> {
        let sql = "SELECT strftime('%Y-%m-%dT%H:%M:%fZ', ?1 / 1000.0, 'unixepoch')";
        let unnamed_agent = if thread.place == ThreadKind::Shell { "shell" } else { "default" };
        Ok(Self {
            id: thread.id.0,
            agent: thread.agent.unwrap_or(unnamed_agent.into()),
            title: thread.title.unwrap_or_else(|| language.translate("chat-untitled", &[])),
            project: thread.project.root().display().to_string(),
            updated: db.prepare_cached(sql)?.query_row([thread.updated], |row| row.get(0))?,
            messages: None,
        })
    }

    /// The thread's line in a list, with a tab between its columns.
    fn line(&self) -> String {
        let columns = [&self.id, &self.agent, &self.title, &self.project, &self.updated];
        columns.map(|column| one_line(column)).join("\t") + "\n"
    }

    fn file_stem(&self) -> String {
        let title: String = self.title.chars().take(MAX_TITLE_CHARACTERS).collect();
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        ["sightline"].into_iter().chain(words).collect::<Vec<_>>().join("-")
    }

    fn markdown(&self, entries: &[Entry], language: Language) -> String {
        let facts = [&self.agent, &self.project, &self.updated].map(|fact| escaped(fact));
        let mut blocks = vec![format!("# {}", escaped(&self.title)), facts.join(" · ")];
        blocks.extend(markdown::blocks(entries, &self.agent, language));
        printable(&blocks.join("\n\n")) + "\n"
    }
}
