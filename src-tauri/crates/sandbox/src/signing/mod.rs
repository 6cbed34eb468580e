//! Signed commits with hidden keys. Git in a sandbox is given the helper as its signing program,
//! which asks the host, through the proxy, to sign with the user's own program.

mod client;
mod signer;

pub(crate) use client::{is_signing_call, run_client};
pub(crate) use signer::Signer;
