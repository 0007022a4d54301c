//! What a camera sees of the proxy, in a few hundred pixels.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, Vec3, dvec2};

use super::{Candidate, Search, percentile};
use crate::scene::proxy::Hit;
use crate::scene::{Camera, Lens, Role};

/// The shape of the window's viewport at its narrowest.
pub const ASPECT: f64 = 4.0 / 3.0;
pub const BOUNCE_RAYS: usize = 12;

pub struct Pixel {
    pub hit: Hit,
    pub albedo: Vec3,
    pub is_subject: bool,
    pub is_dome: bool,
    /// The offset from the picture's centre, in picture heights.
    pub offset: DVec2,
}

pub struct Preview {
    camera: Camera,
    rows: usize,
    /// The pixels that show something.
    pub pixels: Vec<Pixel>,
    /// Row by row, each place's index among them.
    grid: Vec<Option<usize>>,
}

impl Preview {
    /// Enough to rank cameras by.
    pub fn sketch(search: &Search, camera: Camera) -> Self {
        Self::new(search, camera, 15)
    }

    pub fn new(Search { scene, hidden, .. }: &Search, camera: Camera, rows: usize) -> Self {
        let (columns, mut pixels) = (rows * 4 / 3, Vec::new());
        let grid = (0..rows * columns).map(|index| {
            let place = dvec2((index % columns) as f64, (index / columns) as f64) + 0.5;
            let offset = place / rows as f64 - 0.5 * dvec2(ASPECT, 1.0);
            let hit = scene.seen_at(&camera, offset, hidden)?;
            let (albedo, is_dome) =
                (scene.proxy.triangles[hit.triangle].albedo, scene.object_of(&hit).role == Role::Dome);
            pixels.push(Pixel { hit, albedo, is_subject: scene.is_on_subject(&hit), is_dome, offset });
            Some(pixels.len() - 1)
        });
        Self { camera, rows, grid: grid.collect(), pixels }
    }

    pub fn on_subject(&self) -> impl Iterator<Item = &Pixel> + Clone {
        self.pixels.iter().filter(|pixel| pixel.is_subject)
    }

    /// The share of the picture that the subject covers.
    pub fn subject(&self) -> f32 {
        self.on_subject().count() as f32 / self.grid.len() as f32
    }

    pub fn median_distance(&self) -> f32 {
        percentile(self.on_subject().map(|pixel| pixel.hit.distance), 0.5)
    }

    /// How many of the subject's triangles show.
    pub fn detail(&self) -> f32 {
        self.on_subject().map(|pixel| pixel.hit.triangle).collect::<HashSet<_>>().len() as f32
    }

    /// It grows with the subject's share and the detail in sight, and falls where one wall or a void fills the picture.
    pub fn merit(&self, candidate: &Candidate) -> f32 {
        let (subject, count) = (self.subject(), self.on_subject().count().max(1) as f32);

        let mut facings = HashMap::<_, f32>::new();
        self.on_subject().for_each(|it| *facings.entry(it.hit.normal.round().as_ivec3()).or_default() += 1.0 / count);
        let one_wall = (2.35 - 3.0 * facings.into_values().fold(0.0, f32::max)).clamp(0.3, 1.0);
        let covered = self.pixels.len() as f32 / self.grid.len() as f32;
        let mut merit = candidate.preference * subject.sqrt() * self.detail().powf(0.25) * one_wall;
        merit *= (subject / 0.12).min(1.0) * (covered / 0.58).min(1.0).powi(2);
        if candidate.is_inside {
            // In a room, a long view with nothing right before the lens.
            let far = percentile(self.on_subject().map(|pixel| pixel.hit.distance), 0.8);
            let blocked = self.on_subject().filter(|pixel| pixel.hit.distance < 0.2 * far).count() as f32 / count;
            merit *= (subject / 0.96).min(1.0).powi(4) * (1.0 - blocked).powi(3);
        }
        merit
    }

    /// For each pixel, the pixels that its rays land on. A ray that lands out of sight is lost, as a marched one is.
    pub fn bounce_links(&self, Search { scene, hidden, .. }: &Search) -> Vec<Vec<usize>> {
        let mut random = fastrand::Rng::with_seed(0);
        let eye = scene.local_from_world(self.camera.position);
        let links = |Pixel { hit: from, .. }: &Pixel| {
            let lens = Lens::along(from.normal.as_dvec3());
            let landing = |ray: usize| {
                let squared = (ray as f64 + random.f64()) / BOUNCE_RAYS as f64;
                let across = DVec2::from_angle(std::f64::consts::TAU * random.f64()) * squared.sqrt();
                let way = lens.right * across.x + lens.up * across.y + lens.forward * (1.0 - squared).sqrt();
                let origin = from.position + scene.proxy.tolerance * from.normal;
                let hit = scene.cast(origin, way.as_vec3(), f32::MAX, |surface| surface.is_drawn(hidden))?;
                let index = self.pixel_at(self.camera.project(scene.world_from_local(hit.position))?)?;
                let seen = &self.pixels[index].hit;
                let is_it = (hit.position.distance(eye) / seen.distance - 1.0).abs() < 0.2;
                (is_it && hit.normal.dot(seen.normal) > 0.5).then_some(index)
            };
            (0..BOUNCE_RAYS).filter_map(landing).collect()
        };
        self.pixels.iter().map(links).collect()
    }

    fn pixel_at(&self, offset: DVec2) -> Option<usize> {
        let (place, columns) = ((offset + 0.5 * dvec2(ASPECT, 1.0)) * self.rows as f64, self.rows * 4 / 3);
        let is_inside = place.min_element() >= 0.0 && place.x < columns as f64 && place.y < self.rows as f64;
        is_inside.then(|| self.grid[place.y as usize * columns + place.x as usize])?
    }

    /// Whether the pixels around it show much the same surface, so that a finer picture would too.
    pub fn is_on_open_surface(&self, pixel: &Pixel) -> bool {
        [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().all(|way| {
            let beside = self.pixel_at(pixel.offset + way / self.rows as f64).map(|index| &self.pixels[index].hit);
            beside.is_some_and(|it| {
                it.normal.dot(pixel.hit.normal) > 0.5 && (it.distance / pixel.hit.distance - 1.0).abs() < 0.2
            })
        })
    }
}
