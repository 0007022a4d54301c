//! The other ways to the bounce, in the window.

use super::*;
use crate::app::features::techniques::panel::FAILURES;
use crate::language::Language;

#[test]
fn each_technique_explains_the_pixel_and_leads_to_its_error_and_its_failure() {
    let mut window = Window::open("corner", 1.0);
    for (key, value) in
        [("rsm.size", 64), ("lpv.cells", 8), ("voxels.cells", 16), ("transfer.cells", 8), ("transfer.rays", 8)]
    {
        window.set(key, value);
    }
    let choices = [
        ("indirect.technique", "rsm", "texels light the pixel"),
        ("indirect.technique", "lpv", "eight cells"),
        ("indirect.technique", "voxels", "the mean of its cones"),
        ("indirect.technique", "screen", "The march lights this picture"),
        ("indirect.miss", "voxels", "The second stage answers"),
    ];
    for (key, value, words) in choices {
        window.set(key, value);
        window.act(Action::Reveal(PanelId::Technique));
        assert!(window.says(words), "{value}");
    }
    window.click("Show its error");
    assert!(window.says("Over the whole picture it is off by"));

    window.set("indirect.miss", "black");
    window.set("environment.transfer", "shadowed");
    assert!(window.says("Choose an environment map"));
    window.set("environment.map", "sky");
    window.act(Action::Reveal(PanelId::Technique));
    assert!(window.says("The dot product of their nine numbers"));

    let titles =
        FAILURES.map(|(id, step)| crate::lesson::Lesson::open(id, Language::En).unwrap().steps[step].title.clone());
    assert_eq!(titles, ["Nothing blocks it", "Through the wall", "Coarse voxels leak", "The seam", "Nothing may move"]);
}
