//! The state of the simulated shell, which a subshell inherits and can't change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::budget::Budget;
use crate::syntax::ast::ScriptStep;
use crate::word::Word;

/// The analysis gives up on a shell that may be in more folders than this.
const MAX_FOLDERS: usize = 64;
/// The analysis gives up on a variable that may have more values than this.
const MAX_VALUES: usize = 256;

/// The analysis doesn't know which branches of a script run, so the shell holds every folder that
/// it may be in, and every value that each variable may have.
#[derive(Clone)]
pub struct Shell {
    folders: Vec<PathBuf>,
    /// The folders that the shell is in if the last step was a `cd` and succeeded.
    cd_destination: Option<Vec<PathBuf>>,
    variables: HashMap<String, Rc<Vec<Word>>>,
    functions: HashMap<String, Rc<ScriptStep>>,
}

impl Shell {
    pub fn new(cwd: &Path) -> Self {
        Self {
            folders: vec![cwd.to_owned()],
            cd_destination: None,
            variables: HashMap::new(),
            functions: HashMap::new(),
        }
    }

    /// What cloning the shell costs of the budget.
    pub fn clone_cost(&self) -> usize {
        self.variables.len() + self.functions.len()
    }

    /// Every folder that the shell may be in.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub fn set_folders(&mut self, folders: Vec<PathBuf>) {
        self.folders = folders;
    }

    /// Adds folders that the shell may be in. Too many of them exhaust the budget.
    pub fn add_folders(&mut self, folders: Vec<PathBuf>, budget: &mut Budget) {
        for folder in folders {
            if self.folders.len() > MAX_FOLDERS {
                budget.exhaust();
                return;
            }
            if !self.folders.contains(&folder) {
                self.folders.push(folder);
            }
        }
    }

    /// Moves the shell to one of these folders, as a successful `cd` does.
    pub fn change_folders(&mut self, destinations: Vec<PathBuf>, budget: &mut Budget) {
        self.folders.clear();
        self.add_folders(destinations, budget);
        self.cd_destination = Some(self.folders.clone());
    }

    /// Takes the folders that the shell is in if the last step was a `cd` and succeeded.
    pub fn take_cd_destination(&mut self) -> Option<Vec<PathBuf>> {
        self.cd_destination.take()
    }

    pub fn clear_cd_destination(&mut self) {
        self.cd_destination = None;
    }

    pub fn has_variables(&self) -> bool {
        !self.variables.is_empty()
    }

    /// Every value that the line may have given to the variable.
    pub fn values(&self, name: &str) -> &[Word] {
        self.variables.get(without_subscript(name)).map_or(&[], |values| values.as_slice())
    }

    /// Adds possible values to a variable. Its earlier values stay, because the assignment may be
    /// skipped. Too many values exhaust the budget.
    pub fn assign(&mut self, name: &str, values: Vec<Word>, budget: &mut Budget) {
        let entry = self.variables.entry(without_subscript(name).to_owned()).or_default();
        let known = Rc::make_mut(entry);
        for value in values {
            if known.len() > MAX_VALUES {
                budget.exhaust();
                return;
            }
            if !known.contains(&value) {
                known.push(value);
            }
        }
    }

    /// Makes `$1` to `$9`, and `$@`, stand for the arguments.
    pub fn set_positional_parameters(&mut self, arguments: &[Word]) {
        for (number, argument) in (1..=9).zip(arguments) {
            self.variables.insert(format!("{number}"), Rc::new(vec![argument.clone()]));
        }
        self.variables.insert("@".to_owned(), Rc::new(vec![Word::join(arguments, " ")]));
    }

    pub fn define_function(&mut self, name: &str, body: &ScriptStep) {
        self.functions.insert(name.to_owned(), Rc::new(body.clone()));
    }

    pub fn function_body(&self, name: &str) -> Option<Rc<ScriptStep>> {
        self.functions.get(name).cloned()
    }
}

/// The name of a variable without an array's `[index]`. All of an array's items count as its
/// values.
pub fn without_subscript(name: &str) -> &str {
    name.split_once('[').map_or(name, |(name, _subscript)| name)
}
