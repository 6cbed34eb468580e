//! Parses and runs the subcommands that need no window. The exit status is 0 on success, 1 on an
//! error, and 2 on bad usage.

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use sightline_files::DataFolder;
use sightline_locale::translate;
use sightline_model::Result;
use sightline_protocol::Format;

use crate::cli::{delete, doctor, risk, sandbox};
use crate::config::Config;
use crate::export;
use crate::instance::{self, Claim};
use crate::launch_request::LaunchRequest;

/// An error whose `Display` is worded for the user.
pub type CliError = Box<dyn std::error::Error>;

// Clap would print a doc comment on these two types as help, in English only.
#[derive(Args)]
pub struct DataFolderOption {
    #[arg(long, global = true, value_name = "DIR", help = translate("cli-data-dir", &[]))]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    #[command(about = translate("cli-add", &[]))]
    Add {
        #[arg(required = true, value_name = "PATH", help = translate("cli-add-paths", &[]))]
        paths: Vec<PathBuf>,
    },
    #[command(about = translate("cli-delete", &[]))]
    Delete {
        #[arg(required = true, value_name = "ID", help = translate("cli-export-id", &[]))]
        ids: Vec<String>,
        #[arg(long, short, help = translate("cli-delete-yes", &[]))]
        yes: bool,
    },
    #[command(about = translate("cli-doctor", &[]))]
    Doctor,
    #[command(about = translate("cli-threads", &[]))]
    Threads {
        #[arg(long, help = translate("cli-json", &[]))]
        json: bool,
    },
    #[command(about = translate("cli-export", &[]))]
    Export {
        #[arg(help = translate("cli-export-id", &[]))]
        id: String,
        #[arg(long, help = translate("cli-json", &[]))]
        json: bool,
    },
    #[command(about = translate("cli-risk", &[]))]
    Risk {
        #[arg(long, value_name = "TIER", help = translate("cli-risk-env", &[]))]
        env: Option<String>,
        #[arg(long, value_name = "DIR", default_value = ".", help = translate("cli-risk-project", &[]))]
        project: PathBuf,
        #[arg(help = translate("cli-risk-command", &[]))]
        command: String,
    },
    #[command(about = translate("cli-sandbox", &[]))]
    Sandbox {
        #[arg(long, value_name = "DIR", default_value = ".", help = translate("cli-sandbox-project", &[]))]
        project: PathBuf,
        #[arg(last = true, required = true, help = translate("cli-sandbox-command", &[]))]
        command: Vec<OsString>,
    },
}

impl DataFolderOption {
    pub fn locate(&self) -> Result<DataFolder> {
        DataFolder::locate(self.data_dir.as_deref())
    }
}

impl CliCommand {
    pub fn run(self, data: DataFolder) -> Result<ExitCode, CliError> {
        let format = |json| if json { Format::Json } else { Format::Text };
        match self {
            Self::Add { paths } => block_on(add(&paths, data))??,
            Self::Delete { ids, yes } => block_on(confirm_and_delete(&ids, yes, data))??,
            Self::Doctor => {
                let diagnosis = block_on(doctor::examine(Config::of_this_process(data)?))?;
                print(&format!("{}\n", diagnosis.report))?;
                if diagnosis.settings_have_mistakes {
                    return Ok(ExitCode::FAILURE);
                }
            }
            Self::Threads { json } => print(&export::list(&data, format(json))?)?,
            Self::Export { id, json } => print(&export::by_id(&data, &id, format(json))?)?,
            Self::Risk { env, project, command } => {
                let config = Config::of_this_process(data)?;
                print(&risk::report(&config, &project, env.as_deref(), &command, io::stdin())?)?;
            }
            Self::Sandbox { project, command } => {
                let config = Config::of_this_process(data)?;
                return Ok(block_on(sandbox::run(config, project, command))??.into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The exit status for a program's outcome. An error is printed first.
pub fn exit_code(outcome: Result<ExitCode, CliError>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        eprintln!("sightline: {error}");
        ExitCode::FAILURE
    })
}

/// Runs a future on a new runtime, and doesn't wait for any blocking work that it leaves behind.
pub(super) fn block_on<T>(work: impl Future<Output = T>) -> io::Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let value = runtime.block_on(work);
    runtime.shutdown_background();
    Ok(value)
}

/// Writes to standard output. A reader that leaves early, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<(), CliError> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(translate("cli-write-failed", &[("cause", &error.to_string())]).into())
        }
        _ => Ok(()),
    }
}

async fn add(paths: &[PathBuf], data: DataFolder) -> Result<(), CliError> {
    let request = LaunchRequest::add(paths)?;
    let not_running = translate("cli-not-running", &[("path", &data.path().to_string_lossy())]);
    if !data.path().exists() {
        return Err(not_running.into());
    }
    match instance::claim(&data.create()?, &request).await? {
        Claim::HandedOver(outcome) => Ok(outcome?),
        Claim::First(_) => Err(not_running.into()),
    }
}

/// Prints what will stay, and deletes the threads. Only a person at a terminal is asked first.
async fn confirm_and_delete(ids: &[String], yes: bool, data: DataFolder) -> Result<(), CliError> {
    let config = Config::of_this_process(data)?;
    let plan = delete::plan(&config, ids).await?;
    let must_ask = !yes && !plan.titles.is_empty() && can_ask();
    if must_ask {
        for title in &plan.titles {
            print(&format!("- {title}\n"))?;
        }
    }
    for remark in &plan.remarks {
        print(&format!("{remark}\n"))?;
    }
    if must_ask && !ask_to_delete(plan.titles.len())? {
        return Err(translate("cli-delete-declined", &[]).into());
    }
    Ok(delete::delete(config, plan.threads).await?)
}

fn ask_to_delete(count: usize) -> io::Result<bool> {
    eprint!("{} ", translate("cli-delete-question", &[("count", &count.to_string())]));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let answer = answer.trim().to_lowercase();
    Ok(translate("cli-yes-answers", &[]).split(' ').any(|word| word == answer))
}

/// Whether a person can answer. On Windows the shell doesn't wait for a windowed program, and would
/// read the answer itself.
fn can_ask() -> bool {
    !cfg!(windows)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && io::stderr().is_terminal()
}
