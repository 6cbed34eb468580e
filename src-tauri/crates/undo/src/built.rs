//! Knows what a build or an install makes, by its names. Only ignored paths are asked about.

use std::cell::LazyCell;
use std::path::Path;

use walkdir::WalkDir;

use crate::databases;

/// A tool fills these, with files of any kind.
const TOOL_FOLDERS: &str = "node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv \
    site-packages __pycache__ __pypackages__ .eggs .tox .nox .mypy_cache .pytest_cache .ruff_cache \
    .gradle .dart_tool .stack-work dist-newstyle .build .zig-cache zig-cache pods deriveddata \
    .next .nuxt .svelte-kit .angular .astro .docusaurus .turbo .parcel-cache .vite .nyc_output \
    elm-stuff .lake";
/// A tool marks its folder with one of these, whatever that is called.
const TOOL_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];
/// Builds write to these, but people keep files of their own there too.
const OUTPUT_FOLDERS: &str = "dist build _build out target bin obj vendor deps coverage htmlcov \
    .output .cache _site zig-out storybook-static .terraform";
/// In these, scripts are as likely to be someone's own.
const PROGRAM_FOLDERS: &str = "bin obj vendor deps";
/// The endings of files that only a compiler or a tool writes.
const COMPILED: &str = "o so dylib dll exe class pyc pyo rlib rmeta beam gcda gcno tsbuildinfo \
    eslintcache ds_store";
/// These also end text files, such as models of shapes and molecules.
const COMPILED_IF_BINARY: &str = "obj a lib pdb hi";
/// The endings of the code that a build makes.
const CODE: &str = "js mjs cjs css map html wasm jar war whl lcov info";
/// The endings of what a build puts beside its code. Alone, such files are someone's results.
const BESIDE_CODE: &str = "ts mts cts json xml gz br tgz d dep cache stamp lock manifest webmanifest \
    svg png jpg jpeg gif webp avif ico woff woff2 ttf otf eot";
/// The text files that the output of a build has, by the ends of their names.
const OUTPUT_TEXTS: [&str; 3] = ["license.txt", "licenses.txt", "robots.txt"];
/// The further endings that tools leave at the top of their own folders.
const TOOL_FILES: &str = "cmake ninja probe bin log";
/// An output folder with more entries isn't looked through, and so not vouched for.
const MAX_CHECKED: usize = 50_000;

pub fn is_built(path: &Path, is_folder: bool) -> bool {
    if is_folder {
        is_tools_folder(path) || is_among(OUTPUT_FOLDERS, &name_of(path))
    } else {
        is_compiled(path)
    }
}

/// Whether `path`, which is `built` or lies in it, holds only what a build or an install makes again.
pub fn is_made_again(built: &Path, path: &Path) -> bool {
    let is_tools = is_tools_folder(built);
    // Packages hold files of every kind, so only the top of a tool's folder tells anything.
    let depth_of = |path: &Path| path.strip_prefix(built).map_or(0, |it| it.iter().count());
    let reach = if is_tools { 2_usize.saturating_sub(depth_of(path)) } else { usize::MAX };
    let entries = WalkDir::new(path).follow_root_links(false).max_depth(reach).into_iter();
    let has_code = LazyCell::new(|| holds_code(built));
    entries.enumerate().all(|(number, entry)| {
        let Ok(entry) = entry else { return false };
        let (path, name) = (entry.path(), name_of(entry.path()));
        if number >= MAX_CHECKED || name == ".git" {
            return false;
        }
        if !entry.file_type().is_file() || is_tools && depth_of(path) > 1 {
            return true;
        }
        if sightline_risk::is_named_for_secrets(&name) || databases::is_on_disk(path) {
            return false;
        }
        let ending = ending_of(path);
        if is_tools {
            return name.starts_with('.')
                || ending.is_empty()
                || TOOL_MARKS.iter().any(|it| it.eq_ignore_ascii_case(&name))
                || [CODE, BESIDE_CODE, TOOL_FILES].iter().any(|it| is_among(it, &ending))
                || is_compiled(path);
        }
        let is_beside_code =
            is_among(BESIDE_CODE, &ending) || OUTPUT_TEXTS.iter().any(|it| name.ends_with(it));
        is_code(built, path) || is_beside_code && *has_code
    })
}

fn holds_code(built: &Path) -> bool {
    let entries = WalkDir::new(built).follow_root_links(false).into_iter().take(MAX_CHECKED);
    entries.flatten().any(|it| it.file_type().is_file() && is_code(built, it.path()))
}

/// Whether a file in the output folder `built` is code that a build has made.
fn is_code(built: &Path, file: &Path) -> bool {
    let ending = ending_of(file);
    is_compiled(file)
        || is_among(CODE, &ending) && !is_among(PROGRAM_FOLDERS, &name_of(built))
        || ending.is_empty() && is_program(file)
}

fn is_compiled(file: &Path) -> bool {
    let ending = ending_of(file);
    let is_binary = || {
        let start = sightline_diff::state::start_of(file);
        start.contains(&0) || start.starts_with(b"!<arch>")
    };
    is_among(COMPILED, &ending) || is_among(COMPILED_IF_BINARY, &ending) && is_binary()
}

fn is_tools_folder(path: &Path) -> bool {
    let name = name_of(path);
    is_among(TOOL_FOLDERS, &name)
        || name.ends_with(".egg-info")
        || TOOL_MARKS.iter().any(|mark| path.join(mark).is_file())
}

/// Whether the file is compiled code, as opposed to a script.
fn is_program(path: &Path) -> bool {
    let start = sightline_diff::state::start_of(path);
    infer::app::is_elf(&start) || infer::app::is_mach(&start)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn ending_of(path: &Path) -> String {
    name_of(path).rsplit_once('.').map(|it| it.1.to_owned()).unwrap_or_default()
}
