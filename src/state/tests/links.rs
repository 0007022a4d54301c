use std::io::Write;

use base64::Engine;

use crate::settings::{Settings, ShaderSource};
use crate::state::{Address, Link, LinkedFile, Site, Snapshot, ViewState};
use crate::testing::patch;
use crate::trace::Pixel;

fn parse(address: &str) -> Result<Link, String> {
    let site = Site { scenes: vec![Site::file("course/Atrium.glb")], lessons: vec![Site::file("course/ao.md")] };
    Address::parse(address, &site).map(|address| address.link.unwrap()).map_err(|error| format!("{error:#}"))
}

/// A link as the format describes it, made without `Link::pack`.
fn by_hand(toml: &str) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(toml.as_bytes()).unwrap();
    format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
}

fn example() -> Link {
    let view_state = ViewState { pixel: Some(Pixel(3, 4)), ray: Some(7), step: Some(2), ..ViewState::default() };
    let snapshot = Snapshot { settings: patch(&["scene=cave", "camera.fov=33.5"]), view_state };
    Link { lesson: Some("hiz".into()), step: Some(3), ..Link::new(snapshot, LinkedFile::describe) }
}

#[test]
fn a_link_comes_back_whole_however_it_was_sent() {
    let packed = example().pack().unwrap();
    let (head, tail) = packed.split_at(40);
    for sent in [packed.clone(), format!("{packed})."), format!("{head}\r\n{tail}"), format!("{head}%20{tail}。")] {
        assert_eq!(parse(&format!(" https://example.org/lab/?from=chat#{sent}\n")), Ok(example()));
    }
}

#[test]
fn version_1_is_a_compressed_state_file() {
    let text = "scene = 'cave'\ncamera.fov = 33.5\nlook = { pixel = [3, 4], ray = 7, step = 2 }\n\
        link = { lesson = 'hiz', step = 3 }";
    assert_eq!(parse(&by_hand(text)), Ok(example()));
}

#[test]
fn a_cut_or_changed_link_never_opens_as_another_state() {
    let packed = example().pack().unwrap();
    for at in 1..packed.len() {
        let changed =
            format!("{}{}{}", &packed[..at], if &packed[at..=at] == "A" { "g" } else { "A" }, &packed[at + 1..]);
        for damaged in [&packed[..at], &changed] {
            match parse(&format!("#{damaged}")) {
                Ok(link) => assert_eq!(link, example()),
                Err(error) => assert!(error.contains("damaged or cut short"), "{damaged}: {error}"),
            }
        }
    }
}

