//! Holds the layout in `docs/architecture.md`: a layer uses only those before it, sibling modules
//! never use each other in a circle, and only views know of the browser. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, mem};

use petgraph::Graph;
use petgraph::algo::tarjan_scc;
use proc_macro2::{Spacing, TokenStream, TokenTree};

const LAYERS: [&str; 14] = [
    "exact", "chance", "pattern", "engine", "games", "link", "lang", "present", "explain",
    "session", "jobs", "ui", "pages", "report",
];
const BROWSER_CRATES: [&str; 4] = ["leptos", "web_sys", "js_sys", "wasm_bindgen"];
const TEST_MODULES: [&str; 2] = ["tests", "testing"];

type Segments = Vec<String>;

/// The paths in a module's text, as they are written.
struct Module {
    mentioned: Vec<Segments>,
    imported: Vec<Segments>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let tokens: Vec<TokenTree> = text.parse::<TokenStream>().unwrap().into_iter().collect();
        let imports = tokens
            .split_inclusive(|token| matches!(token, TokenTree::Punct(end) if end.as_char() == ';'))
            .flat_map(|statement| {
                statement
                    .iter()
                    .skip_while(|token| !matches!(token, TokenTree::Ident(word) if word == "use"))
            });
        Self { imported: paths_in(imports.cloned(), &[]), mentioned: paths_in(tokens, &[]) }
    }
}

/// The modules of the library, by path.
#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

impl Modules {
    fn of_library() -> Self {
        let mut modules = Self::default();
        for layer in LAYERS {
            modules.read(&Path::new("src").join(layer), &[layer.to_owned()]);
        }
        modules
    }

    /// Reads the module that is kept at `place`, as a file, a folder or both.
    fn read(&mut self, place: &Path, module: &[String]) {
        let text = fs::read_to_string(place.with_extension("rs"))
            .or_else(|_| fs::read_to_string(place.join("mod.rs")))
            .unwrap_or_else(|error| panic!("{}: {error}", place.display()));
        self.0.insert(module.to_vec(), Module::parse(&text));

        for entry in fs::read_dir(place).into_iter().flatten() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let is_module = path.join("mod.rs").exists() || path.extension() == Some("rs".as_ref());
            if is_module && name != "mod" && !TEST_MODULES.contains(&name) {
                self.read(&path.with_extension(""), &[module, &[name.to_owned()]].concat());
            }
        }
    }

    /// The module that defines what `path` means in `module`, through any re-exports.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let child = [module, &path[..1]].concat();
        let inner = match first.as_str() {
            "crate" => &[],
            "self" => module,
            "super" => module.split_last()?.1,
            _ if self.0.contains_key(&child) => &child,
            _ => return None,
        };
        let imported = || {
            let mut imports =
                self.0.get(inner)?.imported.iter().filter(|import| import.last() == rest.first());
            imports.find_map(|import| self.resolve(inner, import))
        };
        self.resolve(inner, rest).or_else(imported).or_else(|| Some(inner.to_vec()))
    }

    /// Each module, with each module that it uses.
    fn uses(&self) -> BTreeSet<(&Segments, Segments)> {
        let mut uses = BTreeSet::new();
        for (user, module) in &self.0 {
            uses.extend(
                module.mentioned.iter().filter_map(|path| Some((user, self.resolve(user, path)?))),
            );
        }
        uses
    }
}

/// Every path of two or more segments, with the braces of a `use` multiplied out.
fn paths_in(tokens: impl IntoIterator<Item = TokenTree>, prefix: &[String]) -> Vec<Segments> {
    let mut paths = Vec::new();
    let mut path: Segments = prefix.to_vec();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) if TEST_MODULES.iter().any(|test| name == test) => {
                tokens.next();
            }
            TokenTree::Ident(name) => {
                path.push(name.to_string());
                let is_separator = |next: &TokenTree| matches!(next, TokenTree::Punct(colon) if colon.as_char() == ':' && colon.spacing() == Spacing::Joint);
                if tokens.next_if(is_separator).is_some() {
                    tokens.next();
                } else {
                    paths.push(mem::replace(&mut path, prefix.to_vec()));
                }
            }
            TokenTree::Group(group) => {
                paths.extend(paths_in(group.stream(), &mem::replace(&mut path, prefix.to_vec())));
            }
            _ => paths.push(mem::replace(&mut path, prefix.to_vec())),
        }
    }
    paths.retain(|path| path.len() > prefix.len().max(1));
    paths
}

fn name(module: &[String]) -> String {
    module.join("::")
}

#[test]
fn a_layer_uses_only_those_before_it() {
    let library = Modules::of_library();
    let level = |module: &[String]| {
        LAYERS.iter().position(|layer| module.first().is_some_and(|first| first == layer))
    };
    let upward: Vec<String> = (library.uses().iter())
        .filter(|(user, used)| level(used) > level(user))
        .map(|(user, used)| format!("{} uses {}", name(user), name(used)))
        .collect();
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn siblings_do_not_use_each_other_in_a_circle() {
    let library = Modules::of_library();
    let paths: Vec<&Segments> = library.0.keys().collect();
    let index =
        |module: &[String]| paths.binary_search_by(|known| known[..].cmp(module)).unwrap() as u32;

    // A use counts between the two ancestors that are siblings.
    let edges = library.uses().into_iter().filter_map(|(user, used)| {
        let fork = user.iter().zip(&used).position(|(left, right)| left != right)?;
        Some((index(&user[..=fork]), index(&used[..=fork])))
    });
    let graph: Graph<(), ()> = Graph::from_edges(edges);
    assert!(graph.edge_count() > paths.len(), "too few uses were found");

    let circles: Vec<Vec<String>> = (tarjan_scc(&graph).iter())
        .filter(|component| component.len() > 1)
        .map(|component| component.iter().map(|node| name(paths[node.index()])).collect())
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_views_know_of_the_browser() {
    let is_view = |module: &[String]| module[0] == "ui" || module.iter().any(|part| part == "view");
    let knowing: Vec<String> = (Modules::of_library().0.iter())
        .filter(|(module, _)| !is_view(module))
        .filter(|(_, module)| {
            module.mentioned.iter().any(|path| BROWSER_CRATES.contains(&path[0].as_str()))
        })
        .map(|(module, _)| name(module))
        .collect();
    assert!(knowing.is_empty(), "{knowing:#?}");
}

#[test]
fn a_use_is_traced_through_braces_and_re_exports() {
    let segments = |path: &str| path.split("::").map(str::to_owned).collect::<Segments>();
    let module = |path, text: &str| (segments(path), Module::parse(text));
    let library = Modules(BTreeMap::from([
        module("top", "pub use left::{deep::Thing, Other}; struct Own;"),
        module("top::left", ""),
        module("top::left::deep", "mod tests { use crate::top::right; }"),
        module("top::right", "fn f(x: super::Thing, y: crate::top::Own) {}"),
    ]));
    let uses: Vec<String> = library
        .uses()
        .iter()
        .map(|(user, used)| format!("{} > {}", name(user), name(used)))
        .collect();
    assert_eq!(
        uses,
        [
            "top > top::left",
            "top > top::left::deep",
            "top::right > top",
            "top::right > top::left::deep"
        ]
    );
}
