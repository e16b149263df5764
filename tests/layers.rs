//! The structure of the source: layers import only downward, files in one folder do not import
//! each other in a circle, and some folders may not name some things. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From top to bottom, as paths under `src`. A file belongs to the longest row that holds it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "viewer",
    "viewer/window",
    "viewer/platform",
    "viewer/ui",
    "viewer/app",
    "viewer/bindings",
    "viewer/message",
    "viewer/model",
    "viewer/timeline",
    "viewer/words",
    "commands",
    "words",
    "link",
    "csv",
    "number",
    "construct",
    "search",
    "analysis",
    "analysis/index",
    "analysis/names",
    "analysis/scene",
    "analysis/statistics",
    "analysis/analyser",
    "analysis/identify",
    "analysis/emitter",
    "analysis/settler",
    "analysis/run",
    "analysis/verdict",
    "analysis/separate",
    "analysis/object",
    "analysis/effort",
    "analysis/error",
    "render",
    "universe",
    "engine",
    "library",
    "format",
    "pattern",
    "rule",
    "grid",
    "sys",
];

/// A folder of the library, the words that it may not use, and the folders within it that may.
/// A word is a name or a run of path segments. The folder `""` is the whole library.
const FORBIDDEN: &[(&str, &[&str], &[&str])] = &[
    ("", &["println", "eprintln", "process::exit"], &[]),
    (
        "",
        &["unsafe"],
        &[
            "sys",
            "engine/kernel",
            "viewer/window",
            "viewer/platform/native",
        ],
    ),
    (
        "",
        &["time::Instant", "sysinfo"],
        &["sys", "viewer/platform"],
    ),
    ("", &["fxhash"], &["grid/hash"]),
    ("", &["macroquad"], &["viewer/window"]),
    ("", &["egui"], &["viewer/window", "viewer/ui"]),
    ("viewer", &["Collider", "Collision", "Traffic"], &[]),
    ("viewer", OUTSIDE_WORLD, &["viewer/platform"]),
];

/// Threads, clocks, the clipboard, and the ways to a file that the library and `std` have.
#[rustfmt::skip]
const OUTSIDE_WORLD: &[&str] = &[
    "thread", "mpsc", "Mutex", "SystemTime", "sys::clock", "arboard",
    "std::fs", "std::io", "canonicalize", "exists", "is_file", "is_dir", "read_dir", "metadata",
    "Library::open", "Library::open_with", "Library::edit", "save_atomically",
];

/// A module or an item, as its names from the root of the crate.
type Name = Vec<String>;

/// What one file says.
#[derive(Default)]
struct Module {
    /// Every path and lone word, with `a::{b, c}` spelt out.
    paths: Vec<Name>,
    /// The paths of its `pub use` items. Passing a name on is not a use of it.
    exports: Vec<Name>,
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, Name>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let mut module = Self::default();
        module.scan(text.parse().unwrap());
        module
    }

    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let (mut rest, mut is_public) = (&tokens[..], false);
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Punct(_), [TokenTree::Group(attribute), item @ ..])
                    if attribute.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    after_item(item)
                }
                (TokenTree::Ident(word), _) if word == "pub" => {
                    is_public = true;
                    rest = match after {
                        [TokenTree::Group(_), item @ ..] => item,
                        item => item,
                    };
                    continue;
                }
                (TokenTree::Ident(word), [_, body @ ..]) if word == "mod" => body,
                (TokenTree::Ident(word), _) if word == "use" => self.add_use(after, is_public),
                (TokenTree::Ident(_), _) => read_paths(rest, Name::new(), &mut self.paths),
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream());
                    after
                }
                _ => after,
            };
            is_public = false;
        }
    }

    fn add_use<'a>(&mut self, tokens: &'a [TokenTree], is_public: bool) -> &'a [TokenTree] {
        let mut paths = Vec::new();
        let rest = read_paths(tokens, Name::new(), &mut paths);
        for path in paths.iter().filter(|path| !path.is_empty()) {
            self.imports
                .insert(path[path.len() - 1].clone(), path.clone());
        }
        if is_public {
            self.exports.extend(paths);
        } else {
            self.paths.extend(paths);
        }
        rest
    }

    fn says(&self, word: &str) -> bool {
        let word: Vec<&str> = word.split("::").collect();
        let mut paths = self.paths.iter().chain(&self.exports);
        paths.any(|path| path.windows(word.len()).any(|part| part == word))
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// What follows the item that the tokens begin with.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let ends_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is_mark(token, ';'),
    };
    match tokens.iter().position(ends_item) {
        Some(end) => &tokens[end + 1..],
        None => &[],
    }
}

/// Adds the path or the tree of paths that the tokens begin with, and returns what follows it.
fn read_paths<'a>(tokens: &'a [TokenTree], mut path: Name, out: &mut Vec<Name>) -> &'a [TokenTree] {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            if name != "self" || path.is_empty() {
                path.push(name.to_string());
            }
            if let [a, b, rest @ ..] = rest
                && is_mark(a, ':')
                && is_mark(b, ':')
            {
                return read_paths(rest, path, out);
            }
            out.push(path);
            rest
        }
        [TokenTree::Group(list), rest @ ..] => {
            let list: Vec<TokenTree> = list.stream().into_iter().collect();
            for part in list.split(|token| is_mark(token, ',')) {
                if !part.is_empty() {
                    read_paths(part, path.clone(), out);
                }
            }
            rest
        }
        rest => {
            out.push(path);
            rest
        }
    }
}

