//! The helper and the supervisor of the sandbox's tests.

fn main() {
    sightline_exec::supervisor::run_if_asked();
    sightline_sandbox::run_if_asked();
}
