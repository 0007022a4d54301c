//! Lights a preview in many ways, and scores each by how well exposed it is and by the bounce that it shows.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

use super::preview::{BOUNCE_RAYS, Pixel, Preview};
use super::{Candidate, Search, heading, mean_of_parts, percentile};
use crate::scene::proxy::Surface;
use crate::scene::{Camera, Lamp, Opening, Role, Scene, Sun};
use crate::settings::{LampEntry, LampKind, Patch, Settings};

const ROWS: usize = 18;
/// A file's own sun is used if it lights this share of the subject.
const MIN_LIT: f32 = 0.15;
/// Radiance below this shows as black.
const BLACK: f32 = 0.008;
/// Degrees round from behind the camera, degrees up, and the prior for each. Suns over the camera's shoulder light
/// what it sees and still show shadows. The steep ones reach into a courtyard, and the low ones through a window. The lowest
/// keep a ground from outshining a dark model.
#[rustfmt::skip]
const SUNS: [(f64, f64, f32); 18] = [
    (-55.0, 48.0, 1.0), (45.0, 48.0, 0.95), (-35.0, 28.0, 0.95), (25.0, 28.0, 0.9), (-95.0, 32.0, 0.8), (95.0, 32.0, 0.8),
    (-140.0, 32.0, 0.7), (140.0, 32.0, 0.7), (180.0, 32.0, 0.65), (-70.0, 72.0, 0.85), (70.0, 72.0, 0.85),
    (-20.0, 58.0, 0.9), (20.0, 58.0, 0.9), (-60.0, 16.0, 0.7), (60.0, 16.0, 0.7), (-15.0, 14.0, 0.65),
    (-24.0, 6.0, 0.65), (24.0, 6.0, 0.65),
];

/// A camera under one lighting.
#[derive(Clone)]
pub struct Trial {
    pub camera: Camera,
    pub score: f32,
    /// What exposes the file's lamps well from here.
    pub lamp_strength: f64,
    has_ground: bool,
    sun: Sun,
    /// The share of the sun's irradiance that is used. Lamps may do without it.
    sunlight: f64,
    backs_cast_shadows: bool,
    /// For a room that nothing else lights: where it stands, and its intensity.
    fill_lamp: Option<(DVec3, f64)>,
    focus: DVec3,
}

impl Trial {
    pub fn opening(&self, scene: &Scene) -> Opening {
        let fill_lamp = self.fill_lamp.map(|(position, intensity)| LampEntry {
            kind: Some(LampKind::Point),
            position: Some(position),
            intensity: Some(intensity / self.lamp_strength),
            ..LampEntry::default()
        });
        let plain = Settings { light_radiance: self.sun.irradiance, ..Settings::default() };
        let settings = Settings {
            camera_roll: self.camera.roll,
            light_radiance: self.sunlight * self.sun.irradiance,
            lamps_strength: Some(self.lamp_strength).filter(|&strength| strength != scene.automatic_strength),
            lamps_list: fill_lamp.into_iter().collect(),
            objects_ground: self.has_ground,
            shadow_dome: scene.objects.iter().all(|object| object.role != Role::Dome),
            ..plain.clone()
        };
        // At the ends of the scales that a file may have, a fill lamp can be beyond what a setting takes.
        let mut further = Patch::default();
        plain.differences(&settings).for_each(|spec| _ = further.set(spec.key, (spec.get)(&settings)));
        let Self { camera, sun, backs_cast_shadows, focus, .. } = *self;
        Opening { camera, sun, backs_cast_shadows, exposure: 0.0, focus, further }
    }
}

/// What a lighting makes of a preview. The shares are of the subject's pixels.
struct Exposure {
    lit: f32,
    dark: f32,
    /// The bounce's share of all the light in the picture.
    bounce: f32,
    /// The radiance that nine pixels in ten stay below.
    highlight: f32,
    /// The pixel whose bounce is most worth following.
    focus: Option<Vec3>,
}

