//! The two steps of `sightline delete`, which works with or without a running app.

use std::sync::Arc;

use sightline_locale::process_language;
use sightline_model::{Error, ErrorInfo, Result, ThreadId};
use sightline_protocol::DeletionPlan;
use sightline_store::{self as store, Store};
use sightline_support::blocking;
use sightline_undo::{History, ScanEnvironment};

use crate::config::Config;
use crate::deletion::{Deleter, DeletionFacts};
use crate::instance::{self, Claim};
use crate::launch_request::LaunchRequest;

/// Says what deleting the threads with these ids would do, and changes nothing.
pub async fn plan(config: &Config, ids: &[String]) -> Result<DeletionPlan> {
    let threads = ids.iter().map(|id| ThreadId::from_typed(id)).collect();
    let facts =
        store::read(&config.data, |db| DeletionFacts::read(db, threads, process_language()))?;
    let facts = facts.ok_or_else(|| Error::ThreadUnknown { id: ids.join(" ") })?;
    Ok(facts.into_plan(&config.launcher(None)).await)
}

/// Has the running app delete the threads, or if there is none, deletes them in this process.
pub async fn delete(mut config: Config, threads: Vec<ThreadId>) -> Result<(), ErrorInfo> {
    config.data = config.data.create()?;
    let request = LaunchRequest::Delete(threads.clone());
    let _instance = match instance::claim(&config.data, &request).await? {
        Claim::HandedOver(outcome) => return outcome,
        Claim::First(instance) => instance,
    };
    // A whole host would also restore the tabs, with warnings that nobody is there to read.
    let data = config.data.clone();
    let (store, _) = blocking(move || Store::open(&data)).await?;
    let launcher = Arc::new(config.launcher(None));
    let scan_environment = ScanEnvironment::new(launcher.spawner().clone(), config.data.clone());
    let history = History::new(scan_environment, History::BUDGET_BYTES, || {});
    let deleter = Deleter::new(store, history, launcher).await;
    Ok(deleter.delete(threads, async {}).await?)
}
