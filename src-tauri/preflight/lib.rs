//! The published `system-deps`, behind a build script that checks for Sightline's system packages.
//!
//! Cargo runs the GTK crates' build scripts long before the app's own, and each fails by naming
//! one `.pc` file. They all depend on this crate, so its build script is the one place from which
//! `cargo install` can first name the packages to install.

pub use published::*;
