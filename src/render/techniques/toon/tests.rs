use std::collections::BTreeSet;

use glam::Vec3;

use super::{PixelStyle, probe};
use crate::engine::Engine;
use crate::render::tests::card_before_a_wall;
use crate::testing::{Layer, change, engine, load, pixel_of, sum_at};
use crate::trace::Pixel;

const TOON: [&str; 2] = ["shading.model=toon", "passes.indirect=false"];

fn style(engine: &Engine, pixel: Pixel) -> PixelStyle {
    engine.renderer().probe(probe, pixel).unwrap().wait(engine.gpu()).unwrap().unwrap()
}

#[test]
fn a_ball_has_as_many_shades_as_there_are_bands_and_each_follows_the_cosine() {
    let plain = ["toon.hatching=false", "toon.outlines=false", "toon.bands=4", "passes.shadow=false"];
    let mut engine = engine(load("ball").unwrap().0, (64, 64), &[&TOON[..], &plain].concat(), 1);
    let (picture, normals) = (Layer::of(&mut engine, "final"), Layer::of(&mut engine, "normal"));
    let to_sun = -engine.inputs().settings.light_direction.normalize().as_vec3();
    let shades = normals.pixels().filter(|(_, normal)| *normal != Vec3::ZERO).map(|(pixel, normal)| {
        let band = (4.0 * normal.dot(to_sun).max(0.0).sqrt()).min(3.5) as u32;
        (band, (100.0 * picture.at(pixel).x).round() as u32)
    });
    let shades: Vec<_> = shades.collect::<BTreeSet<_>>().into_iter().collect();
    assert!(shades.len() == 4 && shades.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{shades:?}");
}

#[test]
fn a_silhouette_is_drawn_one_pixel_wide_on_its_nearer_side() {
    let mut engine = engine(card_before_a_wall(), (80, 80), &TOON, 1);
    let (edges, depth) = (Layer::of(&mut engine, "edges"), Layer::of(&mut engine, "depth"));
    let on_card: Vec<_> = (0..80).filter(|&x| depth.at(Pixel(x, 40)).x < 3.0).collect();
    let drawn: Vec<_> = (0..80).filter(|&x| edges.at(Pixel(x, 40)) != Vec3::ZERO).collect();
    assert_eq!(drawn, [on_card[0], on_card[on_card.len() - 1]]);
    let style = style(&engine, Pixel(drawn[0], 40));
    assert!(style.is_depth_edge() && !style.is_crease() && (style.neighbours[3].jump - 1.0).abs() < 1e-3);
    assert_eq!(Layer::of(&mut engine, "final").at(Pixel(drawn[0], 40)), Vec3::ZERO);
}

#[test]
fn a_corner_is_a_crease_a_slanted_floor_is_no_edge_and_the_terms_add_up() {
    let mut engine = engine(load("corner").unwrap().0, (96, 72), &["shading.model=toon"], 2);
    let (Pixel(x, y), floor) = (pixel_of(&engine, [-1.0, 0.0, 0.0]), pixel_of(&engine, [0.0; 3]));
    let creases = |engine: &Engine| (y - 2..=y + 2).filter(|&y| style(engine, Pixel(x, y)).is_crease()).count();
    assert!(creases(&engine) == 1 && !style(&engine, floor).is_depth_edge());
    let texel = Layer::of(&mut engine, "final").at(floor);
    assert!(sum_at(&engine, floor).unwrap().total().abs_diff_eq(texel, 1e-4));
    change(&mut engine, &["toon.crease_angle=95"], 2);
    assert_eq!(creases(&engine), 0);
}

#[test]
fn the_darkest_band_is_hatched_twice_the_next_once_and_the_bright_ones_not_at_all() {
    let plain = ["toon.hatching=true", "toon.outlines=false", "toon.bands=4", "passes.shadow=false"];
    let mut engine = engine(load("ball").unwrap().0, (160, 160), &[&TOON[..], &plain].concat(), 1);
    let (paper, normals) = (Layer::of(&mut engine, "ink"), Layer::of(&mut engine, "normal"));
    let to_sun = -engine.inputs().settings.light_direction.normalize().as_vec3();
    let mut sums = [(0.0, 0.0); 4];
    for (pixel, normal) in normals.pixels().filter(|(_, normal)| *normal != Vec3::ZERO) {
        let (ink, pixels) = &mut sums[(4.0 * normal.dot(to_sun).max(0.0).sqrt()).min(3.5) as usize];
        *ink += 1.0 - paper.at(pixel).x;
        *pixels += 1.0;
    }
    let inked = sums.map(|(ink, pixels)| ink / pixels);
    assert!(inked[1] > 0.05 && (1.5..2.2).contains(&(inked[0] / inked[1])) && inked[2] + inked[3] < 0.01, "{inked:?}");
}
