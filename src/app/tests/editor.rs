use super::*;
use crate::app::features::student::editor::EditorAction;

const GREY: &str = "void main() {\r\n  gl_FragColor = vec4(0.5);\r\n}\r\n";

impl Window {
    /// At the end of the text.
    fn type_code(&mut self, code: &str) {
        self.0.get_by_label("The shader's text").focus();
        self.0.step();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::End);
        self.0.event(Event::Text(code.into()));
        self.settle();
    }

    fn code(&self) -> &str {
        self.app().features.student.editor.text().unwrap()
    }
}

fn editing(home: &Path) -> (Window, PathBuf) {
    let file = home.join("mine.glsl");
    std::fs::write(&file, GREY).unwrap();
    let mut window = Window::start(Some("corner".into()), 1.0, Some(home));
    window.drop_file(&file);
    window.click("Edit and debug");
    (window, file)
}

#[test]
fn typing_recompiles_marks_errors_and_can_be_undone_and_only_saving_writes_the_file() {
    let home = tempfile::tempdir().unwrap();
    let (mut window, file) = editing(home.path());
    window.type_code("float x = y;");
    assert!(window.says("line 4: y is not declared") && window.app().session.notice.is_none());
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.app().features.student.editor.is_edited() && window.app().features.student.failure().is_none());

    window.type_code("float x = 2.0;");
    assert!(window.says("x = 2") && std::fs::read_to_string(&file).unwrap() == GREY);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), format!("{GREY}float x = 2.0;"));
    assert!(!window.says("not saved"));

    window.press(Modifiers::COMMAND, Key::F);
    window.0.event(Event::Text("L".into()));
    window.settle();
    assert!(window.says("1 / 3"));
}

#[test]
fn a_draft_survives_a_crash_and_neither_it_nor_the_file_replaces_the_other_unasked() {
    let home = tempfile::tempdir().unwrap();
    let (mut window, file) = editing(home.path());
    window.type_code("// mine");
    drop(window);

    let theirs = GREY.replace("0.5", "0.25");
    std::fs::write(&file, &theirs).unwrap();
    let mut window = Window::start(Some("corner".into()), 1.0, Some(home.path()));
    window.drop_file(&file);
    window.act(ShaderAction::Debug);
    assert!(window.code().ends_with("// mine") && window.says("The file has changed, and so has the text here"));
    assert!(window.0.state_mut().perform(EditorAction::Save.into()).is_err());
    window.click("Keep my edits");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), theirs);

    std::fs::write(&file, GREY.replace("0.5", "0.75")).unwrap();
    window.until(|app| app.features.student.editor.is_in_conflict());
    window.settle();
    window.click("Use the file");
    assert!(window.code().contains("0.75") && !window.code().contains("mine"));
    assert!(
        home.path().read_dir().unwrap().all(|entry| !entry.unwrap().file_name().to_string_lossy().starts_with("draft"))
    );
}

#[test]
fn saving_never_writes_over_comments_that_could_not_be_decoded() {
    let home = tempfile::tempdir().unwrap();
    let (file, bytes) = (home.path().join("gbk.glsl"), [b"// \xb9\xe2\n", GREY.as_bytes()].concat());
    std::fs::write(&file, &bytes).unwrap();
    let mut window = Window::open("corner", 1.0);
    window.drop_file(&file);
    window.act(EditorAction::Edit(format!("{}// more", window.code())));
    window.act(EditorAction::Save);
    assert!(std::fs::read(&file).unwrap() == bytes && window.code().ends_with("// more"));
}

#[test]
fn a_new_shader_is_the_starter_and_its_draft_travels_in_a_link() {
    let mut window = Window::open("corner", 1.0);
    window.act(ShaderAction::New);
    assert_eq!(window.code(), crate::homework::STARTER);
    window.type_code("// mine");
    let app = window.app();
    let link = app.features.links.address_of(app.to_share(), &app.session.scene.data).unwrap();

    let home = tempfile::tempdir().unwrap();
    let mut friend = Window::start(Some("corner".into()), 1.0, Some(home.path()));
    friend.act(crate::app::features::links::LinkAction::Open(link));
    assert_eq!(friend.code(), window.code());
}
