use image::GenericImageView;

use crate::Folder;

const LECTURE: &str = "[[bookmark]]\nscene = 'corner'\npicture.size = '64x48'\nlook = { pixel = [32, 36], ray = 3 }\n\
    [[bookmark]]\nscene = 'corner'\npicture.size = '64x48'\ncamera.fov = 70\npinned.passes.direct = false\n";

#[test]
fn a_figure_of_any_size_shows_the_bookmarks_own_ray() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("talk.toml"), LECTURE).unwrap();
    let steps = folder.json("trace corner --size 64x48 --pixel 32,36 --frame 2 --json")["rays"][0]["steps"]
        .as_array()
        .unwrap()
        .len();
    folder.run("render talk.toml --bookmark 1 --figure plot --size 1600x1200 --theme light -o plot.svg");
    let svg = std::fs::read_to_string(folder.0.path().join("plot.svg")).unwrap();
    assert!(svg.contains(&format!(">step {steps} of {steps} ")) && svg.contains(">depth buffer</text>"), "{svg:.3000}");

    folder.run("render talk.toml --bookmark all --figure picture --size 400x300 --frames 2 -o {bookmark}.png");
    let [first, second] = ["1.png", "2.png"].map(|name| folder.picture(name));
    let is_ray = |pixel: &&image::Rgb<f32>| pixel.0.map(|part| (255.0 * part).round() as u8) == [240, 228, 66];
    assert!(first.dimensions() == (400, 300) && first.pixels().filter(is_ray).count() > 5);
    let light = |x| second.view(x, 120, 40, 60).pixels().map(|(.., pixel)| pixel.0[0]).sum::<f32>();
    assert!(light(150) > 1.5 * light(210), "the pinned side has no direct light");
}

#[test]
fn a_camera_move_is_an_animation_and_needs_a_bookmark_to_start_from() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("talk.toml"), LECTURE).unwrap();
    let render = "render talk.toml --figure picture --size 96x64 --frames 1 --animate camera -o move.gif --bookmark";
    folder.run(&format!("{render} 2"));
    let mut gif = gif::Decoder::new(std::fs::File::open(folder.0.path().join("move.gif")).unwrap()).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| gif.read_next_frame().unwrap().cloned()).collect();
    assert!(frames.len() == 30 && frames[0].buffer != frames[29].buffer);
    for (number, cause) in [("1", "the bookmark before"), ("3", "it has 2 bookmarks")] {
        let output = folder.command(&format!("{render} {number}")).output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
