//! The outside view: a second camera looks at the first one, at what it sees, and at the chosen pixel's rays.

use std::f64::consts::{FRAC_PI_2, TAU};

use egui::{Align2, Button, Color32, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::{DVec3, dvec2};

use super::picture::{legend, pointer, tags};
use crate::app::Desk;
use crate::app::action::Action;
use crate::app::pictures::Subject;
use crate::app::theme::{self, Inked};
use crate::app::widgets::{
    HALO, WHOLE_TEXTURE, arrows, button, paint_dashes, paint_line, paint_mark, paint_tag, pixels_in,
};
use crate::render::{Onlooker, SunBox};
use crate::scene::{Bounds, Camera, Lens};
use crate::settings::Sampling;
use crate::trace::{Ray, Surface, Verdict};

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let (room, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - legend::HEIGHT);
    if room.size().min_elem() < 2.0 {
        return;
    }
    let camera = desk.state.outside_camera.unwrap_or_else(|| overview(desk));
    let [r, g, b, _] = ui.ink().well.to_array();
    let onlooker = Onlooker { camera, background: [r, g, b] };
    let size = pixels_in(ui, room.size()).with_area_at_most(1920 * 1080);
    let texture = desk.pictures.order(ui.scope_id(), Subject::Outside(onlooker), size, true);
    ui.painter().image(texture, room, WHOLE_TEXTURE, Color32::WHITE);

    let easel = Easel { painter: ui.painter_at(room), room, onlooker };
    easel.frustum(desk);
    if desk.state.show_sun {
        easel.sun(desk);
    }
    if let Some((trace, surface)) = desk.trace().and_then(|trace| Some((trace, trace.surface.as_ref()?))) {
        easel.hemisphere(surface, desk.state.settings.indirect_sampling);
        if let Some((current, step, _)) = desk.current().filter(|_| desk.state.show_rays) {
            trace.rays.iter().filter(|ray| ray.number != current.number).for_each(|ray| easel.other_ray(ray));
            easel.current_ray(current, step, Camera::of(&desk.engine.shot().settings));
        }
    }

    let response = ui.interact(room, ui.scope_id().with("outside"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, tr!("The outside view")));
    let push = arrows(&response);
    let turned = (push != Vec2::ZERO).then(|| camera.orbited(0.1 * dvec2(push.x.into(), push.y.into())));
    actions.extend(
        pointer::steered(camera, &response, desk).or(turned).map(|camera| Action::SetOutsideCamera(Some(camera))),
    );
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
    actions.extend(clicked.and_then(|point| easel.ray_near(point, &desk.trace()?.rays)).map(Action::ChooseRay));

    tags::show(ui, room, desk, actions);
    legend::strip(ui, foot, 620.0, |ui| {
        ui.weak(tr!("In colour: the depth buffer."));
        legend::swatch(ui, theme::DARK.surface, tr!("its back"));
        ui.weak(tr!("Ghosts:"));
        for verdict in [Verdict::Hidden, Verdict::OffScreen] {
            legend::swatch(ui, theme::rgb(verdict.colour()), tr!(verdict.label()));
        }
        ui.weak(tr!("Lobe: the pdf."));
    });
}

pub fn tools(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let whole = Button::selectable(desk.state.outside_camera.is_none(), tr!("Overview"));
    button(
        ui,
        whole,
        &tr!("Stand aside from the first camera, and follow it"),
        Action::SetOutsideCamera(None),
        actions,
    );
    let sun = Button::selectable(desk.state.show_sun, tr!("Sun"));
    button(
        ui,
        sun,
        &tr!("Draw the shadow map's box, and the line from the chosen pixel to the sun"),
        Action::ToggleSun,
        actions,
    );
    if let Some((ray, ..)) = desk.current().filter(|(ray, ..)| ray.point_at(ray.distance).is_finite()) {
        let close = Action::SetOutsideCamera(Some(beside(ray, desk)));
        button(
            ui,
            Button::new(tr!("Ray")).frame_when_inactive(false),
            &tr!("Look at the current ray from its side"),
            close,
            actions,
        );
    }
}

/// How deep the first camera's frustum is drawn.
fn reach(desk: &Desk) -> f64 {
    let camera = Camera::of(&desk.engine.shot().settings);
    let farthest = f64::from(desk.gauges.depths(desk.engine)[1]);
    if farthest > 0.0 {
        farthest.min(4.0 * camera.distance().max(0.25 * farthest))
    } else {
        camera.distance().max(1e-9)
    }
}

/// From the side and above, with the first camera and all that it sees in the frame.
fn overview(desk: &Desk) -> Camera {
    let (first, reach) = (Camera::of(&desk.engine.shot().settings), reach(desk));
    let lens = first.lens();
    if desk.state.show_sun {
        let corners = SunBox::corners(desk.engine.shot());
        let (target, across) =
            (corners[0].midpoint(corners[7]), Lens::along(desk.state.settings.light_direction).right);
        let aside = across * across.dot(-lens.forward).signum() + 0.3 * (DVec3::Y - lens.forward);
        return Camera {
            position: target + 1.35 * corners[0].distance(corners[7]) * aside.normalize(),
            target,
            fov: 45.0,
        };
    }
    let target = first.position + 0.56 * reach * lens.forward;
    let aside = (lens.right - 0.6 * lens.forward + 0.55 * lens.up).normalize();
    Camera { position: target + aside * reach * (1.05 + 0.6 * first.spread().min(3.0)), target, fov: 45.0 }
}

