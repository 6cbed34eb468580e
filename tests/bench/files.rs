//! Times the host's file commands beside the usual tools: `bench-files TREE SCALE`.
//!
//! Sightline is timed for the whole command, up to the JSON that goes to the UI, and a tool for its whole process.
//! The two take turns, after one unmeasured round that fills the caches.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sightline_files::DataFolder;
use sightline_host::system::SystemServices;
use sightline_host::{Client, Config, EventSink, Host, NoScreen, dispatch};
use sightline_protocol::{Event, Hello};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 9;
const PATH_QUERIES: &str = include_str!("path-queries.txt");
/// Queries, and whether each is a regular expression. Each has fewer matches than our limit, so that both sides read the whole tree.
const CONTENT_QUERIES: [(&str, bool); 4] = [
    ("PM_RESUME", false),
    ("copy_from_user_nofault", false),
    ("no such words anywhere", false),
    (r"[A-Z]+_SUSPEND_PREPARE", true),
];

/// Counts the matching lines that would be shown.
#[derive(Default)]
struct MatchCounter(AtomicUsize);

impl EventSink for MatchCounter {
    fn emit(&self, event: &Event) {
        std::hint::black_box(json!(event).to_string());
        if let Event::Matches { files, .. } = event {
            self.0.fetch_add(files.iter().map(|file| file.lines.len()).sum(), Relaxed);
        }
    }
}

struct Bench {
    runtime: tokio::runtime::Runtime,
    client: Client,
}

fn main() -> Outcome<()> {
    let argument = |index| std::env::args().nth(index).ok_or("usage: bench-files TREE SCALE");
    let tree = PathBuf::from(argument(1)?);
    let entries = 100_000 * argument(2)?.parse::<usize>()?;
    let runtime = tokio::runtime::Runtime::new()?;
    let lines = Arc::new(MatchCounter::default());
    let data = DataFolder::locate(Some(&tree.with_file_name("data")))?.create()?;
    let services = Arc::new(SystemServices::new(None));
    let host = runtime.block_on(Host::start(Config::of_this_process(data)?, services))?;
    let (client, _) = runtime.block_on(Client::connect(
        &host,
        Hello::desktop(),
        lines.clone(),
        Arc::new(NoScreen),
    ))?;
    let bench = Bench { runtime, client };
    println!("{:44} {:>9} {:>9} {:>6}  target", "median of 9", "ours", "baseline", "ratio");

    let wide = wide_folder(&tree.with_file_name(format!("wide-{entries}")), entries)?;
    let list = json!({ "project": bench.open(&wide)?, "folder": "" });
    let times = bench.race("folder.list", &list, || Ok(tool(&wide, "ls", &[])))?;
    report(&format!("list {entries} entries / LC_ALL=C ls"), &[times], Some(1.5));

    let project = bench.open(&tree)?;
    let fd = || Ok(tool(&tree, "fdfind", &["--hidden", "--exclude", ".git"]));
    report(
        "build the path index / fd",
        &[bench.race("search.index", &json!({ "project": project }), fd)?],
        Some(1.2),
    );

    let paths = tree.with_file_name("paths.txt");
    fd()?.stdout(File::create(&paths)?).status()?;
    let mut all = Vec::new();
    for query in PATH_QUERIES.lines() {
        let fzf = || {
            let mut fzf = tool(&tree, "fzf", &["--filter", query]);
            fzf.stdin(File::open(&paths)?);
            Ok(fzf)
        };
        all.push(bench.race(
            "search.paths",
            &json!({ "project": project, "query": query }),
            fzf,
        )?);
        report(&format!("  {query}"), &all[all.len() - 1..], None);
    }
    report("fuzzy queries / fzf --filter", &all, Some(0.25));

    all.clear();
    for (query, regex) in CONTENT_QUERIES {
        let syntax = if regex { "--no-fixed-strings" } else { "--fixed-strings" };
        let rg = || {
            Ok(tool(
                &tree,
                "rg",
                &["--hidden", "--line-number", "--smart-case", syntax, query, "."],
            ))
        };
        let args = json!({ "project": project, "search": 1, "query": query, "regex": regex });
        all.push(bench.race("search.start", &args, rg)?);

        let theirs = rg()?
            .stdout(Stdio::piped())
            .output()?
            .stdout
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        assert_eq!(lines.0.swap(0, Relaxed), theirs * (ROUNDS + 1), "lines found for {query}");
        report(&format!("  {query} ({theirs} lines)"), &all[all.len() - 1..], None);
    }
    report("content searches / rg", &all, Some(1.2));
    Ok(())
}

impl Bench {
    fn call(&self, name: &str, args: Value) -> Outcome<String> {
        let reply = self.runtime.block_on(dispatch(&self.client, name, args))?;
        Ok(Box::<str>::from(reply).into())
    }

    fn open(&self, folder: &Path) -> Outcome<Value> {
        self.call("project.open", json!({ "path": folder }))?;
        Ok(self.call("workspace.get", json!({}))?.parse::<Value>()?["project"]["id"].clone())
    }

    /// The median time of our command, and of the baseline.
    fn race(
        &self,
        name: &str,
        args: &Value,
        baseline: impl Fn() -> Outcome<Command>,
    ) -> Outcome<[Duration; 2]> {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..=ROUNDS {
            let start = Instant::now();
            self.call(name, args.clone())?;
            times[0].push(start.elapsed());

            let mut command = baseline()?;
            let start = Instant::now();
            let status = command.status()?;
            times[1].push(start.elapsed());
            // The status 1 only means that nothing was found.
            assert!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
        }
        Ok(times.map(|mut times| *times[1..].select_nth_unstable(ROUNDS / 2).1))
    }
}

fn tool(folder: &Path, program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(folder)
        .env("LC_ALL", "C")
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    command
}

/// Prints one line of the table. With several races, a figure is the mean of their medians.
fn report(what: &str, races: &[[Duration; 2]], target: Option<f64>) {
    let [ours, theirs] = [0, 1].map(|side| {
        races.iter().map(|it| it[side].as_secs_f64() * 1e3).sum::<f64>() / races.len() as f64
    });
    let ratio = ours / theirs;
    let verdict =
        target.map(|most| format!("{most}: {}", if ratio <= most { "met" } else { "MISSED" }));
    println!(
        "{what:44} {ours:6.1} ms {theirs:6.1} ms {ratio:6.2}  {}",
        verdict.unwrap_or_default()
    );
}

/// Fills a folder with the names that are costly to sort: shared beginnings, mixed case and numbers.
fn wide_folder(folder: &Path, entries: usize) -> Outcome<PathBuf> {
    const FORMS: [(&str, &str); 4] =
        [("IMG_", ".jpg"), ("report-2024-", ".csv"), ("module_", ".test.ts"), ("Notes ", ".md")];
    fs::create_dir_all(folder)?;
    for (number, (start, end)) in FORMS.iter().cycle().take(entries).enumerate() {
        let path = folder.join(format!("{start}{number}{end}"));
        if !path.exists() {
            File::create(path)?;
        }
    }
    Ok(folder.to_owned())
}
