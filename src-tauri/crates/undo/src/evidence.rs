//! What is noted while turns run: how paths were seen to change, and who was doing what meanwhile.
//!
//! Order is told by `History::tick`, which only ever rises.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sightline_diff::{Id, State};
use sightline_model::{OsPath, ProjectPath, RecordId, Result};
use sightline_store::{from_json, to_json};

use crate::observing::real;
use crate::records::{Record, spelled};

/// A path was found changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sighting {
    pub path: ProjectPath,
    pub before: Option<State>,
    pub after: Option<State>,
    /// From when the path was last seen, to when it was seen like this.
    pub during: Range<i64>,
    /// The file system's own time of the change, in milliseconds since 1970.
    pub changed_at: Option<i64>,
}

/// Somebody did something that can change files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Act {
    pub during: Range<i64>,
    pub kind: ActKind,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ActKind {
    /// The user worked on these files or folders in Sightline.
    User { places: Vec<OsPath> },
    /// Git moved HEAD, and with it these files or folders.
    Checkout { places: Vec<OsPath> },
    Command {
        turn: RecordId,
        root: OsPath,
        /// When it ran, in milliseconds since 1970. A change at another time is not its own.
        times: Range<i64>,
    },
    Edit {
        turn: RecordId,
        places: Vec<OsPath>,
        replacements: Vec<Replacement>,
        /// The agent waited for permission, so the files were looked at just before.
        asked: bool,
    },
}

/// What an agent says it did to a file. The texts are in the vault, and may be the whole file or a part.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Replacement {
    pub place: OsPath,
    /// `None` if it wrote the file anew.
    pub old: Option<Id>,
    pub new: Id,
}

pub fn meet(a: &Range<i64>, b: &Range<i64>) -> bool {
    a.start < b.end && b.start < a.end
}

pub fn add_sighting(db: &Connection, root: &Path, sighting: &Sighting) -> Result<()> {
    let values = (spelled(root), sighting.during.end, to_json(sighting)?);
    db.prepare_cached("INSERT INTO sightings VALUES (?1, ?2, ?3)")?.execute(values)?;
    Ok(())
}

/// Those in the turn's folder since it began, or with no turn all of them. The oldest is first.
pub fn sightings(db: &Connection, turn: Option<&Record>) -> Result<Vec<Sighting>> {
    let sql =
        "SELECT body FROM sightings WHERE ?1 IS NULL OR root = ?1 AND at > ?2 ORDER BY at, rowid";
    let params = (turn.map(|it| spelled(&it.root)), turn.map(|it| it.began));
    let mut query = db.prepare_cached(sql)?;
    Ok(query.query_map(params, |row| from_json(row, "body"))?.collect::<Result<_, _>>()?)
}

pub fn add_act(db: &Connection, act: &Act) -> Result<()> {
    db.prepare_cached("INSERT INTO acts VALUES (?1, ?2)")?
        .execute((act.during.end, to_json(act)?))?;
    Ok(())
}

/// Those that ended after `since`, the oldest first.
pub fn acts(db: &Connection, since: i64) -> Result<Vec<Act>> {
    let mut query = db.prepare_cached("SELECT body FROM acts WHERE at > ?1 ORDER BY at, rowid")?;
    Ok(query.query_map([since], |row| from_json(row, "body"))?.collect::<Result<_, _>>()?)
}

/// Drops what is older than every turn that still runs.
pub fn drop_unneeded(db: &Connection) -> Result<()> {
    for table in ["sightings", "acts"] {
        let needed = "SELECT 1 FROM records WHERE ended IS NULL AND min(id, began) < at";
        db.execute(&format!("DELETE FROM {table} WHERE NOT EXISTS ({needed})"), [])?;
    }
    Ok(())
}

/// Drops what concerns none of these folders.
pub fn drop_outside(db: &Connection, roots: &BTreeSet<PathBuf>) -> Result<()> {
    let spellings: Vec<_> = roots.iter().map(|it| spelled(it)).collect();
    let sql = "DELETE FROM sightings WHERE root NOT IN (SELECT value FROM json_each(?1))";
    db.execute(sql, [to_json(&spellings)?])?;

    let concerns = |place: &OsPath| {
        let place = real(&place.0);
        roots.iter().any(|root| place.starts_with(root) || root.starts_with(&place))
    };
    let all = acts(db, 0)?;
    db.execute("DELETE FROM acts", [])?;
    for act in all {
        let places = match &act.kind {
            ActKind::User { places }
            | ActKind::Checkout { places }
            | ActKind::Edit { places, .. } => &places[..],
            ActKind::Command { root, .. } => std::slice::from_ref(root),
        };
        if places.iter().any(concerns) {
            add_act(db, &act)?;
        }
    }
    Ok(())
}

/// The objects in the vault that the evidence refers to.
pub fn objects(db: &Connection) -> Result<Vec<Id>> {
    let states = sightings(db, None)?.into_iter().flat_map(|it| [it.before, it.after]);
    let mut ids: Vec<_> = states.filter_map(|it| it?.id()).collect();
    for act in acts(db, 0)? {
        if let ActKind::Edit { replacements, .. } = act.kind {
            ids.extend(replacements.iter().flat_map(|it| it.old.into_iter().chain([it.new])));
        }
    }
    Ok(ids)
}
