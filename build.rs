//! Rebuilds when an embedded example changes, which `include_dir!` cannot ask for itself.

fn main() {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=schemas");
    println!("cargo::rerun-if-changed=strategies");
}
