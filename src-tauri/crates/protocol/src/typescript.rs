//! Writes the command table, and every type that the protocol mentions, as TypeScript.

use std::collections::BTreeMap;

use sightline_store::CARDS_PER_PAGE;
use sightline_threads::{COUNTDOWN, PAGE_ENTRIES};
use ts_rs::{Config, TS, TypeVisitor};

use crate::commands::types::*;
use crate::frame::{ClientFrame, HostFrame};
use crate::handshake::VERSION;
use crate::review::PAGE_ROWS;
use crate::scope::CommandScope;

macro_rules! define_add_commands {
    ($($name:literal: $scope:ident, $module:ident::$handler:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        fn add_commands(writer: &mut TypeScriptWriter) {
            $(
                let args = [$(writer.member::<$type>(stringify!($arg))),*];
                writer.add_command::<$reply>($name, &args);
            )*
        }
    };
}

crate::with_commands!(define_add_commands);

/// The contents of `ui/src/ipc/generated.ts`.
pub fn typescript() -> String {
    let mut writer = TypeScriptWriter {
        config: Config::new().with_large_int("number"),
        declarations: BTreeMap::new(),
        commands: String::new(),
    };
    writer.visit::<ClientFrame>();
    writer.visit::<HostFrame>();
    add_commands(&mut writer);
    writer.finish()
}

struct TypeScriptWriter {
    config: Config,
    /// The declaration of each type, by the type's name.
    declarations: BTreeMap<String, String>,
    /// The members of the interface `Commands`.
    commands: String,
}

impl TypeScriptWriter {
    /// Declares `T`, and returns an object member of that type.
    fn member<T: TS + 'static>(&mut self, name: &str) -> String {
        self.visit::<T>();
        format!("{name}: {}", T::name(&self.config))
    }

    fn add_command<Reply: TS + 'static>(&mut self, name: &str, args: &[String]) {
        let args = match args {
            [] => "Record<string, never>".to_owned(),
            args => format!("{{ {} }}", args.join("; ")),
        };
        let reply = self.member::<Reply>("reply");
        self.commands += &format!("  {name:?}: {{ args: {args}; {reply} }};\n");
    }

    fn finish(self) -> String {
        let mut text = String::from(
            "// `cargo xtask types` writes this file from the protocol crate. Don't edit it.\n\n",
        );
        for (name, value) in [
            ("PROTOCOL_VERSION", VERSION.into()),
            ("COUNTDOWN_SECONDS", COUNTDOWN.as_secs()),
            ("PAGE_CARDS", CARDS_PER_PAGE.into()),
            ("PAGE_ENTRIES", PAGE_ENTRIES.into()),
            ("PAGE_ROWS", PAGE_ROWS as u64),
        ] {
            text += &format!("export const {name} = {value};\n");
        }
        text += &format!("export const MASK = {:?};\n", sightline_mask::MASK);
        let scopes = CommandScope::ALL.map(CommandScope::name);
        text += &format!("export const ALL_SCOPES: CommandScope[] = {scopes:?};\n");
        text += &format!("\nexport interface Commands {{\n{}}}\n", self.commands);
        text.extend(self.declarations.into_values());
        text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl TypeVisitor for TypeScriptWriter {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only derived types have a declaration.
        if T::output_path().is_some() && !self.declarations.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declarations.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}