#[test]
fn each_kind_of_bad_link_is_named() {
    for (address, cause) in [
        ("#v2.AAAA".into(), "from a newer Bounce Lab"),
        (format!("#v1.{}", "A".repeat(70_000)), "longer than the 64000 characters"),
        (by_hand(&" ".repeat(20 << 20)), "1 MiB"),
        (by_hand("camera.fov = 999\n[link]"), "camera.fov"),
        (by_hand("scene = '//host/share/a.glb'\n[link]"), "on your disk"),
        (by_hand("link.lesson = '/home/me/notes.md'"), "on your disk"),
        (by_hand("link.lesson = 'notes.md'"), "on your disk"),
        (by_hand("[[link.file]]\nkey = 'camera.fov'\npath = 'a'"), "damaged"),
        ("?scen=cave".into(), "`scene` may be meant"),
        ("?scene=cavern".into(), "no scene `cavern`"),
        ("?set=camera.fov".into(), "KEY=VALUE"),
        ("?lang=fr".into(), "`en` or `zh`"),
    ] {
        let error = parse(&address).unwrap_err();
        assert!(error.starts_with("This link cannot be opened") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_query_names_built_in_and_listed_things_and_never_leaves_the_site() {
    let link = parse("?scene=Cave&set=camera.position%3D[1,+2,3]&set=march.method=dda&lesson=hiz").unwrap();
    let wanted = patch(&["scene=cave", "camera.position=[1,2,3]", "march.method=dda"]);
    assert_eq!(link.snapshot.settings.over(Settings::default()), wanted.over(Settings::default()));
    assert_eq!(link.lesson.as_deref(), Some("hiz"));
    for (query, key, path) in [
        ("?scene=atrium", "scene", "site/course/Atrium.glb"),
        ("?lesson=ao", "lesson", "site/course/ao.md"),
        ("?scene=week 7.toml", "state", "site/week 7.toml"),
        ("?scene=//example.com/../a.glb", "scene", "site/example.com/a.glb"),
        ("?set=shader=../a.glsl", "shader", "site/a.glsl"),
    ] {
        assert_eq!(parse(query).unwrap().files, [LinkedFile::at(key, path.into())]);
    }
    assert_eq!(Address::language_in("/?lang=zh-CN#v1.damaged"), Some(crate::language::Language::Zh));
}

#[test]
fn a_link_holds_the_shader_but_no_folder_and_its_copy_replaces_nothing() {
    let (sender, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [shader, model] = ["ssrFragment.glsl", "house.glb"].map(|name| sender.path().join(name));
    std::fs::write(&shader, "// 作业\nvoid main() {}").unwrap();
    std::fs::write(&model, "12345").unwrap();
    let settings = patch(&[&format!("shader={}", shader.display()), &format!("scene={}", model.display())]);
    let packed = Link::new(Snapshot { settings, ..Snapshot::default() }, LinkedFile::describe).pack().unwrap();
    let open = |recent: &[_]| {
        let mut link = Link::unpack(&packed).unwrap();
        assert!(!format!("{link:?}").contains(sender.path().to_str().unwrap()));
        link.find_files(recent, Some(home.path())).unwrap();
        link
    };
    let shader_of = |link: Link| link.into_visit().unwrap().request.base.settings.over(Settings::default()).shader;

    let ShaderSource::File(copy) = shader_of(open(&[])) else { panic!() };
    assert!(copy.starts_with(home.path()) && std::fs::read(&copy).unwrap() == std::fs::read(&shader).unwrap());
    std::fs::write(&copy, "edited").unwrap();
    assert_ne!(shader_of(open(&[])), ShaderSource::File(copy.clone()));
    assert_eq!(std::fs::read_to_string(copy).unwrap(), "edited");

    assert_eq!(open(&[]).missing().unwrap().name(), "house.glb");
    assert_eq!(open(std::slice::from_ref(&model)).missing(), None);
    std::fs::write(&model, "another model").unwrap();
    assert!(open(&[model]).missing().is_some());
}

#[test]
fn a_name_alone_opens_none_of_the_readers_files() {
    let folder = tempfile::tempdir().unwrap();
    for (key, name) in
        [("lesson", "notes.md"), ("state", "notes.toml"), ("shader", "notes.glsl"), ("scene", "notes.glb")]
    {
        let file = folder.path().join(name);
        std::fs::write(&file, "private").unwrap();
        for path in [name, file.to_str().unwrap()] {
            let mut link = parse(&by_hand(&format!("[[link.file]]\nkey = '{key}'\npath = '{path}'"))).unwrap();
            link.find_files(std::slice::from_ref(&file), None).unwrap();
            assert_eq!(link.missing().unwrap().name(), name);
        }
    }
}

#[test]
fn a_sites_list_is_read_from_its_own_folder() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, include_str!("../../../web/site.toml")).unwrap();
    assert!(Site::read(file.path()).unwrap().scenes.is_empty());
    std::fs::write(&file, "\u{feff}scenes = ['./course\\a.glb']\r\n").unwrap();
    assert_eq!(Site::read(file.path()).unwrap().scenes, [std::path::Path::new("site/course/a.glb")]);
    std::fs::write(&file, "scene = []").unwrap();
    assert!(format!("{:#}", Site::read(file.path()).unwrap_err()).starts_with("site.toml: unknown field `scene`"));
}

#[test]
fn mutations_of_a_link_never_panic() {
    let state = "scene = 'cave'\ncamera = { fov = 33.5, position = [1, 2, 3] }\nlook = { pixel = [3, 4], ray = 7, step = 2 }\n\
        lamps.list = [{ kind = 'spot', position = [0, 1, 0], angle = 30 }]\nlink = { lesson = 'hiz', step = 3 }";
    let query =
        "https://example.org/lab/?scene=cave&set=camera.position%3D[1,+2,3]&set=march.steps=9&lesson=hiz&lang=zh";
    crate::testing::read_mutations(&[state, query, &by_hand(state)], |text| {
        [text, &by_hand(text)]
            .map(|address| Address::parse(address, &Site::default()).is_ok_and(|it| it.link.is_some()))
            .contains(&true)
    });
}
