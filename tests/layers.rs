//! Each layer of the library imports only the layers below it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS_FROM_BOTTOM: [&str; 10] = [
    "sys", "grid", "rule", "pattern", "format", "library", "engine", "universe", "render",
    "analysis",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn layers_import_only_downward() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (height, layer) in LAYERS_FROM_BOTTOM.into_iter().enumerate() {
        for file in sources(&root.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            for line in text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
            {
                for path in line.split("crate::").skip(1) {
                    let allowed = LAYERS_FROM_BOTTOM[..=height]
                        .iter()
                        .any(|below| path.starts_with(below));
                    assert!(
                        allowed,
                        "{}: name a layer at or below {layer}: {line}",
                        file.display()
                    );
                }
            }
        }
    }
}
