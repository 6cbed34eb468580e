//! `sightline-host`: the host without a window, which links no GUI toolkit.

fn main() -> std::process::ExitCode {
    sightline_host::cli::headless::main()
}
