//! The command line of `sightline-host`, which adds `stdio` and `types` to the shared subcommands.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use sightline_exec::supervisor;
use sightline_locale::{set_language, translate};

use crate::cli::command::{CliCommand, CliError, DataFolderOption, block_on, exit_code, print};
use crate::config::Config;
use crate::stdio;

#[derive(Parser)]
#[command(name = "sightline-host", version, about = translate("cli-host-about", &[]), disable_help_subcommand = true)]
struct HostArguments {
    #[command(flatten)]
    data: DataFolderOption,

    #[command(subcommand)]
    command: HostCommand,
}

#[derive(Subcommand)]
enum HostCommand {
    #[command(about = translate("cli-stdio", &[]))]
    Stdio {
        #[arg(long, value_name = "JSON", help = translate("cli-model-servers", &[]))]
        model_servers: Option<String>,
    },
    #[command(about = translate("cli-types", &[]))]
    Types,
    #[command(flatten)]
    Shared(CliCommand),
}

pub fn main() -> ExitCode {
    supervisor::run_if_asked();
    sightline_shim::run_if_asked();
    sightline_sandbox::run_if_asked();
    sightline_processes::run_if_asked();
    set_language(None);
    exit_code(run(HostArguments::parse()))
}

fn run(HostArguments { data, command }: HostArguments) -> Result<ExitCode, CliError> {
    match command {
        HostCommand::Shared(command) => return command.run(data.locate()?),
        HostCommand::Types => print(&sightline_protocol::typescript())?,
        HostCommand::Stdio { model_servers } => {
            let mut config = Config::of_this_process(data.locate()?.create()?)?;
            if let Some(json) = model_servers {
                config.local_servers = serde_json::from_str(&json)
                    .map_err(|error| format!("--model-servers: {error}"))?;
            }
            block_on(stdio::serve(config))??;
        }
    }
    Ok(ExitCode::SUCCESS)
}
