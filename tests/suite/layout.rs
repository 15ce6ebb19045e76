//! The code keeps its layout: top-level modules import only up the list in `src/lib.rs`, and no
//! folder has an import cycle among its entries. Re-exports are followed to where a name is defined,
//! and tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The segments of a path, as in `["crate", "floor", "Floor"]`.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that it mentions, but for those that it only re-exports.
    imports: Vec<Segments>,
    /// The path behind each name that a `use` brings in.
    names: BTreeMap<String, Segments>,
}

impl Module {
    fn parse(source: &str) -> Self {
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: Vec<_> = code.lines().map(|line| line.split("//").next().unwrap()).collect();
        let code = code.join(" ").replace("pub(crate)", "pub").replace("pub(super)", "pub");
        let tokens = tokens(&code);
        let (mut module, mut rest) = (Self::default(), &tokens[..]);
        while !rest.is_empty() {
            let (is_use, is_import, start) = match rest {
                ["pub", "use", ..] => (true, false, 2),
                ["use", ..] => (true, true, 1),
                ["pub", "(", "in", ..] => (false, false, 3),
                [word, ":", ":", ..] if word.starts_with(char::is_alphabetic) => (false, true, 0),
                _ => {
                    rest = &rest[1..];
                    continue;
                }
            };
            rest = &rest[start..];
            for (name, path) in take_paths(&mut rest, Vec::new()) {
                module.names.extend(is_use.then(|| (name, path.clone())));
                module.imports.extend(is_import.then_some(path));
            }
        }
        module
    }
}

/// Words, and every other character by itself.
fn tokens(code: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let tokens = code.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    tokens.map(|token| str::from_utf8(token).unwrap()).filter(|token| *token != " ").collect()
}

/// Takes `a::{b, c::d as e}` off the front, and gives each path in it with the name that it binds.
fn take_paths(rest: &mut &[&str], mut path: Segments) -> Vec<(String, Segments)> {
    let first = *rest.split_off_first().unwrap();
    if first == "{" {
        let mut paths = Vec::new();
        while let [next, ..] = **rest {
            if next != "," && next != "}" {
                paths.extend(take_paths(rest, path.clone()));
            } else if rest.split_off_first() == Some(&"}") {
                break;
            }
        }
        return paths;
    }
    path.extend((first != "self" || path.is_empty()).then(|| first.to_owned()));
    let (name, taken) = match **rest {
        [":", ":", ..] => {
            *rest = &rest[2..];
            return take_paths(rest, path);
        }
        ["as", alias, ..] => (alias.to_owned(), 2),
        _ => (path[path.len() - 1].clone(), 0),
    };
    *rest = &rest[taken..];
    vec![(name, path)]
}

/// A crate's modules, by their path from its root.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

/// For each folder, which of its entries imports which. A folder's own file is the entry `mod`.
type Imports = BTreeMap<Segments, BTreeSet<(String, String)>>;

impl Crate {
    fn read(&mut self, folder: &Path, at: &[String]) {
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let module = match file.file_stem().unwrap().to_str().unwrap() {
                "bin" | "tests" => continue,
                "lib" | "main" | "mod" => at.to_vec(),
                name => [at, &[name.to_owned()]].concat(),
            };
            if file.is_dir() {
                self.read(&file, &module);
            } else if file.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(module, Module::parse(&fs::read_to_string(file).unwrap()));
            }
        }
    }

    /// The module that defines what `path` means in module `from`. None if another crate does.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(segment)].concat();
            match (segment.as_str(), self.0[&at].names.get(segment)) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => at = child,
                (_, Some(source)) if source[0] != *segment => {
                    return self.resolve(&at, &[source, &path[index + 1..]].concat());
                }
                (_, source) => return (index > 0 && source.is_none()).then_some(at),
            }
        }
        Some(at)
    }
}

fn imports(root: &str) -> Imports {
    let (mut code, mut imports) = (Crate::default(), Imports::new());
    code.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), &[]);
    for (from, module) in &code.0 {
        let targets = module.imports.iter().filter_map(|path| code.resolve(from, path));
        for to in targets.filter(|to| to != from) {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let entry = |module: &[String]| module.get(depth).cloned().unwrap_or("mod".into());
            imports.entry(to[..depth].to_vec()).or_default().insert((entry(from), entry(&to)));
        }
    }
    imports
}

#[test]
fn top_level_modules_import_only_up_the_list() {
    let lines = include_str!("../../src/lib.rs").lines();
    let order: Vec<_> =
        lines.filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    // The root comes before them all, so that any module may use what it defines.
    let rank = |name: &str| order.iter().position(|&other| other == name);
    for (from, to) in &imports("src")[&Segments::new()] {
        assert!(rank(to) < rank(from), "`{from}` imports `{to}`, which is below it in src/lib.rs");
    }
}

#[test]
fn no_folder_has_an_import_cycle() {
    let mut cycles = Vec::new();
    for root in ["src", "src/bin/furor"] {
        for (folder, mut edges) in imports(root) {
            // An import that nothing leads to, or that leads nowhere, is in no cycle.
            for _ in 0..edges.len() {
                let (importers, imported): (BTreeSet<_>, BTreeSet<_>) =
                    edges.iter().cloned().unzip();
                edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
            }
            if !edges.is_empty() {
                cycles.push(format!("{root}/{}: {edges:?}", folder.join("/")));
            }
        }
    }
    assert!(cycles.is_empty(), "these imports form cycles:\n{}", cycles.join("\n"));
}
