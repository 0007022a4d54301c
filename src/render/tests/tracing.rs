use crate::testing::{Layer, change, engine, load, pixel_of};
use crate::trace::Pixel;

#[test]
fn a_traces_mean_is_its_texel() {
    let mut engine = engine(load("room").unwrap().0, (67, 41), &["indirect.samples=40", "passes.accumulate=false"], 1);
    let variants: [&[&str]; 7] = [
        &[],
        &["march.method=dda", "indirect.samples=4"],
        &["march.method=hiz", "indirect.bounces=2"],
        &["march.method=raytraced"],
        &["indirect.sampling=uniform", "indirect.sequence=white", "indirect.samples=6", "indirect.bounces=1"],
        &["indirect.sequence=homework", "march.method=linear", "march.thickness_test=false", "march.edge_test=false"],
        &["indirect.sampling=mirror"],
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for (frame, variant) in (0..).zip(variants) {
        change(&mut engine, variant, frame + 1);
        let [indirect, direct, depth] = ["indirect", "direct", "depth"].map(|view| Layer::of(&mut engine, view));
        let lit: Vec<Pixel> =
            indirect.pixels().filter(|(_, light)| light.max_element() > 0.0).map(|(pixel, _)| pixel).collect();
        for pixel in (0..8).map(|_| lit[random.usize(..lit.len())]) {
            let trace = engine.trace(pixel, frame).unwrap();
            assert_eq!(trace.rays.len() as u32, engine.inputs().settings.indirect_samples);
            assert!(trace.indirect().abs_diff_eq(indirect.at(pixel), 1e-5), "{variant:?} at {pixel}");
            assert_eq!(trace.surface.unwrap().direct, direct.at(pixel));
            for step in trace.rays.iter().flat_map(|ray| &ray.steps).filter(|step| step.level == 0) {
                let under = || depth.at(Pixel(step.pixel.x as u32, step.pixel.y as u32)).x;
                assert!(step.scene_depth.is_none_or(|read| (read / under() - 1.0).abs() < 1e-5));
            }
        }
    }
}

#[test]
fn the_background_has_no_surface_and_no_rays() {
    let trace = engine(load("corner").unwrap().0, (32, 18), &[], 1).trace(Pixel(0, 0), 0).unwrap();
    assert!(trace.surface.is_none() && trace.rays.is_empty() && trace.indirect() == glam::Vec3::ZERO);
}

#[test]
fn a_pixel_at_the_foot_of_a_lit_wall_names_it_as_the_source_of_its_bounce() {
    let mut engine = engine(load("corner").unwrap().0, (96, 72), &["indirect.samples=32"], 1);
    engine.prepare().unwrap();
    let pixel = pixel_of(&engine, [-0.9, 0.0, 0.2]);
    assert_eq!(engine.trace(pixel, 0).unwrap().main_source(), Some("the red wall"));
}
