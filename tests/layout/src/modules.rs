//! Parses a crate into modules, each with the names that it offers and the paths that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemMod, UseTree, Visibility};

/// The segments of a path such as `crate::hub::Hub`.
pub type Segments = Vec<String>;

/// A crate's modules, each under its path from the crate's root.
pub type Modules = BTreeMap<Segments, Module>;

/// Gives the text of a file, or `None` if there is no such file.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// What one module's source says about names.
#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    /// The names of the items that it defines.
    pub items: BTreeSet<String>,
    /// The names that its `use` lines bring in, and the path that each stands for.
    pub aliases: BTreeMap<String, Segments>,
    /// The paths that it imports with `::*`.
    pub globs: Vec<Segments>,
    /// Every path in its code and in its private `use` lines.
    pub paths: BTreeSet<Segments>,
}

/// Parses the crate whose first file is `root`, such as `lib.rs`.
pub fn parse(root: &Path, read: ReadFile) -> Modules {
    let mut parser = Parser { read, modules: Modules::new(), current: Segments::new() };
    parser.parse_file(root);
    parser.modules
}

struct Parser<'a> {
    read: ReadFile<'a>,
    modules: Modules,
    /// The path of the module that is being parsed.
    current: Segments,
}

impl Parser<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn parse_file(&mut self, file: &Path) {
        let name = file.display();
        let text = (self.read)(file).unwrap_or_else(|| panic!("cannot read {name}"));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{name}: {error}"));

        self.module().file = file.into();
        self.visit_file(&syntax);
    }

    /// The file of the current module: `a/b.rs` if there is one, and otherwise `a/b/mod.rs`.
    fn find_file(&self) -> PathBuf {
        let folder = PathBuf::from_iter(&self.current);
        let single = folder.with_extension("rs");
        if (self.read)(&single).is_some() { single } else { folder.join("mod.rs") }
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree, visibility: &Visibility) {
        let (last, alias) = match tree {
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
            UseTree::Glob(_) => return self.module().globs.push(path),
            UseTree::Path(branch) => {
                path.push(branch.ident.to_string());
                return self.add_use(path, &branch.tree, visibility);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree, visibility);
                }
                return;
            }
        };
        if last != "self" {
            path.push(last.to_string());
        }

        if matches!(visibility, Visibility::Inherited) {
            self.module().paths.insert(path.clone());
        }
        if let Some(name) = alias.or_else(|| path.last().cloned()) {
            self.module().aliases.insert(name, path);
        }
    }
}

impl Visit<'_> for Parser<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = attributes_and_name(item);
        if is_test_code(attributes) {
            return;
        }
        if let Some(name) = name {
            self.module().items.insert(name.to_string());
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_code(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        // A module with `#[path]` is a file of another crate, such as an example that a test runs.
        let has_path = item.attrs.iter().any(|attribute| attribute.path().is_ident("path"));
        if has_path {
            return;
        }

        let parent_file = self.module().file.clone();
        self.current.push(item.ident.to_string());
        if item.content.is_some() {
            self.module().file = parent_file;
            visit::visit_item_mod(self, item);
        } else {
            self.parse_file(&self.find_file());
        }
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Segments::new(), &item.tree, &item.vis);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.module().paths.insert(segments.collect());
        visit::visit_path(self, path);
    }

    /// The arguments of a macro or an attribute have no syntax, so any `a::b` there is a path.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let mut path = Segments::new();
        let mut punctuation = String::new();
        for token in tokens.clone() {
            match token {
                TokenTree::Punct(mark) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) if punctuation != "." => {
                    if punctuation != "::" {
                        path.clear();
                    }
                    path.push(name.to_string());
                    self.module().paths.insert(path.clone());
                }
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                _ => {}
            }
            punctuation.clear();
        }
    }
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Mod(item) => (&item.attrs, None),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

fn is_test_code(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}
