//! Imports point down: each part of the crate uses only those below it.

use std::{fs, path::Path};

/// From the bottom up, as docs/architecture.md lists them.
const LAYERS: [&str; 22] = [
    "support", "mode", "answer", "progress", "board", "net", "judge", "strategy", "book", "atlas",
    "library", "options", "search", "play", "draw", "driver", "audit", "puzzle", "solver",
    "analysis", "cluster", "train",
];

fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = if path.extension().is_some_and(|end| end == "rs") {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    };
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(str::split_whitespace)
        .collect()
}

/// The first word of each path that follows `crate::`, alone or in braces.
fn imported(after_crate: &str) -> Vec<&str> {
    let word = |text| {
        str::split(text, |letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    };
    let (mut names, mut depth) = (vec![word(after_crate)], 0);
    for (at, letter) in after_crate.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => names.push(word(&after_crate[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn no_layer_imports_one_above_it() {
    let mut imports = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let Some(level) = LAYERS.iter().position(|&layer| layer == name) else {
            assert_eq!(name, "lib", "a new part needs its place among the layers");
            continue;
        };
        for used in code(&path).split("crate::").skip(1).flat_map(imported) {
            assert!(LAYERS[..=level].contains(&used), "{name} imports {used}");
            imports += 1;
        }
    }
    assert!(imports > 50);
}
