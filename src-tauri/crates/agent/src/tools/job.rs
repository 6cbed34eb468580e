//! From a call's arguments to what the user is asked about, and to the work that a yes sets off.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use sightline_mask::MASK;

use super::files::{self, Change};
use super::{Action, Mishap, Outcome, Own, Tool, Toolbox, command, masks};
use crate::blocking;
use crate::session::Session;
use crate::turn::Turn;
use crate::watchdog::Leash;

pub struct Prepared {
    /// The fields of an ACP tool call, which is what the guardrails rate.
    pub shown: Value,
    pub job: Job,
}

#[derive(Clone)]
pub enum Job {
    Read {
        path: PathBuf,
        first: usize,
        last: usize,
    },
    List(PathBuf),
    Find {
        start: PathBuf,
        glob: Option<String>,
        regex: Option<String>,
    },
    Write(Change),
    /// Why an edit can't be made tells of the file's contents, so it is asked about as a read.
    FailedEdit(String),
    Command(String),
    Plan(Vec<Value>),
    Delegate {
        title: String,
        task: String,
    },
    Say(String),
    Remote {
        server: String,
        tool: String,
        arguments: Map<String, Value>,
    },
}

struct Arguments(Map<String, Value>);

impl Tool {
    /// It changes nothing. An error says what is wrong with the arguments.
    pub(crate) async fn prepare(
        &self,
        session: &Session,
        arguments: &Value,
        tools: &Toolbox,
    ) -> Result<Prepared, String> {
        let mut given = Arguments::of(arguments)?;
        // A command or a server may write its arguments anywhere, and nothing could put a secret back.
        let runs_elsewhere =
            matches!(self.action, Action::Own(Own::RunCommand) | Action::Remote(_));
        if runs_elsewhere && json!(given.0).to_string().contains(MASK) {
            return Err(masks::refusal());
        }
        let own = match &self.action {
            Action::Own(own) => *own,
            Action::Remote(server) => {
                let shown = self.shown("other", self.full_name(), &given);
                let (server, tool) = (server.clone(), self.name.clone());
                return Ok(Prepared {
                    shown,
                    job: Job::Remote { server, tool, arguments: given.0 },
                });
            }
        };
        // An argument that does nothing mustn't sway the rating, as a "cwd" would.
        given.0.retain(|name, _| self.schema["properties"].get(name).is_some());
        let named = given.optional("path")?.filter(|it| !it.is_empty());
        if named.is_some_and(|it| Path::new(it).starts_with("~")) {
            return Err("A path can't begin with ~. Give it in full.".to_owned());
        }
        let path: PathBuf = session.folder.join(named.unwrap_or(".")).components().collect();
        let (kind, subject, job) = match own {
            Own::ReadFile => {
                let first = given.number("first_line")?.unwrap_or(1).max(1);
                let last = given.number("last_line")?.unwrap_or(usize::MAX);
                ("read", given.text("path")?, Job::Read { path: path.clone(), first, last })
            }
            Own::ListFolder => ("search", named.unwrap_or("."), Job::List(path.clone())),
            Own::FindFiles | Own::SearchFiles => {
                let subject = given.text(if own == Own::FindFiles { "glob" } else { "regex" })?;
                let owned = |name| {
                    given.optional(name).map(|it| it.filter(|it| !it.is_empty()).map(str::to_owned))
                };
                let job =
                    Job::Find { start: path.clone(), glob: owned("glob")?, regex: owned("regex")? };
                ("search", subject, job)
            }
            Own::EditFile | Own::WriteFile => {
                let subject = given.text("path")?;
                match change(session, own, &path, &given).await? {
                    Ok(change) => ("edit", subject, Job::Write(change)),
                    Err(why) => ("read", subject, Job::FailedEdit(why)),
                }
            }
            Own::RunCommand => {
                let line = given.text("command")?;
                ("execute", line, Job::Command(line.to_owned()))
            }
            Own::Plan => ("other", "", Job::Plan(given.steps()?)),
            Own::Subagent => {
                let (title, task) = (given.text("title")?, given.text("prompt")?.to_owned());
                ("other", title, Job::Delegate { title: title.to_owned(), task })
            }
            Own::ShowCapabilities => ("other", "", Job::Say(tools.capabilities())),
        };

        let title =
            session.host.say("built-in-call", &[("tool", &self.name), ("subject", subject)]);
        let mut shown = self.shown(kind, title, &given);
        let place = path.to_string_lossy();
        if matches!(kind, "read" | "search" | "edit") {
            shown["locations"] = json!([{ "path": place, "line": given.number("first_line")? }]);
        }
        if let Job::Write(Change { before, after, .. }) = &job {
            shown["content"] =
                json!([{ "type": "diff", "path": place, "oldText": before, "newText": after }]);
        }
        Ok(Prepared { shown, job })
    }

