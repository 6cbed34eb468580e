//! Opens a file in the user's editor, and checks one before the system opens it.

use std::ffi::OsString;
use std::path::Path;

use sightline_exec::{Environment, Lifetime, SpawnSpec};
use sightline_model::{Error, Result};
use sightline_settings::Settings;

use crate::config::Config;

/// The graphical editors in the order of preference, with the arguments that open a file at a line.
const EDITORS: [(&str, &[&str]); 4] = [
    ("code cursor windsurf codium code-insiders", &["--goto", "{path}:{line}"]),
    ("zed zeditor subl", &["{path}:{line}"]),
    ("idea rustrover webstorm pycharm goland clion kate", &["--line", "{line}", "{path}"]),
    ("gvim mvim gnome-text-editor gedit emacs", &["+{line}", "{path}"]),
];

/// The extensions of files that a system runs, rather than shows, when asked to open them.
const PROGRAM_EXTENSIONS: &str = "app appimage application appref-ms appx bat chm cmd com command cpl desktop exe fileloc hta inetloc jar jnlp js jse library-ms lnk msc msi msix msp pif ps1 py pyw pyz reg run scf scr settingcontent-ms sh terminal tool url vbe vbs workflow wsf wsh xll";

/// Starts the editor. `path` must be absolute, so that no editor can take it for an option.
pub fn open_in_editor(
    config: &Config,
    environment: &Environment,
    path: &Path,
    line: u32,
) -> Result<()> {
    let file = config.data.settings();
    let words = Settings::load(&file).editor.or_else(|| default_editor(environment, &config.home));
    let Some((command, args)) = words.as_deref().and_then(<[_]>::split_first) else {
        return Err(Error::NoEditor { file: file.display().to_string() });
    };
    let program =
        environment.find_program(command, &config.home).ok_or_else(|| Error::EditorNotFound {
            command: command.clone(),
            path: environment.search_path().to_string_lossy().into_owned(),
        })?;

    let mut editor = SpawnSpec::new(&program, environment, &config.home, Lifetime::Detached)
        .args(args.iter().map(|arg| fill_placeholders(arg, path, line)));
    if !args.iter().any(|arg| arg.contains("{path}")) {
        editor = editor.arg(path);
    }
    editor.spawn().map(drop).map_err(Error::file_failed("open", &program))
}

/// The known editor that VISUAL or EDITOR names, or else the first that is installed.
fn default_editor(environment: &Environment, home: &Path) -> Option<Vec<String>> {
    let known =
        EDITORS.iter().flat_map(|(names, args)| names.split(' ').map(move |name| (name, *args)));
    let preferred = ["VISUAL", "EDITOR"].into_iter().filter_map(|variable| {
        let command = shlex::split(environment.get(variable)?.to_str()?)?.into_iter().next()?;
        let name = Path::new(&command).file_stem()?.to_owned();
        known.clone().find(|(known, _)| name == *known).map(|(_, args)| (command, args))
    });
    let mut candidates = preferred.chain(known.clone().map(|(name, args)| (name.to_owned(), args)));
    let (command, args) =
        candidates.find(|(command, _)| environment.find_program(command, home).is_some())?;
    Some([command].into_iter().chain(args.iter().map(|&arg| arg.to_owned())).collect())
}

fn fill_placeholders(arg: &str, path: &Path, line: u32) -> OsString {
    let arg = arg.replace("{line}", &line.to_string());
    arg.split("{path}").map(OsString::from).collect::<Vec<_>>().join(path.as_os_str())
}

/// Refuses a program, so that "Open in the default app" is no way to run a project's code.
pub fn check_not_a_program(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    let by_name =
        PROGRAM_EXTENSIONS.split(' ').any(|program| extension.eq_ignore_ascii_case(program));
    // The executable bit counts only without an extension, because on some drives every file has it.
    if by_name || extension.is_empty() && which::which(path).is_ok() {
        return Err(Error::FileIsProgram { path: path.display().to_string() });
    }
    Ok(())
}