impl Exposure {
    fn score(&self) -> f32 {
        ((self.bounce / 0.15).min(1.0) + 0.002).powf(0.75)
            * (1.0 - self.dark).powi(3)
            * (self.lit / 0.35).clamp(0.01, 1.0)
    }
}

struct Transport<'a> {
    search: &'a Search<'a>,
    preview: Preview,
    links: Vec<Vec<usize>>,
}

/// The irradiance at each pixel.
type Irradiance = Vec<Vec3>;

fn sum(a: &[Vec3], factor: f64, b: &[Vec3]) -> Irradiance {
    a.iter().zip(b).map(|(a, b)| a + factor as f32 * b).collect()
}

impl Transport<'_> {
    /// `is_solid` is asked about a surface as the light sees it.
    fn is_lit(&self, pixel: &Pixel, toward: Vec3, reach: f32, is_solid: impl Fn(Surface) -> bool) -> bool {
        let Search { scene, hidden, .. } = self.search;
        let (origin, reach) =
            (pixel.hit.position + scene.proxy.tolerance * pixel.hit.normal, reach - 3.0 * scene.proxy.tolerance);
        scene
            .cast(origin, toward, reach, |it| !hidden[it.object] && is_solid(Surface { is_back: !it.is_back, ..it }))
            .is_none()
    }

    fn sun(&self, sun: Sun, backs_cast_shadows: bool) -> Irradiance {
        let (toward, objects) = (-sun.direction.as_vec3(), &self.search.scene.objects);
        let is_solid =
            |it: Surface| objects[it.object].role != Role::Dome && (backs_cast_shadows || it.two_sided || !it.is_back);
        let light = |pixel: &Pixel| {
            let cosine = pixel.hit.normal.dot(toward);
            let is_lit = cosine > 0.0 && (pixel.is_dome || self.is_lit(pixel, toward, f32::MAX, is_solid));
            if is_lit { cosine * sun.irradiance.as_vec3() } else { Vec3::ZERO }
        };
        self.preview.pixels.iter().map(light).collect()
    }

    /// The lamps' irradiance, counting only each pixel's strongest few.
    fn lamps(&self, lamps: &[Lamp]) -> Irradiance {
        let light = |pixel: &Pixel| {
            let position = self.search.scene.world_from_local(pixel.hit.position);
            let unshadowed = |lamp: &Lamp| {
                let offset = (lamp.position - position).as_vec3();
                let amount = offset.normalize_or_zero().dot(pixel.hit.normal)
                    * lamp.irradiance_at(position - lamp.position) as f32;
                (amount > 0.0 && amount.is_finite()).then(|| (amount * lamp.colour.as_vec3(), offset))
            };
            let mut lights: Vec<_> = lamps.iter().filter_map(unshadowed).collect();
            lights.sort_unstable_by(|a, b| b.0.max_element().total_cmp(&a.0.max_element()));
            let reaches = |offset: Vec3| self.is_lit(pixel, offset.normalize(), offset.length(), |it| !it.glows);
            lights.into_iter().take(4).filter(|(_, offset)| reaches(*offset)).map(|(light, _)| light).sum()
        };
        self.preview.pixels.iter().map(light).collect()
    }

    fn expose(&self, irradiance: &[Vec3]) -> Exposure {
        let pixels = &self.preview.pixels;
        let direct: Vec<_> = pixels.iter().zip(irradiance).map(|(pixel, light)| pixel.albedo / PI * light).collect();
        let gathered = |links: &Vec<usize>| links.iter().map(|&link| direct[link]).sum::<Vec3>() / BOUNCE_RAYS as f32;
        let bounce: Vec<_> =
            pixels.iter().zip(&self.links).map(|(pixel, links)| pixel.albedo * gathered(links)).collect();
        let whole = sum(&direct, 1.0, &bounce);
        let share = |holds: &dyn Fn(usize) -> bool| {
            let on_subject = (0..pixels.len()).filter(|&index| pixels[index].is_subject);
            on_subject.clone().filter(|&index| holds(index)).count() as f32 / on_subject.count().max(1) as f32
        };
        let interest = |&index: &usize| {
            let (pixel, light) = (&pixels[index], bounce[index]);
            let stands_out =
                (light.max_element() + light.max_element() - light.min_element()) / (whole[index].max_element() + 0.1);
            let place =
                if self.preview.is_on_open_surface(pixel) { 1.0 } else { 0.2 } * (0.75 - pixel.offset.length() as f32);
            (stands_out + 1e-4) * place * if pixel.is_subject { 1.0 } else { 0.5 }
        };
        let central = (0..pixels.len()).filter(|&index| pixels[index].offset.abs().max_element() < 0.42);
        let total = |light: &[Vec3]| light.iter().copied().map(mean_of_parts).sum::<f32>();
        let brightest = |of_subject: bool| {
            let lights = whole.iter().zip(pixels).filter(|(_, pixel)| pixel.is_subject || !of_subject);
            percentile(lights.map(|(light, _)| light.max_element()), 0.9)
        };
        Exposure {
            lit: share(&|index| irradiance[index].max_element() > 0.25),
            // What is black in any light is no fault of this one.
            dark: share(&|index| whole[index].max_element() < BLACK.min(0.1 * pixels[index].albedo.max_element())),
            bounce: total(&bounce) / total(&whole).max(1e-9),
            highlight: brightest(false).max(0.8 * brightest(true)),
            focus: central
                .map(|index| (interest(&index), index))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, index)| pixels[index].hit.position),
        }
    }

    /// The file's own if it will do, and otherwise the best of ours, as bright as the picture allows.
    fn choose_sun(&self, camera: Camera) -> (Sun, bool, Irradiance) {
        let (scene, back) = (self.search.scene, -camera.lens().forward);
        let own = scene.catalogue.suns.first().map(|(_, sun)| (*sun, true, self.sun(*sun, true)));
        if let Some(own) = own.filter(|(.., light)| self.expose(light).lit >= MIN_LIT) {
            return own;
        }
        let (azimuth, elevation) = (back.x.atan2(back.z).to_degrees(), back.y.clamp(-1.0, 1.0).asin().to_degrees());
        let best = |backs_cast_shadows: bool| {
            let trials = SUNS.into_iter().chain([(-12.0, elevation + 8.0, 0.5)]).map(|(turn, elevation, prior)| {
                let sun =
                    Sun { direction: -heading(azimuth + turn, elevation), irradiance: DVec3::splat(Sun::DAYLIGHT) };
                let light = self.sun(sun, backs_cast_shadows);
                let exposure = self.expose(&light);
                (prior * exposure.score(), exposure, (sun, backs_cast_shadows, light))
            });
            trials.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are suns to try")
        };
        let solid = best(true);
        // Shining through walls is a liberty, taken only where it clearly helps.
        let has_backs = scene.materials.iter().any(|material| !material.two_sided);
        let through = (has_backs && solid.1.lit < 0.35).then(|| best(false)).filter(|it| 0.5 * it.0 > solid.0);
        let (_, exposure, (sun, backs_cast_shadows, light)) = through.unwrap_or(solid);
        let gain = f64::from((3.0 * 0.6 / exposure.highlight.max(0.1)).clamp(3.0, 9.0).round()) / Sun::DAYLIGHT;
        let light = light.iter().map(|light| light * gain as f32).collect();
        (Sun { irradiance: gain * sun.irradiance, ..sun }, backs_cast_shadows, light)
    }

    /// Points ahead of the camera and above it, in the open.
    fn places_for_a_lamp(&self, camera: Camera) -> impl Iterator<Item = DVec3> {
        let (Search { scene, hidden, .. }, lens) = (self.search, camera.lens());
        let reach = self.preview.median_distance();
        let advanced = move |from: Vec3, way: Vec3, most: f32| {
            from + way
                * scene.cast(from, way, most / 0.6, |it| !hidden[it.object]).map_or(most, |hit| 0.6 * hit.distance)
        };
        [(0.6, 0.0), (0.5, 0.5), (0.5, -0.5), (0.25, 0.8)].into_iter().map(move |(ahead, aside): (f32, f64)| {
            let way = (lens.forward + aside * lens.right).normalize().as_vec3();
            let below = advanced(scene.local_from_world(camera.position), way, ahead * reach);
            scene.world_from_local(advanced(below, Vec3::Y, 0.25 * reach))
        })
    }
}

