//! Holds the source to the order of layers that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};

use super::sources;

/// A folder may import only those after it.
const LAYERS: &str =
    "cli app doctor homework lesson debugger engine state render glsl scene gpu trace settings platform";

/// Every path that a `use` tree names, such as `a::b` and `a::c::d` for `a::{b, c::d}`.
fn paths_in(tree: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut path, mut braces) = (Vec::new(), Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        path.extend(piece[..piece.len() - 1].split("::").filter_map(|name| name.split_whitespace().next()));
        if piece.ends_with('{') {
            braces.push(path.len());
            continue;
        }
        paths.push(path.clone());
        if piece.ends_with('}') {
            braces.pop();
        }
        path.truncate(braces.last().copied().unwrap_or(0));
    }
    paths
}

/// Which module imports which of its siblings, counting all that lies inside each. Tests may import anything.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let sources = sources();
    let modules: BTreeSet<_> = sources.iter().map(|(path, _)| path.trim_end_matches("/mod")).collect();
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, text) in sources.iter().filter(|(file, _)| !file.contains("tests") && !file.contains("testing")) {
        let module: Vec<_> = file.trim_end_matches("/mod").split('/').collect();
        let statements =
            text.split_inclusive(';').filter_map(|it| it.rsplit_once("\nuse ").or(it.rsplit_once("\npub(crate) use ")));
        for path in statements.flat_map(|(_, tree)| paths_in(tree)) {
            let ups = path.iter().take_while(|name| **name == "super").count();
            let target = match path.first() {
                Some(&"crate") => path[1..].to_vec(),
                _ if ups > 0 => [&module[..module.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            let Some(depth) = module.iter().zip(&target).position(|(from, to)| from != to) else { continue };
            let [from, to] = [&module, &target].map(|path| path[..=depth].join("/"));
            if modules.contains(to.as_str()) {
                imports.entry(from).or_default().insert(to);
            }
        }
    }
    imports
}

#[test]
fn folders_import_only_the_layers_below_them() {
    let (imports, layers): (_, Vec<_>) = (imports(), LAYERS.split(' ').collect());
    assert!(imports["engine"].contains("render"));
    for (index, layer) in layers.iter().enumerate() {
        let mut above = imports.get(*layer).into_iter().flatten().filter(|to| layers[..index].contains(&to.as_str()));
        assert_eq!(above.next(), None, "imported by {layer}");
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut left = imports();
    // A module is on no circle if it imports none that is left, or if none that is left imports it.
    while let Some(free) = left.iter().find_map(|(module, targets)| {
        let is_imported = left.values().any(|targets| targets.contains(module));
        (!is_imported || !targets.iter().any(|target| left.contains_key(target))).then(|| module.clone())
    }) {
        left.remove(&free);
    }
    assert!(left.is_empty(), "{left:#?}");
}
