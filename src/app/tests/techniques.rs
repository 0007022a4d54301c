//! The other ways to the bounce, in the window.

use super::*;
use crate::app::features::particles::PlayParticles;
use crate::app::features::techniques::failure::*;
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

    let titles = [RSM, LPV, CONES, HYBRID, PRT, SDF, MICROFACETS, OUTLINES, PARTICLES]
        .map(|(id, step)| crate::lesson::Lesson::open(id, Language::En).unwrap().steps[step].title.clone());
    assert_eq!(
        titles,
        [
            "Nothing blocks it",
            "Through the wall",
            "Coarse voxels leak",
            "The seam",
            "Nothing may move",
            "Thinner than a cell",
            "The white furnace",
            "What the GBuffer cannot tell",
            "Particles fall through"
        ]
    );
}

#[test]
fn a_sphere_trace_can_be_stepped_through_and_a_stylised_pixel_names_its_edge_test() {
    let mut window = Window::open("pole", 1.0);
    window.set("sdf.cells", 24);
    window.set("shadow.filter", "sdf");
    window.act(Action::Reveal(PanelId::Shadow));
    window.click("First step");
    window.click("Next step");
    assert!(window.says("Sphere 2 of") && window.says("real rays give"));

    window.set("shading.model", "toon");
    window.act(Action::Reveal(PanelId::Technique));
    assert!(window.says("It is no edge") && window.says("is in band"));
}

#[test]
fn particles_play_and_the_window_is_idle_once_they_are_paused() {
    let mut window = Window::open("corner", 1.0);
    window.set("particles.enabled", true);
    window.act(Action::Reveal(PanelId::Technique));
    assert!(window.says("fell through a surface"));
    let (first, play) = (window.app().session.settings.particles_frame, PlayParticles(true));
    window.0.state_mut().perform(play.into()).unwrap();
    window.0.run_steps(3);
    window.act(PlayParticles(false));
    let paused = window.app().session.settings.particles_frame;
    window.0.run_steps(3);
    assert!(paused > first && window.app().session.settings.particles_frame == paused);
    assert!(!window.0.ctx.has_requested_repaint());
}
