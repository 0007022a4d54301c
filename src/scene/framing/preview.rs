//! What a camera sees of the proxy, in a few hundred pixels.

use glam::{DVec2, dvec2};

use super::Setup;
use crate::scene::exposure::percentile;
use crate::scene::proxy::{Hit, ProxyTriangle};
use crate::scene::{Camera, Role};

/// The shape of the window's viewport at its narrowest.
pub const ASPECT: f64 = 4.0 / 3.0;
/// Enough rows to rank cameras by, and to try lights on.
const SKETCH_ROWS: usize = 15;
const LIT_ROWS: usize = 21;
/// Two hits lie on much the same surface if their normals have this cosine, and their distances differ by this share.
const SAME_FACING: f32 = 0.5;
const SAME_DISTANCE: f32 = 0.2;

pub struct Pixel {
    pub hit: Hit,
    pub surface: ProxyTriangle,
    pub is_subject: bool,
    pub is_dome: bool,
    /// The offset from the picture's centre, in picture heights.
    pub offset: DVec2,
}

pub struct Preview {
    pub camera: Camera,
    rows: usize,
    /// The pixels that show something.
    pub pixels: Vec<Pixel>,
    /// Row by row, each place's index among them.
    grid: Vec<Option<usize>>,
}

impl Preview {
    pub fn sketch(setup: &Setup, camera: Camera) -> Self {
        Self::new(setup, camera, SKETCH_ROWS)
    }

    pub fn to_be_lit(setup: &Setup, camera: Camera) -> Self {
        Self::new(setup, camera, LIT_ROWS)
    }

    fn new(Setup { scene, hidden, .. }: &Setup, camera: Camera, rows: usize) -> Self {
        let (columns, mut pixels) = ((rows as f64 * ASPECT).round() as usize, Vec::new());
        let grid = (0..rows * columns).map(|index| {
            let place = dvec2((index % columns) as f64, (index / columns) as f64) + 0.5;
            let offset = place / rows as f64 - 0.5 * dvec2(ASPECT, 1.0);
            let hit = scene.seen_at(&camera, offset, hidden)?;
            let (surface, is_dome) = (scene.proxy.triangles[hit.triangle], scene.object_of(&hit).role == Role::Dome);
            pixels.push(Pixel { hit, surface, is_subject: scene.is_on_subject(&hit), is_dome, offset });
            Some(pixels.len() - 1)
        });
        Self { camera, rows, grid: grid.collect(), pixels }
    }

    pub fn on_subject(&self) -> impl Iterator<Item = &Pixel> + Clone {
        self.pixels.iter().filter(|pixel| pixel.is_subject)
    }

    /// The share of the picture that shows the subject.
    pub fn subject_share(&self) -> f32 {
        self.on_subject().count() as f32 / self.grid.len() as f32
    }

    /// The share of the picture that shows anything.
    pub fn covered_share(&self) -> f32 {
        self.pixels.len() as f32 / self.grid.len() as f32
    }

    /// The distance that this share of the subject's pixels are nearer than.
    pub fn distance(&self, share: f32) -> f32 {
        percentile(self.on_subject().map(|pixel| pixel.hit.distance), share)
    }

    pub fn pixel_at(&self, offset: DVec2) -> Option<usize> {
        let (place, columns) = ((offset + 0.5 * dvec2(ASPECT, 1.0)) * self.rows as f64, self.grid.len() / self.rows);
        let is_inside = place.min_element() >= 0.0 && place.x < columns as f64 && place.y < self.rows as f64;
        is_inside.then(|| self.grid[place.y as usize * columns + place.x as usize])?
    }

    /// Those of the four pixels beside this one that show much the same surface.
    pub fn neighbours(&self, pixel: &Pixel) -> impl Iterator<Item = usize> {
        let beside = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| pixel.offset + way / self.rows as f64);
        let beside = beside.into_iter().filter_map(|offset| self.pixel_at(offset));
        beside.filter(|&index| self.pixels[index].shows(&pixel.hit))
    }
}

impl Pixel {
    /// Whether it shows much the same surface as a hit, whose distance is from the camera.
    pub fn shows(&self, hit: &Hit) -> bool {
        self.hit.normal.dot(hit.normal) > SAME_FACING && (hit.distance / self.hit.distance - 1.0).abs() < SAME_DISTANCE
    }

    /// Whether nothing stands between the camera and a point under this pixel, at this distance.
    pub fn reaches(&self, distance: f32) -> bool {
        distance < (1.0 + SAME_DISTANCE) * self.hit.distance
    }
}
