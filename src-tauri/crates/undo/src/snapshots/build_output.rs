//! Recognises what a build or an install makes, by its names. Only ignored paths are asked about.
//!
//! The lists are in lower case, with spaces between their words.

use std::cell::LazyCell;
use std::path::Path;

use walkdir::WalkDir;

use crate::databases;
use crate::disk::read_header;

/// The folders that a tool fills, with files of any kind.
const TOOL_FOLDERS: &str = "node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv \
    site-packages __pycache__ __pypackages__ .eggs .tox .nox .mypy_cache .pytest_cache .ruff_cache \
    .gradle .dart_tool .stack-work dist-newstyle .build .zig-cache zig-cache pods deriveddata \
    .next .nuxt .svelte-kit .angular .astro .docusaurus .turbo .parcel-cache .vite .nyc_output \
    elm-stuff .lake";
/// The files with which a tool marks its folder, whatever that folder is called.
const TOOL_MARKERS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];
/// The folders that builds write to, but in which people keep files of their own too.
const OUTPUT_FOLDERS: &str = "dist build _build out target bin obj vendor deps coverage htmlcov \
    .output .cache _site zig-out storybook-static .terraform";
/// The output folders in which a script is as likely to be someone's own as a build's.
const PROGRAM_FOLDERS: &str = "bin obj vendor deps";
/// The extensions of files that only a compiler or a tool writes.
const COMPILED_EXTENSIONS: &str = "o so dylib dll exe class pyc pyo rlib rmeta beam gcda gcno \
    tsbuildinfo eslintcache ds_store";
/// The extensions that compiled files share with text files, such as models of shapes or molecules.
const COMPILED_IF_BINARY_EXTENSIONS: &str = "obj a lib pdb hi";
/// The extensions of the code that a build makes.
const CODE_EXTENSIONS: &str = "js mjs cjs css map html wasm jar war whl lcov info";
/// The extensions of what a build puts beside its code. Without code, such files are someone's own.
const ASSET_EXTENSIONS: &str = "ts mts cts json xml gz br tgz d dep cache stamp lock manifest \
    webmanifest svg png jpg jpeg gif webp avif ico woff woff2 ttf otf eot";
/// The endings of the names of the text files that a build puts beside its code.
const ASSET_NAME_SUFFIXES: [&str; 3] = ["license.txt", "licenses.txt", "robots.txt"];
/// The extensions, besides those of code and assets, of the files that tools leave at the top of
/// their own folders.
const TOOL_FILE_EXTENSIONS: &str = "cmake ninja probe bin log";
/// An output folder with more entries isn't checked, and so doesn't count as reproducible.
const MAX_CHECKED_ENTRIES: usize = 50_000;

/// Whether a build or an install makes such a file or folder, so that snapshots skip it.
pub fn is_build_output(path: &Path, is_folder: bool) -> bool {
    if is_folder {
        is_tool_folder(path) || is_listed(OUTPUT_FOLDERS, &lowercase_name(path))
    } else {
        is_compiled(path)
    }
}

/// Whether `path` holds only what a build or an install makes again. `path` is the build output
/// `output`, or lies in it.
pub fn is_reproducible(output: &Path, path: &Path) -> bool {
    let in_tool_folder = is_tool_folder(output);
    let depth_of = |path: &Path| path.strip_prefix(output).map_or(0, |rest| rest.iter().count());
    // Packages hold files of every kind, so only the top of a tool's folder tells anything.
    let max_depth =
        if in_tool_folder { 2_usize.saturating_sub(depth_of(path)) } else { usize::MAX };
    let entries = WalkDir::new(path).follow_root_links(false).max_depth(max_depth);
    let has_code = LazyCell::new(|| contains_built_code(output));
    entries.into_iter().enumerate().all(|(count, entry)| {
        let Ok(entry) = entry else { return false };
        let path = entry.path();
        let name = lowercase_name(path);
        if count >= MAX_CHECKED_ENTRIES || name == ".git" {
            return false;
        }
        if !entry.file_type().is_file() || (in_tool_folder && depth_of(path) > 1) {
            return true;
        }
        if sightline_risk::is_secret_or_template_path(&name)
            || databases::is_database_or_journal(path)
        {
            return false;
        }
        if in_tool_folder {
            is_tool_file(path)
        } else {
            is_built_code(output, path) || (is_asset(path) && *has_code)
        }
    })
}

/// Whether a tool leaves such a file at the top of its own folder.
fn is_tool_file(file: &Path) -> bool {
    let name = lowercase_name(file);
    let extension = lowercase_extension(file);
    let lists = [CODE_EXTENSIONS, ASSET_EXTENSIONS, TOOL_FILE_EXTENSIONS];
    name.starts_with('.')
        || extension.is_empty()
        || TOOL_MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(&name))
        || lists.iter().any(|list| is_listed(list, &extension))
        || is_compiled(file)
}

/// Whether a build puts such a file beside its code.
fn is_asset(file: &Path) -> bool {
    let name = lowercase_name(file);
    is_listed(ASSET_EXTENSIONS, &lowercase_extension(file))
        || ASSET_NAME_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

fn contains_built_code(output: &Path) -> bool {
    let entries = WalkDir::new(output).follow_root_links(false).into_iter();
    let mut checked = entries.take(MAX_CHECKED_ENTRIES).flatten();
    checked.any(|entry| entry.file_type().is_file() && is_built_code(output, entry.path()))
}

/// Whether a file in the output folder `output` is code that a build has made.
fn is_built_code(output: &Path, file: &Path) -> bool {
    let extension = lowercase_extension(file);
    is_compiled(file)
        || (is_listed(CODE_EXTENSIONS, &extension)
            && !is_listed(PROGRAM_FOLDERS, &lowercase_name(output)))
        || (extension.is_empty() && is_native_program(file))
}

fn is_compiled(file: &Path) -> bool {
    let extension = lowercase_extension(file);
    let is_binary = || {
        let header = read_header(file);
        header.contains(&0) || header.starts_with(b"!<arch>")
    };
    is_listed(COMPILED_EXTENSIONS, &extension)
        || (is_listed(COMPILED_IF_BINARY_EXTENSIONS, &extension) && is_binary())
}

fn is_tool_folder(path: &Path) -> bool {
    let name = lowercase_name(path);
    is_listed(TOOL_FOLDERS, &name)
        || name.ends_with(".egg-info")
        || TOOL_MARKERS.iter().any(|marker| path.join(marker).is_file())
}

/// Whether the file is compiled code, as opposed to a script.
fn is_native_program(file: &Path) -> bool {
    let header = read_header(file);
    infer::app::is_elf(&header) || infer::app::is_mach(&header)
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What follows the last dot of the name. Here `.DS_Store` has one, unlike in `Path::extension`.
fn lowercase_extension(path: &Path) -> String {
    let name = lowercase_name(path);
    name.rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}