    fn shown(&self, kind: &str, title: String, given: &Arguments) -> Value {
        json!({
            "kind": kind,
            "title": title,
            "rawInput": given.0,
            "_meta": { "toolName": self.full_name(), "sightline": { "effect": self.effect } },
        })
    }
}

/// The outer error is about the arguments, and the inner one about the file.
async fn change(
    session: &Session,
    own: Own,
    path: &Path,
    given: &Arguments,
) -> Result<Result<Change, String>, String> {
    let with_lf = |name| given.text(name).map(|text| text.replace("\r\n", "\n"));
    let (old, new) = match own {
        Own::EditFile => (Some(with_lf("old_text")?), with_lf("new_text")?),
        _ => (None, given.text("content")?.to_owned()),
    };
    let everywhere = given.0.get("replace_all").is_some_and(|it| *it == true || *it == "true");
    let (host, seen, path) = (session.host.clone(), session.seen.clone(), path.to_owned());
    Ok(blocking(move || Change::of(&*host, &seen, path, old.as_deref(), new, everywhere)).await)
}

impl Job {
    /// `room` is how many bytes the result may have.
    pub async fn run(&self, turn: &Turn<'_>, leash: Leash, room: usize) -> Result<Outcome, Mishap> {
        let (host, folder) = (turn.session.host.clone(), turn.session.folder.clone());
        let seen = turn.session.seen.clone();
        Ok(match self.clone() {
            Self::Read { path, first, last } => {
                blocking(move || files::read(&*host, &seen, &path, first, last, room)).await?
            }
            Self::List(path) => blocking(move || files::list(&*host, &path)).await?,
            Self::Find { start, glob, regex } => {
                let find = move || host.find(&start, glob.as_deref(), regex.as_deref(), &leash.end);
                files::found(blocking(find).await?, &folder)
            }
            Self::Write(change) => blocking(move || change.make(&*host, &seen)).await?,
            Self::FailedEdit(why) => return Err(why.into()),
            Self::Command(line) => command::run(host, line, folder, leash).await?,
            Self::Plan(entries) => {
                turn.voice.output("plan", json!({ "entries": entries }));
                "The user sees the plan.".into()
            }
            Self::Say(text) => text.into(),
            Self::Remote { server, tool, arguments } => {
                turn.session.servers.call(&server, tool, arguments, leash).await?
            }
            Self::Delegate { .. } => unreachable!("a sub-agent runs with no leash"),
        })
    }
}

impl Arguments {
    fn of(arguments: &Value) -> Result<Self, String> {
        match arguments {
            Value::Object(members) => Ok(Self(members.clone())),
            Value::Null => Ok(Self(Map::new())),
            Value::String(text) if text.trim().is_empty() => Ok(Self(Map::new())),
            Value::String(text) => match serde_json::from_str(text) {
                Ok(members) => Ok(Self(members)),
                Err(why) => {
                    Err(format!("The arguments are no JSON object ({why}), so nothing ran."))
                }
            },
            _ => Err("The arguments are no JSON object, so nothing ran.".to_owned()),
        }
    }

    fn optional(&self, name: &str) -> Result<Option<&str>, String> {
        let given = self.0.get(name).filter(|it| !it.is_null());
        given.map(|it| it.as_str().ok_or(format!("{name} must be a string."))).transpose()
    }

    fn text(&self, name: &str) -> Result<&str, String> {
        self.optional(name)?.ok_or(format!("The argument {name} is missing."))
    }

    /// Small models put numbers in quotes.
    fn number(&self, name: &str) -> Result<Option<usize>, String> {
        let given = self.0.get(name).filter(|it| !it.is_null());
        let read =
            |it: &Value| it.to_string().trim_matches('"').parse::<u32>().map(|it| it as usize);
        given.map(read).transpose().map_err(|_| format!("{name} must be a whole number."))
    }

    fn steps(&self) -> Result<Vec<Value>, String> {
        let step = |it: &Value| {
            let status = it["status"].as_str().unwrap_or("pending");
            let content = it["content"].as_str()?;
            matches!(status, "pending" | "in_progress" | "completed")
                .then(|| json!({ "content": content, "status": status, "priority": "medium" }))
        };
        let steps = self.0.get("steps").and_then(Value::as_array);
        let steps = steps.and_then(|steps| steps.iter().map(step).collect());
        steps.ok_or("steps must be a list, each with a content and a status.".to_owned())
    }
}
