mod drafts;
mod links;
mod saving;

use std::fs;

use super::*;
use crate::settings::{Preset, SceneSource};
use crate::testing::{load, patch};

const EMPTY_MODEL: &str = r#"{"asset": {"version": "2.0"}}"#;

fn open(text: impl AsRef<[u8]>) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("models")).unwrap();
    fs::write(folder.path().join("models/a b.gltf"), EMPTY_MODEL).unwrap();
    fs::write(folder.path().join("state.toml"), text).unwrap();
    load(folder.path().join("state.toml")).map(|(_, settings)| settings).map_err(|error| format!("{error:#}"))
}

#[test]
fn saved_settings_come_back_whole_after_their_folder_has_moved() {
    let root = tempfile::tempdir().unwrap();
    let (before, after) = (root.path().join("before"), root.path().join("after"));
    fs::create_dir_all(before.join("states")).unwrap();
    let model = "it's \"mine\".gltf".replace('"', if cfg!(windows) { "" } else { "\"" });
    fs::write(before.join(&model), EMPTY_MODEL).unwrap();
    let mut settings = Preset::Homework
        .patch()
        .then(patch(&["camera.position=[0.1, 1e7, -3]", "picture.size=64x32"]))
        .over(Settings::default());
    settings.scene = SceneSource::File(before.join(&model));
    Document::from(Snapshot { settings: settings.whole(), ..Snapshot::default() })
        .save(&before.join("states/mine.toml"))
        .unwrap();
    fs::rename(&before, &after).unwrap();

    settings.scene = SceneSource::File(after.join("states").join(format!("../{model}")));
    assert_eq!(load(after.join("states/mine.toml")).unwrap().1, settings);
}

#[test]
fn each_source_wins_over_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.toml");
    fs::write(&file, "scene = 'cube1'\nlight.radiance = 4\n[march]\nsteps = 9\nstep = 2").unwrap();
    let overrides = Preset::Homework.patch().then(patch(&["march.step=3"]));
    let Opened { settings, .. } = crate::platform::block_on(
        Request { input: Some(file), overrides, ..Request::default() }.load(&Progress::default()),
    )
    .unwrap();
    assert_eq!((settings.camera_fov, settings.light_radiance.x), (75.0, 4.0));
    assert_eq!((settings.march_steps, settings.march_step.or(0.0)), (150, 3.0));
}

#[test]
fn a_file_from_notepad_reads_as_a_clean_one() {
    let clean = open("scene = 'corner'\n[camera]\nfov = 50.0\n[indirect]\nsampling = 'uniform'\n").unwrap();
    let saved = "\u{feff}Scene = \"Corner\"\r\nversion = 1.0\r\n[Camera]\r\nfov = 50 # 视野\r\n[indirect]\r\nsampling = \"Uniform\"";
    assert_eq!(open(saved).unwrap(), clean);
    assert!(matches!(open(r"scene = 'models\a b.gltf'").unwrap().scene, SceneSource::File(_)));
}

#[test]
fn a_file_in_gbk_or_utf_16_reads_as_a_clean_one() {
    let text = "# 近景\nscene = 'corner'\nobjects.hidden = ['屋顶']\n";
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [encoding_rs::GBK.encode(text).0.to_vec(), utf_16] {
        assert_eq!(open(saved).unwrap().objects_hidden, ["屋顶"]);
    }
}

#[test]
fn a_message_quotes_only_what_is_wrong() {
    let lamps =
        |count, last: &str| format!("lamps.list = [{}{last}]", "{ kind = 'point', intensity = 1 }, ".repeat(count));
    let long = "x".repeat(5000);
    for (text, cause) in [
        (
            lamps(99, "{ kind = 'point', intensty = 1 }"),
            "entry 100: unknown key `intensty`; the nearest is `intensity`",
        ),
        (lamps(99, "{ kind = 'point', angle = 91 }"), "entry 100: `angle` cannot be 91"),
        (lamps(99, "{ kind = 'point', color = 'red' }"), "entry 100: `color` cannot be \"red\""),
        (lamps(99, "{ kind = 'point' intensity = 77 }"), "intensity = 77"),
        (lamps(1025, ""), "1025 entries, and the limit is 1024"),
        (format!("objects.hidden = ['{long}', 7]"), "entry 2 cannot be 7"),
        (format!("uniforms = ['{long}=1', '2']"), "entry 2 cannot be \"2\""),
        (format!("camera.fov = '{long}'"), "camera.fov"),
        (format!("{long} = 1"), "unknown setting"),
        (format!("look.{long} = 1"), "unknown field"),
        (format!("look.ray = '{long}'"), "look.ray"),
        (format!("preset = '{long}'"), "preset"),
        (format!("version = '{long}'"), "version"),
    ] {
        let message = open(text).unwrap_err();
        assert!(message.contains(cause) && message.len() < 600, "{message}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let cases: [(&[u8], &str); 7] = [
        (b"version = 2\n[new]\nthing = 1", "version 2, from a newer"),
        (b"[camera]\nfov = 50\nfov = 60", "line 3"),
        (b"[camera]\npostion = [1, 2, 3]", "camera.position"),
        (b"[camera]\nposition = [1, 2, 3]\ntarget = [1, 2, 3]", "same point"),
        (b"scene = 'gone.glb'", "gone.glb"),
        (b"glTF\x02\0\0\0", "not a text file"),
        (&vec![b' '; (64 << 20) + 1], "64 MiB"),
    ];
    for (text, cause) in cases {
        let message = open(text).unwrap_err();
        assert!(message.contains("state.toml") && message.contains(cause), "{message}");
    }
}

#[test]
fn recent_files_are_kept_newest_first_without_repeats() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.glb", "b.glb", "a.glb"] {
        Recent::add_to_stored(folder.path(), &folder.path().join(name)).unwrap();
    }
    assert_eq!(Recent::read(folder.path()).files, ["a.glb", "b.glb"].map(|name| folder.path().join(name)));
}

#[test]
fn mutations_of_a_state_file_are_refused_or_else_can_be_saved_and_read_again() {
    let texts = [
        include_str!("../../../tests/released/da4ee18/lecture.toml"),
        include_str!("../../../tests/released/da4ee18/last-state.toml"),
        include_str!("../../../docs/pictures/figures.toml"),
    ];
    let folder = std::path::Path::new(".");
    crate::testing::read_mutations(&texts, |text| {
        let saved = Document::parse(text, folder).map(|document| document.to_text(folder).unwrap());
        saved.map(|saved| Document::parse(&saved, folder).unwrap()).is_ok()
    });
}

#[test]
fn a_path_that_is_the_folder_itself_or_has_a_built_ins_name_is_saved_as_a_path() {
    let folder = std::path::Path::new(".");
    for (path, saved) in [(".", "./"), ("./room", "./room")] {
        let text = Document::parse(&format!("scene = '{path}'"), folder).unwrap().to_text(folder).unwrap();
        assert!(text.contains(&format!("scene = \"{saved}\"")) && Document::parse(&text, folder).is_ok(), "{text}");
    }
}
