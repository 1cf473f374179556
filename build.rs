//! A release of the page is cut into chunks (see `src/ui/deferred.rs`), and the tool that cuts it
//! needs the linker's record of what refers to what.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable: &str, value: &str| env::var(variable).is_ok_and(|found| found == value);
    if is("PROFILE", "release") && is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        println!("cargo::rustc-link-arg-bin=app=--emit-relocs");
    }
}