/// Square on to the plane through the ray and the first camera, in which all its depth tests happen.
fn beside(ray: &Ray, desk: &Desk) -> Camera {
    let first = Camera::of(&desk.engine.shot().settings);
    let length =
        f64::from(ray.distance.max(ray.true_hit().map_or(0.0, |hit| hit.distance))).max(0.02 * desk.scene().size());
    let (way, target) = (ray.direction.as_dvec3(), ray.point_at(length as f32 / 2.0));
    let to_camera = (first.position - target).normalize_or(DVec3::Z);
    let across = way.cross(to_camera).normalize_or(first.lens().right);
    let facing =
        desk.trace().and_then(|trace| trace.surface.as_ref()).map_or(DVec3::Y, |surface| surface.normal.as_dvec3());
    let side = if across.dot(facing + first.lens().right.reject_from(way) * 0.1 + DVec3::Y * 0.2) < 0.0 {
        -across
    } else {
        across
    };
    Camera { position: target + (side + 0.6 * to_camera).normalize() * 2.0 * length, target, fov: 45.0 }
}

/// Draws points and lines of the scene over the onlooker's picture. Nothing hides them.
struct Easel {
    painter: Painter,
    room: Rect,
    onlooker: Onlooker,
}

impl Easel {
    fn place(&self, point: DVec3) -> Option<Pos2> {
        let offset = self.onlooker.camera.project(point)?;
        Some(self.room.center() + vec2(offset.x as f32, offset.y as f32) * self.room.height())
            .filter(|place| place.is_finite())
    }

    /// The part that lies beyond the near plane.
    fn segment(&self, from: DVec3, to: DVec3) -> Option<[Pos2; 2]> {
        let Onlooker { camera, .. } = self.onlooker;
        let [a, b] = [from, to].map(|end| (end - camera.position).dot(camera.lens().forward) - self.onlooker.near());
        let cut = from.lerp(to, a / (a - b));
        (a.max(b) > 0.0).then_some(())?;
        Some([self.place(if a < 0.0 { cut } else { from })?, self.place(if b < 0.0 { cut } else { to })?])
    }

    fn line(&self, from: DVec3, to: DVec3, width: f32, colour: Color32) {
        self.segment(from, to).inspect(|&ends| paint_line(&self.painter, ends, width, colour));
    }

    fn dashes(&self, from: DVec3, to: DVec3, colour: Color32, dash: f32) {
        self.segment(from, to).inspect(|&ends| paint_dashes(&self.painter, ends, colour, dash));
    }

    fn wire(&self, points: impl IntoIterator<Item = DVec3>, stroke: Stroke) {
        let points: Vec<_> = points.into_iter().collect();
        points
            .windows(2)
            .filter_map(|pair| self.segment(pair[0], pair[1]))
            .for_each(|ends| _ = self.painter.line_segment(ends, stroke));
    }

    fn mark(&self, point: DVec3, radius: f32, mark: (theme::Glyph, Color32)) {
        self.place(point).inspect(|&place| paint_mark(&self.painter, place, radius, mark));
    }

    fn frustum(&self, desk: &Desk) {
        let (shot, ink) = (desk.engine.shot(), self.painter.ink());
        let (first, reach) = (Camera::of(&shot.settings), reach(desk));
        let (lens, aspect) = (first.lens(), f64::from(shot.size.width) / f64::from(shot.size.height));
        let corners = |depth: f64| {
            let corner =
                |(x, y): (f64, f64)| lens.forward + (lens.right * x * aspect + lens.up * y) * first.spread() / 2.0;
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .map(|side| first.position + depth * corner(side))
        };
        for (depth, stroke) in
            [(reach, Stroke::new(1.0, ink.muted.gamma_multiply(0.6))), (0.07 * reach, Stroke::new(1.6, ink.text))]
        {
            self.wire(corners(depth), stroke);
            corners(depth)[1..].iter().for_each(|&corner| self.wire([first.position, corner], stroke));
        }
        if let Some(place) = self.place(first.position) {
            self.painter.circle_filled(place, 3.5, ink.text);
            paint_tag(&self.painter, place + vec2(0.0, 22.0), Align2::CENTER_TOP, tr!("camera"));
        }
    }

