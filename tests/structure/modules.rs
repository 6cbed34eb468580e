//! The module tree of each crate, and enough name resolution to find the file that defines an item.
//!
//! Code under `#[cfg(test)]` is left out. Code for every platform is included. Macros are not expanded.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, Ident, Item, ItemMod, ItemUse, Lit, Meta, UseTree};

use crate::source::{SourceFile, line_of};

/// An index into `Modules::all`.
pub type ModuleId = usize;

/// The modules of all crates. A path is only ever resolved within its own crate.
pub struct Modules<'a> {
    all: Vec<Module<'a>>,
}

pub struct Module<'a> {
    pub file: &'a SourceFile,
    /// The module's items, without its submodules.
    pub items: Vec<Item>,
    /// The names that `use` brings in, including those inside functions.
    pub imports: Vec<Import>,
    pub parent: Option<ModuleId>,
    /// The last segment of the module's path.
    pub name: String,
}

pub struct Import {
    /// The name by which the module knows the item, or `*` for a glob.
    pub name: String,
    pub path: Vec<String>,
    pub line: usize,
    pub is_reexport: bool,
}

/// What a path refers to.
enum Definition {
    Module(ModuleId),
    ItemIn(ModuleId),
    /// Anything that is imported from another crate.
    External,
}

/// The lookups that are under way, which keeps circular imports from recursing for ever.
type Lookups = HashSet<(ModuleId, String)>;

impl<'a> Modules<'a> {
    /// Loads every library and binary whose root is in a `src` folder.
    pub fn load(files: &'a [SourceFile]) -> Self {
        let mut modules = Self { all: Vec::new() };
        for file in files.iter().filter(|file| is_crate_root(&file.path)) {
            let root = modules.add(file, None, String::new());
            modules.fill(root, file.parse().items, folder_of(&file.path), files);
        }
        assert!(!modules.all.is_empty(), "no crate was found");
        modules
    }

    pub fn iter(&self) -> impl Iterator<Item = (ModuleId, &Module<'a>)> {
        self.all.iter().enumerate()
    }

