use serde_json::json;

use crate::Folder;

#[test]
fn info_gives_triangles_and_world_bounds() {
    let info = Folder::new().json("info cube1 --json");
    assert_eq!(info["triangles"], 212);
    assert_eq!(info["bounds"], json!({"min": [-5.0, -1.0, -5.0], "max": [5.0, 1.0, 5.0]}));
    assert_eq!(info["warnings"], json!([]));
}

#[test]
fn a_png_is_the_exr_clamped_and_gamma_encoded_and_both_repeat() {
    let folder = Folder::new();
    for file in ["a-{view}.exr", "b-{view}.exr", "{view}.png"] {
        folder.run(&format!("render corner --size 40x30 --frames 2 --set light.radiance=9 --set picture.antialias=false --view final,depth,shadow-map --set shadow.resolution=700 -o {file}"));
    }
    let (raw, shown, depth) =
        (folder.picture("a-final.exr"), folder.picture("final.png"), folder.picture("a-depth.exr"));
    assert!(raw == folder.picture("b-final.exr") && raw.iter().any(|&value| value > 1.0));
    for ((raw, shown), depth) in raw.iter().zip(shown.iter()).zip(depth.iter()) {
        assert!(if *depth > 0.0 { (raw.min(1.0).powf(1.0 / 2.2) - shown).abs() < 0.005 } else { *raw == 0.0 });
    }
    assert_eq!(folder.picture("a-shadow-map.exr").dimensions(), (700, 700));
}

#[test]
fn a_trace_is_the_texel_of_that_frame() {
    let (folder, common) = (Folder::new(), "corner --size 40x30 --preset homework --set indirect.samples=8");
    folder.run(&format!("render {common} --frames 3 --view indirect -o bounce.exr"));
    let trace = folder.json(&format!("trace {common} --pixel 18,18 --frame 2 --json"));
    let texel = folder.picture("bounce.exr").get_pixel(18, 18).0;
    assert!(
        texel[0] > 0.0 && (0..3).all(|i| (trace["indirect"][i].as_f64().unwrap() - f64::from(texel[i])).abs() < 1e-5)
    );

    let fields = [
        "/pixel/1",
        "/frame",
        "/surface/position/2",
        "/surface/normal/2",
        "/surface/albedo/2",
        "/surface/depth",
        "/surface/visibility",
        "/direct/2",
    ];
    let ray_fields = [
        "/direction/2",
        "/pdf",
        "/contribution/2",
        "/steps/0/pixel/1",
        "/steps/0/level",
        "/steps/0/ray_depth",
        "/steps/0/scene_depth",
    ];
    for pointer in fields.map(String::from).into_iter().chain(ray_fields.map(|field| format!("/rays/7{field}"))) {
        assert!(trace.pointer(&pointer).is_some_and(|value| value.is_number()), "{pointer}");
    }
    assert!(folder.run(&format!("trace {common} --pixel 18,18 --frame 2")).contains("Hit at step"));
}

#[test]
fn the_listed_defaults_are_a_state_file() {
    let folder = Folder::new();
    let listing = folder.run("settings");
    let defaults: Vec<_> = listing.lines().filter(|line| !line.starts_with(' ')).collect();
    assert!(defaults.contains(&"indirect.sampling = \"cosine\""));
    std::fs::write(folder.0.path().join("all.toml"), defaults.join("\n")).unwrap();
    assert_eq!(folder.json("info all.toml --json")["triangles"], folder.json("info room --json")["triangles"]);
}

#[test]
fn explain_gives_two_tables_that_each_sum_to_one() {
    let told = Folder::new().json("explain room --size 48x27 --frames 4 --json");
    let tables = [
        ("true_rays", &["visible", "off_screen", "hidden", "escaped"][..]),
        ("verdicts", &["right-hit", "false-hit", "right-miss", "off-screen", "hidden", "gave-up", "stepped-over"]),
    ];
    for (table, names) in tables {
        let sum: f64 = names.iter().map(|name| told[table][name].as_f64().unwrap()).sum();
        assert!((sum - 1.0).abs() < 1e-5, "{table}: {sum}");
    }
}

#[test]
fn a_link_is_an_input_like_any_other() {
    let folder = Folder::new();
    folder.run("render https://example.org/?scene=corner&set=camera.fov=30 --view depth --size 16x9 -o link.exr");
    folder.run("render corner --set camera.fov=30 --view depth --size 16x9 -o named.exr");
    assert!(folder.picture("link.exr") == folder.picture("named.exr"));
    assert!(folder.run("info https://example.org/?scene=corner --set scene=pole").contains("pole"));
}