/// The factor that brings this light's middle to a good level, and keeps its brightest spots from washing out.
fn exposing_factor(irradiance: &[Vec3]) -> Option<f64> {
    let levels = irradiance.iter().map(|light| light.max_element());
    let factors =
        [(0.5, 1.2), (0.9, 3.0), (0.99, 9.0)].map(|(share, most)| most / f64::from(percentile(levels.clone(), share)));
    let factor = factors.into_iter().fold(f64::INFINITY, f64::min);
    // Two digits are enough to read.
    format!("{factor:.1e}").parse().ok().filter(|factor| (1e-15..=1e15).contains(factor))
}

pub fn best(search: &Search, candidate: Candidate) -> Trial {
    let (scene, camera) = (search.scene, candidate.camera);
    let preview = Preview::new(search, camera, ROWS);
    let merit = preview.merit(&candidate);
    let transport = Transport { search, links: preview.bounce_links(search), preview };
    let (sun, backs_cast_shadows, sunlight) = transport.choose_sun(camera);

    let (lamps, none) = (transport.lamps(&scene.lamps), vec![Vec3::ZERO; sunlight.len()]);
    let brightest = scene.lamps.iter().map(|lamp| lamp.typical_irradiance(scene.subject_size())).fold(0.0, f64::max);
    let unseen = if brightest > 0.0 { brightest.recip().clamp(1e-15, 1e15) } else { 1.0 };
    let mut lamp_strength = exposing_factor(&lamps).unwrap_or(unseen);
    // Emitters that light little of the subject, such as a car's headlamps, are not there to light it.
    if scene.lamps.iter().all(Lamp::is_area) && transport.expose(&sum(&none, lamp_strength, &lamps)).lit < 0.25 {
        lamp_strength = lamp_strength.min(1.0);
    }
    let lamps = sum(&none, lamp_strength, &lamps);

    let mut ways = vec![(1.0, None, 1.0, lamps.clone())];
    if transport.expose(&lamps).lit >= 0.25 && scene.catalogue.suns.is_empty() {
        ways.extend([(0.0, None, 4.0, lamps.clone()), (0.25, None, 2.0, lamps.clone())]);
    }
    let plain = transport.expose(&sum(&lamps, 1.0, &sunlight));
    if plain.lit < MIN_LIT || (candidate.is_inside && plain.dark > 0.2) {
        for position in transport.places_for_a_lamp(camera) {
            let fill = transport.lamps(&[Lamp { position, ..Lamp::new(LampKind::Point) }]);
            let Some(intensity) = exposing_factor(&fill) else { continue };
            // A lamp of ours is a last resort, and is wasted on an empty room. It may also only help the sun.
            let worth = (transport.preview.detail() / 24.0).min(1.0).powi(2);
            for (share, prior) in [(1.0, 0.12), (0.2, 0.42 * (plain.lit / 0.25).min(1.0))] {
                ways.push((
                    1.0,
                    Some((position, share * intensity)),
                    prior * worth,
                    sum(&lamps, share * intensity, &fill),
                ));
            }
        }
    }
    let trials = ways.into_iter().map(|(share, fill_lamp, prior, lamps)| {
        let exposure = transport.expose(&sum(&lamps, share, &sunlight));
        Trial {
            camera,
            score: prior * merit * exposure.score(),
            lamp_strength,
            has_ground: search.has_ground,
            sun,
            sunlight: share,
            backs_cast_shadows,
            fill_lamp,
            focus: exposure.focus.map_or(camera.target, |focus| scene.world_from_local(focus)),
        }
    });
    trials.max_by(|a, b| a.score.total_cmp(&b.score)).expect("the sun is always tried")
}
