//! Tells `include_dir!` where the shipped examples are, and rebuilds when one changes.

use std::path::Path;

fn main() {
    // A package holds copies where this folder has links. A checkout on Windows has neither.
    let root = if Path::new("configs").is_dir() { "." } else { "../.." };
    println!("cargo::rustc-env=SHIPPED={root}");
    println!("cargo::rerun-if-changed={root}/configs");
    println!("cargo::rerun-if-changed={root}/strategies");
}
