//! Writes the command table, and every type that it mentions, as TypeScript.

use std::collections::BTreeMap;

use sightline_store::PAGE;
use sightline_threads::{COUNTDOWN, PAGE_ENTRIES};
use ts_rs::{Config, TS, TypeVisitor};

use crate::commands::review::PAGE_ROWS;
use crate::desktop::event::Event;

pub(super) struct Client {
    config: Config,
    types: BTreeMap<String, String>,
    commands: String,
}

impl Client {
    pub fn new() -> Self {
        let config = Config::new().with_large_int("number");
        let mut client = Self { config, types: BTreeMap::new(), commands: String::new() };
        client.visit::<Event>();
        client
    }

    pub fn argument<T: TS + 'static>(&mut self, name: &str) -> String {
        self.visit::<T>();
        format!("{name}: {}", T::name(&self.config))
    }

    pub fn command<Reply: TS + 'static>(&mut self, name: &str, args: &[String]) {
        let args = match args {
            [] => "Record<string, never>".to_owned(),
            args => format!("{{ {} }}", args.join("; ")),
        };
        let reply = self.argument::<Reply>("reply");
        self.commands += &format!("  {name:?}: {{ args: {args}; {reply} }};\n");
    }

    pub fn finish(self) -> String {
        let types: String = self.types.into_values().collect();
        let constants = [
            ("COUNTDOWN_SECONDS", COUNTDOWN.as_secs()),
            ("PAGE_CARDS", PAGE.into()),
            ("PAGE_ENTRIES", PAGE_ENTRIES.into()),
            ("PAGE_ROWS", PAGE_ROWS as u64),
        ];
        let constants =
            constants.map(|(name, it)| format!("export const {name} = {it};\n")).concat();
        let mask = sightline_mask::MASK;
        let text = format!(
            "// Written by `cargo xtask types` from the core's command table. Don't edit.\n\n\
             {constants}export const MASK = {mask:?};\n\nexport interface Commands {{\n{}}}\n{types}",
            self.commands
        );
        text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl TypeVisitor for Client {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only derived types have a declaration.
        if T::output_path().is_some() && !self.types.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.types.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}
