//! Tests the real sandbox, on made-up secrets and hosts.
//!
//! On Linux each test starts itself again in a network namespace of its own, and is skipped where
//! none can be made. On macOS the tests that need no made-up host run if `SIGHTLINE_TEST_SEATBELT` is set.

#![cfg(unix)]
#![cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "the rig serves Linux's tests too")
)]

#[cfg(target_os = "linux")]
mod blocked;
#[cfg(target_os = "linux")]
mod changes;
mod mistakes;
#[cfg(target_os = "linux")]
mod network;
#[cfg(target_os = "linux")]
mod processes;
mod projects;
#[cfg(target_os = "linux")]
mod registries;
mod rig;
mod servers;
mod signing;
#[cfg(target_os = "linux")]
mod toolchains;
