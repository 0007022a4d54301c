use std::fs;
use std::path::Path;

use crate::platform::checksum;
use crate::settings::ShaderSource;
use crate::state::{Draft, StoredDraft};

fn texts(home: &Path) -> Vec<String> {
    StoredDraft::list(home).unwrap().into_iter().map(|stored| stored.draft.text).collect()
}

#[test]
fn every_spelling_of_a_path_finds_the_draft_even_once_the_file_has_gone() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("sub")).unwrap();
    let [plain, roundabout] = ["a.glsl", "sub/.././a.glsl"].map(|path| ShaderSource::File(home.path().join(path)));
    let stored = Draft::new("mine".into(), "").store(&Draft::key_of(&plain), None, home.path()).unwrap();
    assert_eq!(StoredDraft::list(home.path()).unwrap(), std::slice::from_ref(&stored));
    assert!(stored.belongs_to(&roundabout, None));
    assert!(!stored.belongs_to(&ShaderSource::File(home.path().join("sub/a.glsl")), Some("")));
}

#[test]
fn two_windows_that_go_on_from_one_draft_each_keep_their_own() {
    let home = tempfile::tempdir().unwrap();
    let store = |text: &str, earlier| Draft::new(text.into(), "").store("starter", earlier, home.path()).unwrap();
    let shared = store("a", None);
    let content = fs::read(&shared.file).unwrap();
    let [first, _] = ["ab", "ac"].map(|text| store(text, Some(&shared)));
    // A crash between writing and removing leaves the earlier file behind.
    fs::write(&shared.file, content).unwrap();
    assert_eq!(texts(home.path()).len(), 2);
    first.remove().unwrap();
    assert_eq!(texts(home.path()), ["ac"]);
}

#[test]
fn a_released_draft_is_found_however_its_path_was_spelt() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.glsl");
    let header = format!("// Bounce Lab draft 1, edited from a text with the checksum {:08x}\n", checksum(b"saved"));
    for (spelt, saved) in [(file.display().to_string(), "changed since"), ("/elsewhere/../a.glsl".into(), "saved")] {
        let name = format!("draft-{:08x}.glsl", checksum(spelt.as_bytes()));
        fs::write(home.path().join(name), format!("{header}mine")).unwrap();
        let [stored] = &StoredDraft::list(home.path()).unwrap()[..] else { panic!() };
        assert_eq!(stored.draft, Draft::new("mine".into(), "saved"));
        assert!(stored.belongs_to(&ShaderSource::File(file.clone()), Some(saved)));
        assert!(!stored.belongs_to(&ShaderSource::File("b.glsl".into()), Some("other")));
        stored.remove().unwrap();
    }
}
