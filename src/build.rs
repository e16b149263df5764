//! Gives the Windows program its manifest.

const MANIFEST: &str = "src/bin/sparselife/windows.manifest";

fn main() -> Result<(), std::io::Error> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    let is_set = |name| std::env::var_os(name).is_some();
    if is_set("CARGO_CFG_WINDOWS") && is_set("CARGO_FEATURE_CLI") {
        embed_manifest::embed_manifest_file(MANIFEST)?;
    }
    Ok(())
}