    /// The files that define what `path` names in the module `from`. There can be several, because a
    /// name can mean one item on each platform. A path to a module or to another crate gives none.
    pub fn defining_files(&self, from: ModuleId, path: &[String]) -> Vec<&'a SourceFile> {
        let definitions = self.resolve(from, path, &mut Lookups::new());
        let files = definitions.into_iter().filter_map(|definition| match definition {
            Definition::ItemIn(module) => Some(self.all[module].file),
            Definition::Module(_) | Definition::External => None,
        });
        files.collect()
    }

    fn add(&mut self, file: &'a SourceFile, parent: Option<ModuleId>, name: String) -> ModuleId {
        self.all.push(Module { file, items: Vec::new(), imports: Vec::new(), parent, name });
        self.all.len() - 1
    }

    /// Gives a module its items, and loads its submodules, whose files are in `folder`.
    fn fill(&mut self, id: ModuleId, items: Vec<Item>, folder: &str, files: &'a [SourceFile]) {
        for item in items.into_iter().filter(|item| !is_test_only(item)) {
            if let Item::Mod(declaration) = item {
                self.load_submodule(id, declaration, folder, files);
            } else {
                ImportCollector(&mut self.all[id].imports).visit_item(&item);
                self.all[id].items.push(item);
            }
        }
    }

    fn load_submodule(
        &mut self,
        parent: ModuleId,
        declaration: ItemMod,
        folder: &str,
        files: &'a [SourceFile],
    ) {
        let name = declaration.ident.to_string();
        let subfolder = format!("{folder}/{}", name.trim_start_matches("r#"));
        let parent_file = self.all[parent].file;
        let (file, items) = if let Some((_, items)) = declaration.content {
            (parent_file, items)
        } else {
            let candidates = match path_attribute(&declaration.attrs) {
                Some(path) => vec![format!("{}/{path}", folder_of(&parent_file.path))],
                None => vec![format!("{subfolder}.rs"), format!("{subfolder}/mod.rs")],
            };
            let file = files.iter().find(|file| candidates.contains(&file.path));
            let file = file.unwrap_or_else(|| panic!("none of {candidates:?} exists"));
            (file, file.parse().items)
        };
        let id = self.add(file, Some(parent), name);
        self.fill(id, items, &subfolder, files);
    }

    fn resolve(&self, from: ModuleId, path: &[String], lookups: &mut Lookups) -> Vec<Definition> {
        let Some((first, rest)) = path.split_first() else { return Vec::new() };
        let mut definitions = self.look_up(from, first, lookups);
        for segment in rest {
            // A module and a function can have the same name, and only the module has members.
            if definitions.iter().any(|definition| matches!(definition, Definition::Module(_))) {
                definitions.retain(|definition| matches!(definition, Definition::Module(_)));
            }
            let mut members = Vec::new();
            for definition in definitions {
                let Definition::Module(module) = definition else {
                    members.push(definition);
                    continue;
                };
                let found = self.look_up(module, segment, lookups);
                if found.is_empty() && !lookups.contains(&(module, segment.clone())) {
                    // The code compiles, so a macro in that module defines the name.
                    members.push(Definition::ItemIn(module));
                }
                members.extend(found);
            }
            definitions = members;
        }
        definitions
    }

    fn look_up(&self, id: ModuleId, name: &str, lookups: &mut Lookups) -> Vec<Definition> {
        let module = &self.all[id];
        match name {
            "self" => return vec![Definition::Module(id)],
            "super" => return module.parent.into_iter().map(Definition::Module).collect(),
            "crate" => return vec![Definition::Module(self.root_of(id))],
            _ => {}
        }
        let mut definitions: Vec<_> = self
            .iter()
            .filter(|(_, child)| child.parent == Some(id) && child.name == name)
            .map(|(child, _)| Definition::Module(child))
            .collect();
        if module.items.iter().filter_map(item_name).any(|defined| defined == name) {
            definitions.push(Definition::ItemIn(id));
        }
        let lookup = (id, name.to_owned());
        if lookups.insert(lookup.clone()) {
            for import in module.imports.iter().filter(|import| import.name == name) {
                let imported = self.resolve(id, &import.path, lookups);
                if imported.is_empty() {
                    definitions.push(Definition::External);
                }
                definitions.extend(imported);
            }
            if definitions.is_empty() {
                definitions = self.look_up_in_globs(id, name, lookups);
            }
            lookups.remove(&lookup);
        }
        definitions
    }

    fn look_up_in_globs(&self, id: ModuleId, name: &str, lookups: &mut Lookups) -> Vec<Definition> {
        let mut definitions = Vec::new();
        for glob in self.all[id].imports.iter().filter(|import| import.name == "*") {
            for source in self.resolve(id, &glob.path, lookups) {
                if let Definition::Module(source) = source {
                    definitions.extend(self.look_up(source, name, lookups));
                }
            }
        }
        definitions
    }

    fn root_of(&self, id: ModuleId) -> ModuleId {
        self.all[id].parent.map_or(id, |parent| self.root_of(parent))
    }
}

pub fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

/// True for `#[cfg(test)]` and `#[cfg(all(test, …))]`.
pub fn is_cfg_test(attribute: &Attribute) -> bool {
    fn requires_test(condition: TokenStream) -> bool {
        let tokens: Vec<_> = condition.into_iter().collect();
        tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 1)) {
            (TokenTree::Ident(name), Some(TokenTree::Group(operands))) => {
                name == "all" && requires_test(operands.stream())
            }
            (TokenTree::Ident(name), _) => name == "test",
            _ => false,
        })
    }
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("cfg") && requires_test(list.tokens.clone()))
}

fn is_test_only(item: &Item) -> bool {
    let attributes = match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return false,
    };
    attributes.iter().any(is_cfg_test)
}

fn item_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

fn is_crate_root(path: &str) -> bool {
    let Some((_, in_src)) = path.split_once("/src/") else { return false };
    let parts: Vec<_> = in_src.split('/').collect();
    matches!(parts[..], ["lib.rs" | "main.rs"] | ["bin", _] | ["bin", _, "main.rs"])
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

struct ImportCollector<'a>(&'a mut Vec<Import>);

impl ImportCollector<'_> {
    fn collect(&mut self, tree: &UseTree, mut path: Vec<String>, is_reexport: bool) {
        let (imported, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.collect(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for member in &group.items {
                    self.collect(member, path.clone(), is_reexport);
                }
                return;
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (None, Some("*".to_owned())),
        };
        path.extend(imported.filter(|name| *name != "self").map(Ident::to_string));
        let name = alias.or_else(|| path.last().cloned()).unwrap_or_default();
        self.0.push(Import { name, path, line: line_of(tree), is_reexport });
    }
}

impl<'ast> Visit<'ast> for ImportCollector<'_> {
    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        self.collect(&item.tree, Vec::new(), !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_impl_item_fn(&mut self, method: &'ast syn::ImplItemFn) {
        if !method.attrs.iter().any(is_cfg_test) {
            visit::visit_impl_item_fn(self, method);
        }
    }
}
