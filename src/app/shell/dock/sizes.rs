//! Shares in points: when the window is resized, side panels keep their size and pictures take the rest.

use egui::{Vec2, vec2};
use egui_tiles::{Container, LinearDir, Tile, TileId, Tiles};

use crate::app::shell::panels::Panel;

/// The docking crate gives a newly placed tile a share of 1.
const UNSIZED: f32 = 8.0;

/// Along one axis: the size that a tile would like, and whether it has a use for more.
fn preferred_size(tiles: &Tiles<&Panel>, id: TileId, axis: usize, window: Vec2) -> (f32, bool) {
    match tiles.get(id) {
        Some(Tile::Pane(panel)) => (panel.size.max(vec2(panel.width_share * window.x, 0.0))[axis], panel.grows[axis]),
        Some(Tile::Container(container)) => {
            let is_along = matches!(container, Container::Linear(linear) if axis_of(linear.dir) == axis);
            let open = container.children().filter(|&&child| tiles.is_visible_in_layout(child));
            open.map(|&child| preferred_size(tiles, child, axis, window))
                .fold((0.0, false), |(size, grows), (more, also)| {
                    (if is_along { size + more } else { size.max(more) }, grows || also)
                })
        }
        None => (0.0, false),
    }
}

fn axis_of(direction: LinearDir) -> usize {
    usize::from(direction == LinearDir::Vertical)
}

pub fn distribute(tiles: &mut Tiles<&Panel>, id: TileId, room: Vec2, window: Vec2) {
    let Some(container) = tiles.get_container(id).cloned() else { return };
    let open: Vec<_> = container.children().copied().filter(|&child| tiles.is_visible_in_layout(child)).collect();
    let Container::Linear(mut linear) = container else {
        return open.into_iter().for_each(|child| distribute(tiles, child, room, window));
    };
    let axis = axis_of(linear.dir);
    let sized = |&child: &TileId| {
        let (size, grows) = preferred_size(tiles, child, axis, window);
        (child, Some(linear.shares[child]).filter(|&share| share > UNSIZED).unwrap_or(size), grows)
    };
    let parts: Vec<_> = open.iter().map(sized).collect();
    let total = |growing| parts.iter().filter(|(.., grows)| *grows == growing).map(|(_, size, _)| size).sum::<f32>();
    // In too small a room the shares add up to more than it, and all parts shrink alike.
    let spare = (room[axis] - total(false)).max(0.25 * total(false)).max(100.0);
    let stretch = if total(true) > 0.0 { spare / total(true) } else { 1.0 };
    let whole = total(false) + stretch * total(true);
    for &(child, size, grows) in &parts {
        let (size, mut inner) = (if grows { size * stretch } else { size }, room);
        linear.shares.set_share(child, size);
        inner[axis] *= size / whole;
        distribute(tiles, child, inner, window);
    }
    tiles.insert(id, Tile::Container(linear.into()));
}

/// Leaves every height to its panels again.
pub fn forget_heights(tiles: &mut Tiles<&Panel>) {
    for tile in tiles.tiles_mut() {
        if let Tile::Container(Container::Linear(linear)) = tile
            && linear.dir == LinearDir::Vertical
        {
            linear.shares = Default::default();
        }
    }
}
