//! Bounce Lab teaches and debugs screen-space global illumination.
//!
//! The program's interface is its command line; `docs/architecture.md` maps the modules.

// What only the command line uses is dead code in a browser. The desktop's lints cover it.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

#[macro_use]
mod language;

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod debugger;
mod doctor;
mod engine;
mod glsl;
mod gpu;
mod homework;
mod lesson;
mod platform;
mod render;
mod scene;
mod settings;
mod state;
#[cfg(test)]
mod testing;
mod trace;

/// Runs the program on this process's arguments.
#[cfg(not(target_arch = "wasm32"))]
pub fn run() -> std::process::ExitCode {
    cli::run(app::open_window)
}

/// Readies the program for its page's scripts to call.
#[cfg(target_arch = "wasm32")]
pub fn run() -> std::process::ExitCode {
    app::install_panic_hook();
    std::process::ExitCode::SUCCESS
}
