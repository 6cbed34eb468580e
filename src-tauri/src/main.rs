//! Sightline's shell: the command line, the window, and the glue to the core. It holds no rules.

#![windows_subsystem = "windows"]

mod app;
mod cli;
mod desktop;
mod keychain;
mod log;
mod menu;
mod notification;
mod placement;
mod platform;
mod preferences;
#[cfg(target_os = "linux")]
mod revival;
mod window;

use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use sightline_acp::LocalServer;
use sightline_exec::supervisor;
use sightline_files::DataFolder;
use sightline_host::{Claim, Config, Format, Start, deletion, doctor, export, instance, risk};
use sightline_locale::{self as locale, say};
use tauri::async_runtime::block_on;

use crate::cli::{Arguments, Command};

/// A failure, worded for the user.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    supervisor::run_if_asked();
    platform::attach_console();
    locale::speak(None);
    run(Arguments::read()).unwrap_or_else(|failure| {
        eprintln!("sightline: {failure}");
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let data = DataFolder::locate(arguments.data_dir.as_deref())?;
    let format = |json| if json { Format::Json } else { Format::Text };
    match arguments.command {
        Some(Command::Doctor) => {
            let diagnosis = block_on(doctor::examine(Config::of_this_process(data)?));
            print(&format!("{}\n", diagnosis.report))?;
            Ok(if diagnosis.settings_have_mistakes { ExitCode::FAILURE } else { ExitCode::SUCCESS })
        }
        Some(Command::Threads { json }) => print(&export::list(&data, format(json))?),
        Some(Command::Export { id, json }) => print(&export::by_id(&data, &id, format(json))?),
        Some(Command::Risk { env, project, command }) => {
            let config = Config::of_this_process(data)?;
            print(&risk::report(&config, &project, env.as_deref(), &command, std::io::stdin())?)
        }
        Some(Command::Add { paths }) => add(&Start::add(&paths)?, data),
        Some(Command::Delete { ids, yes }) => delete(&ids, yes, data),
        None => open(arguments.folder.as_deref().map_or(Ok(Start::Show), Start::open)?, data),
    }
}

/// A reader that leaves early, such as `head`, is no failure.
fn print(text: &str) -> Result<ExitCode, Failure> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(say("cli-write-failed", &[("cause", &error.to_string())]).into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn add(start: &Start, data: DataFolder) -> Result<ExitCode, Failure> {
    let not_running = say("cli-not-running", &[("path", &data.path().to_string_lossy())]);
    if !data.path().exists() {
        return Err(not_running.into());
    }
    match block_on(instance::claim(&data.create()?, start))? {
        Claim::HandedOver(Ok(())) => Ok(ExitCode::SUCCESS),
        Claim::HandedOver(Err(problem)) => Err(problem.to_string().into()),
        Claim::First(_) => Err(not_running.into()),
    }
}

/// It prints what stays. Only a person at a terminal is asked first.
fn delete(ids: &[String], yes: bool, data: DataFolder) -> Result<ExitCode, Failure> {
    let config = Config::of_this_process(data)?;
    let plan = block_on(deletion::plan(&config, ids))?;
    let asks = !yes && !plan.titles.is_empty() && can_ask();
    if asks {
        print(&plan.titles.iter().map(|title| format!("- {title}\n")).collect::<String>())?;
    }
    print(&plan.remarks.iter().map(|remark| format!("{remark}\n")).collect::<String>())?;
    if asks {
        eprint!("{} ", say("cli-delete-question", &[("count", &plan.titles.len().to_string())]));
        let mut answer = String::new();
        std::io::stdin().read_line(&mut answer)?;
        let answer = answer.trim().to_lowercase();
        if !say("cli-yes-answers", &[]).split(' ').any(|word| word == answer) {
            return Err(say("cli-delete-declined", &[]).into());
        }
    }
    block_on(deletion::delete(config, plan.threads)).map_err(|problem| problem.to_string())?;
    Ok(ExitCode::SUCCESS)
}

/// On Windows the shell doesn't wait for a windowed program, and would take the answer itself.
fn can_ask() -> bool {
    !cfg!(windows)
        && std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::io::stderr().is_terminal()
}

fn open(start: Start, data: DataFolder) -> Result<ExitCode, Failure> {
    let config = Config {
        keychain: Some(std::sync::Arc::new(keychain::SystemKeychain)),
        local_servers: LocalServer::usual(),
        ..Config::of_this_process(data.create()?)?
    };
    // After the agents' environment has been taken, and before the first thread starts.
    platform::choose_renderer();
    match block_on(instance::claim(&config.data, &start))? {
        Claim::HandedOver(Ok(())) => Ok(ExitCode::SUCCESS),
        Claim::HandedOver(Err(problem)) => Err(problem.to_string().into()),
        Claim::First(_) if !platform::has_display() => Err(say("cli-no-display", &[]).into()),
        Claim::First(instance) => {
            // On a full or read-only disk the chats can still be read.
            if let Err(error) = log::start(&config.data) {
                eprintln!("sightline: {error}");
            }
            app::run(config, instance, start)
        }
    }
}
