//! The transport of `sightline-host stdio`: frames of JSON, one on each line of standard input and output.

mod keychain;
mod output;
mod remote;
mod server;

pub(crate) use server::serve;
