//! The command line. Bad usage exits with status 2.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use sightline_locale::say;

#[derive(Parser)]
#[command(name = "sightline", version, about = say("cli-about", &[]), disable_help_subcommand = true)]
pub struct Arguments {
    #[arg(value_name = "FOLDER | LINK", help = say("cli-folder", &[]))]
    pub folder: Option<PathBuf>,

    #[arg(long, global = true, value_name = "DIR", help = say("cli-data-dir", &[]))]
    pub data_dir: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = say("cli-add", &[]))]
    Add {
        #[arg(required = true, value_name = "PATH", help = say("cli-add-paths", &[]))]
        paths: Vec<PathBuf>,
    },
    #[command(about = say("cli-delete", &[]))]
    Delete {
        #[arg(required = true, value_name = "ID", help = say("cli-export-id", &[]))]
        ids: Vec<String>,
        #[arg(long, short, help = say("cli-delete-yes", &[]))]
        yes: bool,
    },
    #[command(about = say("cli-doctor", &[]))]
    Doctor,
    #[command(about = say("cli-threads", &[]))]
    Threads {
        #[arg(long, help = say("cli-json", &[]))]
        json: bool,
    },
    #[command(about = say("cli-export", &[]))]
    Export {
        #[arg(help = say("cli-export-id", &[]))]
        id: String,
        #[arg(long, help = say("cli-json", &[]))]
        json: bool,
    },
    #[command(about = say("cli-risk", &[]))]
    Risk {
        #[arg(long, value_name = "TIER", help = say("cli-risk-env", &[]))]
        env: Option<String>,
        #[arg(long, value_name = "DIR", default_value = ".", help = say("cli-risk-project", &[]))]
        project: PathBuf,
        #[arg(help = say("cli-risk-command", &[]))]
        command: String,
    },
}

impl Arguments {
    pub fn read() -> Self {
        let arguments = Self::parse();
        if arguments.folder.is_some() && arguments.command.is_some() {
            Self::command()
                .error(ErrorKind::ArgumentConflict, say("cli-folder-with-command", &[]))
                .exit();
        }
        arguments
    }
}
