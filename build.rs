fn main() {
    // `include_dir!` notices changed shaders, but not added or deleted ones.
    println!("cargo::rerun-if-changed=shaders");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // The compilers of shaders recurse as deeply as on a desktop, and 1 MiB is the default.
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
    }
}
