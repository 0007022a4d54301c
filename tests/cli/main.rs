//! The built program, run as a script would run it, in an empty folder.

mod doctor;
mod errors;
mod figures;
mod grade;
mod lessons;
mod output;
mod watch;

use std::process::{Command, Output};

use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bouncelab"));
        // Without this variable, Mesa must still print nothing of its own.
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("XDG_RUNTIME_DIR");
        command
    }

    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(line)).unwrap()
    }

    fn picture(&self, name: &str) -> image::Rgb32FImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb32f()
    }
}
