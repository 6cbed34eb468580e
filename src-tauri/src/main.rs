//! Sightline's desktop shell, which runs the host in its own process and makes each window a client
//! of it. The shell holds no rules.

#![windows_subsystem = "windows"]

mod app;
#[cfg(target_os = "linux")]
mod crash_reload;
mod focus;
mod keychain;
mod menu;
mod notification;
mod pages;
mod placement;
mod platform;
mod services;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use sightline_exec::supervisor;
use sightline_files::DataFolder;
use sightline_host::cli::{CliCommand, CliError, DataFolderOption, exit_code};
use sightline_host::{Claim, Config, LaunchRequest, claim, log};
use sightline_locale::{set_language, translate};
use tauri::async_runtime::block_on;

#[derive(Parser)]
#[command(name = "sightline", version, about = translate("cli-about", &[]), disable_help_subcommand = true)]
struct DesktopArguments {
    #[arg(value_name = "FOLDER | LINK", help = translate("cli-folder", &[]))]
    folder: Option<PathBuf>,

    #[command(flatten)]
    data: DataFolderOption,

    #[command(subcommand)]
    command: Option<CliCommand>,
}

fn main() -> ExitCode {
    supervisor::run_if_asked();
    sightline_shim::run_if_asked();
    sightline_sandbox::run_if_asked();
    sightline_host::run_way_out_if_asked();
    platform::attach_console();
    set_language(None);
    exit_code(run(DesktopArguments::parse()))
}

fn run(DesktopArguments { folder, data, command }: DesktopArguments) -> Result<ExitCode, CliError> {
    match (folder, command) {
        (Some(_), Some(_)) => DesktopArguments::command()
            .error(ErrorKind::ArgumentConflict, translate("cli-folder-with-command", &[]))
            .exit(),
        (None, Some(command)) => command.run(data.locate()?),
        (Some(folder), None) => open(LaunchRequest::open(&folder)?, data.locate()?),
        (None, None) => open(LaunchRequest::Show, data.locate()?),
    }
}

/// Runs the app, or hands the request to the app that already runs on this data folder.
fn open(request: LaunchRequest, data: DataFolder) -> Result<ExitCode, CliError> {
    let config = Config::of_this_process(data.create()?)?;
    // This must come after the agents' environment has been copied, and before any thread starts.
    platform::choose_renderer();
    match block_on(claim(&config.data, &request))? {
        Claim::HandedOver(outcome) => Ok(outcome.map(|()| ExitCode::SUCCESS)?),
        Claim::First(_) if !platform::has_display() => Err(translate("cli-no-display", &[]).into()),
        Claim::First(instance) => {
            // On a full or read-only disk there is no log, but the chats can still be read.
            if let Err(error) = log::start(&config.data) {
                eprintln!("sightline: {error}");
            }
            app::run(config, instance, request)
        }
    }
}