    /// The line is dashed beyond whatever really blocks it.
    fn sun(&self, desk: &Desk) {
        let (shot, colour) = (desk.engine.shot(), theme::ORANGE);
        let corners = SunBox::corners(shot);
        for ends in Bounds::EDGES {
            self.wire(ends.map(|end| corners[end]), Stroke::new(if ends[1] < 4 { 2.0 } else { 0.8 }, colour));
        }
        self.place(corners[0].midpoint(corners[1]))
            .inspect(|&place| _ = paint_tag(&self.painter, place, Align2::CENTER_BOTTOM, tr!("shadow map")));
        let Some(surface) = desk.trace().and_then(|trace| trace.surface.as_ref()) else { return };
        let to_sun = -Lens::along(shot.settings.light_direction).forward;
        let on_map = surface.position + to_sun * (corners[0] - surface.position).dot(to_sun);
        let blocker = super::shadow::test(desk)
            .and_then(|test| Some(test.as_ref().as_ref()?.truth.as_ref()?.blocker.as_ref()?.1));
        let stop = blocker.map_or(on_map, |distance| surface.position + to_sun * f64::from(distance));
        self.dashes(stop, on_map, colour, 4.0);
        self.line(surface.position, stop, 2.0, colour);
        self.mark(on_map, 3.5, (theme::Glyph::Square, colour));
        blocker.inspect(|_| self.mark(stop, 9.0, theme::TRUE_HIT));
    }

    /// The lobe reaches as far in each direction as the pdf is high there, with the hemisphere at 1/π.
    fn hemisphere(&self, surface: &Surface, sampling: Sampling) {
        let lens = Lens::along(surface.normal.as_dvec3());
        let radius = 0.085 * self.onlooker.camera.spread() * self.onlooker.camera.position.distance(surface.position);
        let dome = |reach: fn(f64) -> f64, stroke: Stroke| {
            let point = |theta: f64, phi: f64| {
                let way = (lens.right * phi.cos() + lens.up * phi.sin()) * theta.sin() + lens.forward * theta.cos();
                surface.position + radius * reach(theta) * way
            };
            let shares = |count: u32| (0..=count).map(move |index| f64::from(index) / f64::from(count));
            shares(3)
                .skip(1)
                .for_each(|ring| self.wire(shares(32).map(|turn| point(ring * FRAC_PI_2, turn * TAU)), stroke));
            shares(8)
                .skip(1)
                .for_each(|spoke| self.wire(shares(12).map(|down| point(down * FRAC_PI_2, spoke * TAU)), stroke));
        };
        dome(|_| 1.0, Stroke::new(2.2, Color32::from_black_alpha(60)));
        dome(|_| 1.0, Stroke::new(0.8, Color32::from_white_alpha(170)));
        let lobe = Stroke::new(1.2, theme::DARK.ray.gamma_multiply(0.9));
        match sampling {
            Sampling::Cosine => dome(f64::cos, lobe),
            Sampling::Uniform => dome(|_| 0.5, lobe),
            Sampling::Mirror => {}
        }
        self.mark(surface.position, 3.0, (theme::Glyph::Disc, Color32::WHITE));
    }

    fn other_ray(&self, ray: &Ray) {
        let (end, mark) = (ray.point_at(ray.distance), theme::mark_of_ray(ray));
        self.line(ray.origin, end, 1.0, mark.1.gamma_multiply(0.85));
        self.mark(end, 4.0, mark);
    }

    /// With the sight line along which the current step is compared with the depth buffer.
    fn current_ray(&self, ray: &Ray, step: usize, first: Camera) {
        let Some(now) = ray.steps.get(step) else { return };
        let (here, end, colours) = (ray.point_at(now.distance), ray.point_at(ray.distance), &theme::DARK);
        let on_sight_line = |depth: f32| first.position + (here - first.position) * f64::from(depth / now.ray_depth);
        if let Some(slab) = now.slab.filter(|_| now.ray_depth > 0.0) {
            self.dashes(first.position, on_sight_line(slab.front.max(now.ray_depth)), colours.surface, 2.0);
            self.line(
                on_sight_line(slab.front),
                on_sight_line(slab.back.unwrap_or(slab.front.max(now.ray_depth))),
                3.0,
                colours.surface,
            );
            self.mark(on_sight_line(slab.front), 3.0, (theme::Glyph::Square, colours.surface));
        }
        self.dashes(here, end, colours.ray, 4.0);
        self.line(ray.origin, here, 2.2, colours.ray);
        for place in
            ray.steps[..step].iter().step_by(step / 200 + 1).filter_map(|step| self.place(ray.point_at(step.distance)))
        {
            self.painter.circle(place, 2.4, colours.ray, Stroke::new(1.0, HALO));
        }
        if let Some(hit) = ray.true_hit() {
            self.dashes(end, hit.position, theme::TRUE_HIT.1, 2.0);
            self.mark(hit.position, 9.0, theme::TRUE_HIT);
        }
        self.mark(end, 5.0, theme::mark_of_ray(ray));
        self.mark(here, 9.8, (theme::Glyph::Ring, colours.ray));
    }

    /// The number of the ray that ends under the pointer.
    fn ray_near(&self, pointer: Pos2, rays: &[Ray]) -> Option<u32> {
        let gaps =
            rays.iter().filter_map(|ray| Some((self.place(ray.point_at(ray.distance))?.distance(pointer), ray.number)));
        gaps.filter(|(gap, _)| *gap < 14.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
    }
}
