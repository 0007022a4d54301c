//! Kills the real program at random moments while a shader is being edited, and starts it again as a user would.
//!
//! Each window has an X server of its own, and `xdotool` types into it. `BOUNCELAB_KILLS` sets the number of rounds.

#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;

const SHADER: &str = "void main() {\n  gl_FragColor = vec4(0.5);\n}\n// ";
/// The editor fills most of the window and shares no tab bar, so that a click in the middle lands in the text.
const LAST_STATE: &str = "scene = 'corner'
[window.layout]
row = [
    [300.0, { tabs = { front = 0, tabs = [{ panel = { name = 'shader', is_open = true } }, { panel = { name = 'picture', is_open = true } }] } }],
    [1140.0, { tabs = { front = 0, tabs = [{ panel = { name = 'source', is_open = true } }] } }],
]";

/// It is killed when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The deadline only keeps a failure from hanging.
fn until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed().as_secs() < 90, "never: {what}");
        sleep(Duration::from_millis(20));
    }
}

struct Screen {
    _server: Process,
    display: String,
}

impl Screen {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1440x960x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("this test needs Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}") }
    }

    fn xdotool(&self, line: &str) -> bool {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output();
        output.expect("this test needs xdotool").status.success()
    }

    /// Puts the cursor at the end of the text first.
    fn type_word(&self, word: &str) {
        until("a window opens", || self.xdotool("search --onlyvisible --name Bounce windowfocus"));
        self.xdotool("mousemove 700 500 click 1 sleep 0.5 key ctrl+End");
        self.xdotool(&format!("type --delay 15 {word}"));
    }
}

struct User {
    folder: tempfile::TempDir,
    /// Every word that has been seen in the file or in a draft.
    kept: BTreeSet<String>,
    words_typed: usize,
}

impl User {
    fn new() -> Self {
        let user = Self { folder: tempfile::tempdir().unwrap(), kept: BTreeSet::new(), words_typed: 0 };
        fs::create_dir_all(user.home()).unwrap();
        fs::create_dir_all(user.shader().parent().unwrap()).unwrap();
        fs::write(user.shader(), SHADER).unwrap();
        fs::write(user.home().join("last-state.toml"), LAST_STATE).unwrap();
        user
    }

    fn home(&self) -> PathBuf {
        self.folder.path().join("data/bouncelab")
    }

    fn shader(&self) -> PathBuf {
        self.folder.path().join("work/ssrFragment.glsl")
    }

    /// The first start names the shader, and later ones do not, and are from another folder.
    fn start(&self, screen: &Screen, names_the_shader: bool) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bouncelab"));
        command.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.folder.path().join("data")).current_dir(self.folder.path());
        if names_the_shader {
            command.args(["ssrFragment.glsl", "--size", "16x9", "--set", "picture.frames=1"]);
            command.current_dir(self.shader().parent().unwrap());
        }
        Process(command.spawn().unwrap())
    }

    /// The shader's file and every draft. A draft that is replaced meanwhile is left out.
    fn texts(&self) -> Vec<String> {
        let is_draft = |file: &PathBuf| file.file_name().unwrap().to_string_lossy().starts_with("draft-");
        let drafts = self.home().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(is_draft);
        drafts.chain([self.shader()]).flat_map(fs::read_to_string).collect()
    }

    fn words_on_disk(&self) -> BTreeSet<String> {
        self.texts().iter().flat_map(|text| words_in(text)).collect()
    }

    /// It has none of the keys that are commands outside the editor.
    fn next_word(&mut self) -> String {
        self.words_typed += 1;
        let letters = format!("{:04o}", self.words_typed).into_bytes().into_iter();
        letters.map(|digit| char::from(b"06789jkz"[usize::from(digit - b'0')])).chain([',']).collect()
    }

    /// Types until a word has reached the disk, and gives the words of the text that it is in, which is the window's.
    fn words_in_window(&mut self, screen: &Screen) -> BTreeSet<String> {
        let mut found = None;
        until("a typed word is stored", || {
            let word = self.next_word();
            screen.type_word(&word);
            found = (0..50).find_map(|_| {
                sleep(Duration::from_millis(20));
                self.texts().into_iter().find(|text| text.contains(&word))
            });
            found.is_some()
        });
        let last_state = self.home().join("last-state.toml");
        until("the state is stored", || fs::read_to_string(&last_state).unwrap().contains("ssrFragment"));
        words_in(&found.unwrap())
    }

    /// Types and saves at random, and kills the program in the middle of that.
    fn work_until_killed(&mut self, screen: &Screen, program: Process, random: &mut Rng) {
        let words: Vec<_> = (0..random.usize(3..9)).map(|_| (self.next_word(), random.u8(..3) == 0)).collect();
        let lifetime = Duration::from_millis(random.u64(..1500));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for (word, is_saved) in &words {
                    screen.xdotool(&format!("type --delay 40 {word}"));
                    if *is_saved {
                        screen.xdotool("key ctrl+s");
                    }
                }
            });
            let start = Instant::now();
            while start.elapsed() < lifetime {
                self.kept.extend(self.words_on_disk());
                sleep(Duration::from_millis(5));
            }
            drop(program);
        });
    }

    fn assert_nothing_is_lost(&mut self) {
        let found = self.words_on_disk();
        assert_eq!(self.kept.difference(&found).collect::<Vec<_>>(), [""; 0]);
        assert!(fs::read_to_string(self.shader()).unwrap().starts_with(SHADER));
        self.kept = found;
    }
}

fn words_in(text: &str) -> BTreeSet<String> {
    let typed = text.rsplit_once("\n// ").map_or("", |(_, typed)| typed);
    typed.split_inclusive(',').filter(|word| word.ends_with(',')).map(Into::into).collect()
}

fn rounds() -> u64 {
    std::env::var("BOUNCELAB_KILLS").map_or(4, |count| count.parse().unwrap())
}

#[test]
fn one_window_comes_back_with_all_that_was_saved_or_drafted() {
    let (mut user, screen) = (User::new(), Screen::new());
    for round in 0..rounds() {
        let program = user.start(&screen, round == 0);
        let shown = user.words_in_window(&screen);
        assert_eq!(user.kept.difference(&shown).collect::<Vec<_>>(), [""; 0], "round {round}");
        user.work_until_killed(&screen, program, &mut Rng::with_seed(round));
        user.assert_nothing_is_lost();
    }
    assert!(user.kept.len() as u64 >= rounds());
}

#[test]
fn two_windows_lose_nothing_that_either_has_saved_or_drafted() {
    let (mut user, screens) = (User::new(), [Screen::new(), Screen::new()]);
    for round in 0..rounds() {
        let mut random = Rng::with_seed(round);
        let programs = screens.each_ref().map(|screen| user.start(screen, round == 0));
        for screen in &screens {
            let shown = user.words_in_window(screen);
            user.kept.extend(shown);
        }
        for (screen, program) in screens.iter().zip(programs) {
            user.work_until_killed(screen, program, &mut random);
        }
        user.assert_nothing_is_lost();
    }
    assert!(user.kept.len() as u64 >= 2 * rounds());
}
