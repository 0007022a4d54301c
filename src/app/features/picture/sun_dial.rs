//! A ball that is lit as the scene is, with a sun to drag. The sun lies the way that the light comes from on screen.

use std::f64::consts::{FRAC_PI_2, PI};

use egui::Mesh;
use glam::{DVec2, DVec3, dvec2};

use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::theme::DARK;
use crate::app::ui::widgets::arrows;
use crate::scene::{Camera, Sun};

const RADIUS: f32 = 34.0;
const MARGIN: f32 = 14.0;
/// How far the dial reaches from the picture's right edge.
pub const WIDTH: f32 = MARGIN + 2.0 * RADIUS;
const SUNLIGHT: Color32 = Color32::from_rgb(255, 244, 214);
/// The ball's share of the radius. A sun over the ball is behind the camera, and one beyond it is behind the scene.
const BALL: f64 = 0.66;
/// The sun cannot be dragged below this height, where it would light nothing.
const MIN_ELEVATION: f64 = 0.03;
const HELP: &str = "Drag the sun. Over the ball it shines from your side, and beyond the ball from behind the scene.";

/// From a direction with x to the right, y up and z toward the viewer, to the dial with y up.
fn place_of(to_sun: DVec3) -> DVec2 {
    let angle = to_sun.z.clamp(-1.0, 1.0).acos();
    let reach =
        if angle < FRAC_PI_2 { BALL * angle / FRAC_PI_2 } else { 1.0 - (1.0 - BALL) * (PI - angle) / FRAC_PI_2 };
    to_sun.truncate().normalize_or(DVec2::Y) * reach
}

fn direction_at(place: DVec2) -> DVec3 {
    let reach = place.length().min(0.98);
    let angle = FRAC_PI_2 * if reach < BALL { reach / BALL } else { 2.0 - (1.0 - reach) / (1.0 - BALL) };
    (place.normalize_or_zero() * angle.sin()).extend(angle.cos())
}

pub fn show(ui: &mut Ui, room: Rect, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    let centre = room.right_top() + vec2(-RADIUS - MARGIN, RADIUS + MARGIN);
    let response = ui.interact(
        Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS + 12.0)),
        ui.scope_id().with("sun"),
        Sense::drag(),
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, tr!("Sun dial")));

    let settings = &cx.session.settings;
    let (lens, to_sun) = (Camera::of(settings).lens(), -settings.light_direction.normalize_or(DVec3::NEG_Y));
    let seen = lens.measure(to_sun) * DVec3::new(1.0, 1.0, -1.0);
    let sun = centre + vec2(place_of(seen).x as f32, -place_of(seen).y as f32) * RADIUS;

    let pushed = Some(arrows(&response)).filter(|&push| push != Vec2::ZERO).map(|push| sun + 2.0 * push);
    if let Some(pointer) = response.interact_pointer_pos().or(pushed) {
        let offset = (pointer - centre) / RADIUS;
        let wanted = direction_at(dvec2(offset.x.into(), (-offset.y).into()));
        let wanted = lens.right * wanted.x + lens.up * wanted.y - lens.forward * wanted.z;
        let direction = -wanted.with_y(wanted.y.max(MIN_ELEVATION)).normalize();
        actions.emit(SettingsAction::SetSun(Sun { direction, irradiance: settings.light_radiance }));
    }

    let painter = ui.painter_at(room);
    let rim = if response.hovered() || response.dragged() { DARK.text } else { DARK.muted };
    painter.circle(centre, RADIUS, DARK.well.gamma_multiply(0.82), Stroke::new(1.0, rim));
    painter.add(lit_ball(centre, seen));
    painter.circle_filled(sun, 10.5, DARK.well.gamma_multiply(0.75));
    for spoke in 0..8 {
        let way = Vec2::angled(spoke as f32 * std::f32::consts::FRAC_PI_4);
        painter.line_segment([sun + way * 7.0, sun + way * 10.0], Stroke::new(1.5, SUNLIGHT));
    }
    // Below the horizon it is drawn hollow.
    painter.circle(sun, 4.5, if to_sun.y >= 0.0 { SUNLIGHT } else { DARK.well }, Stroke::new(1.0, SUNLIGHT));
    response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text(tr!(HELP));
}

fn lit_ball(centre: Pos2, to_sun: DVec3) -> Mesh {
    const RINGS: u32 = 8;
    const SPOKES: u32 = 40;
    let mut mesh = Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let (across, toward) = (FRAC_PI_2 * f64::from(ring) / f64::from(RINGS)).sin_cos();
        let place = DVec2::from_angle(2.0 * PI * f64::from(spoke) / f64::from(SPOKES)) * across;
        let shade = (0.04 + 0.5 * place.extend(toward).dot(to_sun).max(0.0)).powf(1.0 / 2.2);
        let offset = vec2(place.x as f32, -place.y as f32) * BALL as f32 * RADIUS;
        mesh.colored_vertex(centre + offset, Color32::from_gray((255.0 * shade) as u8));
        if ring > 0 {
            let [here, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
            mesh.add_triangle(here, next, here - SPOKES);
            mesh.add_triangle(next, next - SPOKES, here - SPOKES);
        }
    }
    mesh
}

#[test]
fn the_sun_lies_on_the_dial_the_way_that_its_light_comes_from_and_a_drag_puts_it_under_the_pointer() {
    for to_sun in [DVec3::new(-0.5, 0.6, 0.62), DVec3::new(0.3, 0.2, -0.9)].map(DVec3::normalize) {
        assert!(place_of(to_sun).angle_to(to_sun.truncate()).abs() < 1e-9);
        assert!(direction_at(place_of(to_sun)).abs_diff_eq(to_sun, 1e-9));
    }
}