/// The files of one crate, by module.
#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(root: &str) -> Self {
        let mut files = Self::default();
        files.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), &[]);
        files
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = match stem {
                "build" if module.is_empty() => continue,
                "bin" | "python" | "tests" => continue,
                "lib" | "main" | "mod" => module.to_vec(),
                _ => [module, &[stem.into()]].concat(),
            };
            if path.is_dir() {
                self.add_folder(&path, &name);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                self.0.insert(name, Module::parse(&text));
            }
        }
    }

    /// The file that defines what `path` means in the file `from`. A name from another crate, or
    /// a local one, gives `from` itself.
    fn resolve(&self, from: &Name, path: &[String]) -> Name {
        let mut file = from.clone();
        for (place, segment) in path.iter().enumerate() {
            let rest = &path[place + 1..];
            let child = [&file[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => file.clear(),
                "super" => file.truncate(file.len().saturating_sub(1)),
                "self" => {}
                // A lone word that matches a module's name is a variable.
                _ if self.0.contains_key(&child) && path.len() > 1 => file = child,
                _ => {
                    return match self.0[&file].imports.get(segment) {
                        Some(import) if import[0] != *segment => {
                            self.resolve(&file, &[import, rest].concat())
                        }
                        _ => file,
                    };
                }
            }
        }
        file
    }

    /// Each file with each other file that it uses.
    fn uses(&self) -> BTreeSet<(Name, Name)> {
        let mut uses = BTreeSet::new();
        for (file, module) in &self.0 {
            for path in &module.paths {
                uses.insert((file.clone(), self.resolve(file, path)));
            }
        }
        uses.retain(|(file, used)| file != used);
        uses
    }

    fn upward_imports(&self, layers: &[&str]) -> Vec<String> {
        let depth = |file: &Name| {
            let rows = (0..layers.len()).filter(|&row| is_within(file, layers[row]));
            let row = rows.max_by_key(|&row| layers[row].len());
            row.unwrap_or_else(|| panic!("{:?} is in no layer", file.join("/")))
        };
        let mut found = Vec::new();
        for (file, used) in self.uses() {
            if !file.is_empty() && depth(&used) < depth(&file) {
                found.push(format!("{} uses {}", file.join("/"), used.join("/")));
            }
        }
        found
    }

    /// The uses that lie on a circle. Within a folder, a subfolder counts as one file.
    fn circular_imports(&self) -> Vec<String> {
        let mut graph: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (file, used) in self.uses() {
            let shared = file.iter().zip(&used).take_while(|(a, b)| a == b).count();
            let [from, to] = [file, used].map(|name| match name.get(..=shared) {
                Some(member) => member.join("/"),
                None => format!("{}/mod", name.join("/")),
            });
            graph.entry(from).or_default().insert(to);
        }
        let mut found = Vec::new();
        for (from, targets) in &graph {
            for to in targets.iter().filter(|to| leads_to(&graph, to, from)) {
                found.push(format!("{from} uses {to}"));
            }
        }
        found
    }

    fn forbidden_words(&self, table: &[(&str, &[&str], &[&str])]) -> Vec<String> {
        let mut found = Vec::new();
        for (file, module) in &self.0 {
            for (folder, words, exceptions) in table {
                let is_excepted = exceptions.iter().any(|folder| is_within(file, folder));
                if is_within(file, folder) && !is_excepted {
                    let said = words.iter().filter(|word| module.says(word));
                    found.extend(said.map(|word| format!("{} says {word}", file.join("/"))));
                }
            }
        }
        found
    }
}

fn is_within(file: &Name, folder: &str) -> bool {
    let folder: Name = folder.split_terminator('/').map(String::from).collect();
    file.starts_with(&folder)
}

fn leads_to(graph: &BTreeMap<String, BTreeSet<String>>, start: &str, goal: &str) -> bool {
    let (mut pending, mut seen) = (vec![start], BTreeSet::new());
    while let Some(file) = pending.pop() {
        if seen.insert(file) {
            pending.extend(graph.get(file).into_iter().flatten().map(String::as_str));
        }
    }
    seen.contains(goal)
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn layers_import_only_downward() {
    assert_none(&Crate::read("src").upward_imports(LAYERS));
}

#[test]
fn the_library_has_no_circle_of_imports() {
    assert_none(&Crate::read("src").circular_imports());
}

#[test]
fn the_command_line_has_no_circle_of_imports() {
    assert_none(&Crate::read("src/bin/sparselife").circular_imports());
}

#[test]
fn the_python_module_has_no_circle_of_imports() {
    assert_none(&Crate::read("src/python/native").circular_imports());
}

#[test]
fn folders_avoid_their_forbidden_words() {
    assert_none(&Crate::read("src").forbidden_words(FORBIDDEN));
}

#[test]
fn the_checks_see_through_lists_and_exports_and_skip_tests() {
    let files = [
        ("", "pub use top::Item;"),
        ("top", "mod a; mod b; mod c; pub use a::Item;"),
        ("top/a", "use super::{b::{self, B}}; pub struct Item;"),
        ("top/b", "fn f() { super::c::g(\"std::fs\") } // std::fs"),
        ("top/c", "use super::Item; use std::{fs, io};"),
        ("low", "use crate::Item;"),
        ("base", "#[cfg(test)] mod tests { use crate::low::Low; }"),
    ];
    let files = Crate(BTreeMap::from(files.map(|(name, text)| {
        let name = name.split_terminator('/').map(String::from).collect();
        (name, Module::parse(text))
    })));
    assert_eq!(
        files.upward_imports(&["top", "low", "base"]),
        ["low uses top/a"]
    );
    assert_eq!(
        files.circular_imports(),
        ["top/a uses top/b", "top/b uses top/c", "top/c uses top/a"]
    );
    let forbid = |exceptions| files.forbidden_words(&[("top", &["std::fs"], exceptions)]);
    assert_eq!(forbid(&[]), ["top/c says std::fs"]);
    assert!(forbid(&["top/c"]).is_empty());
}
