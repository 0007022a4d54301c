//! The arrangement of the panels in a form of our own, which stays readable when the docking crate changes.

use anyhow::{Result, ensure};
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use crate::app::shell::panels::{PANELS, Panel};
use crate::state::PanelId;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Panel {
        name: String,
        is_open: bool,
    },
    Tabs {
        tabs: Vec<Layout>,
        front: usize,
    },
    /// Each part with its width or height in points; 0 leaves that to its panels.
    Row(Vec<(f32, Layout)>),
    Column(Vec<(f32, Layout)>),
}

type PanelTiles = Tiles<&'static Panel>;

impl Layout {
    pub fn of(tiles: &PanelTiles, id: TileId) -> Option<Self> {
        let parts = |linear: &Linear| {
            linear
                .children
                .iter()
                .filter_map(|&child| Some((linear.shares[child].round(), Self::of(tiles, child)?)))
                .collect()
        };
        Some(match tiles.get(id)? {
            Tile::Pane(panel) => Self::Panel { name: panel.id.name().into(), is_open: tiles.is_visible(id) },
            Tile::Container(Container::Linear(linear)) if linear.dir == LinearDir::Horizontal => {
                Self::Row(parts(linear))
            }
            Tile::Container(Container::Linear(linear)) => Self::Column(parts(linear)),
            Tile::Container(container) => {
                let front = container.active_children(tiles).next();
                Self::Tabs {
                    tabs: container.children().filter_map(|&child| Self::of(tiles, child)).collect(),
                    front: container.children().position(|&child| Some(child) == front).unwrap_or(0),
                }
            }
        })
    }

    /// A panel that it does not name joins the tabs of one that has the same standard place.
    pub fn build(&self) -> Result<Tree<&'static Panel>> {
        let mut tiles = Tiles::default();
        let mut merged = Vec::new();
        let root = self.insert(&mut tiles, &mut merged)?.unwrap_or_else(|| tiles.insert_tab_tile(Vec::new()));
        let root = if tiles.get_container(root).is_some() { root } else { tiles.insert_tab_tile(vec![root]) };
        for panel in PANELS {
            if tiles.find_pane(&panel).is_none() {
                let neighbour =
                    PANELS.iter().filter(|other| other.place == panel.place).find_map(|other| tiles.find_pane(&other));
                let id = tiles.insert_pane(panel);
                tiles.set_visible(id, false);
                // One with a place of its own goes above the thumbnails.
                let strip = tiles.find_pane(&Panel::of(PanelId::Buffers)).and_then(|strip| tiles.parent_of(strip));
                let home = neighbour.or(strip).and_then(|id| tiles.parent_of(id)).unwrap_or(root);
                match tiles.get_mut(home) {
                    Some(Tile::Container(Container::Linear(linear))) if neighbour.is_none() => {
                        let place = linear.children.iter().position(|&child| Some(child) == strip);
                        linear.children.insert(place.unwrap_or(linear.children.len()), id);
                    }
                    Some(Tile::Container(container)) => container.add_child(id),
                    _ => {}
                }
            }
        }
        for id in merged.iter().filter_map(|panel| tiles.find_pane(panel)).collect::<Vec<_>>() {
            tiles.set_visible(id, true);
        }
        Ok(Tree::new(egui::Id::unique("dock"), root, tiles))
    }

    /// A panel that has become part of another gets no tile. If it was open, that other is added to `merged`.
    fn insert(&self, tiles: &mut PanelTiles, merged: &mut Vec<&'static Panel>) -> Result<Option<TileId>> {
        Ok(Some(match self {
            Self::Panel { name, is_open } => {
                let panel = Panel::of(name.parse()?);
                if panel.id.name() != name {
                    merged.extend(is_open.then_some(panel));
                    return Ok(None);
                }
                ensure!(tiles.find_pane(&panel).is_none(), "the layout has the panel `{name}` twice");
                let id = tiles.insert_pane(panel);
                tiles.set_visible(id, *is_open);
                id
            }
            Self::Tabs { tabs, front } => {
                let ids = tabs.iter().map(|tab| tab.insert(tiles, merged)).collect::<Result<Vec<_>>>()?;
                let mut tabs = egui_tiles::Tabs::new(ids.iter().flatten().copied().collect());
                tabs.active = ids.get(*front).copied().flatten().or(tabs.active);
                tiles.insert_container(tabs)
            }
            Self::Row(parts) | Self::Column(parts) => {
                let direction = if matches!(self, Self::Row(_)) { LinearDir::Horizontal } else { LinearDir::Vertical };
                let mut linear = Linear::new(direction, Vec::new());
                for (size, part) in parts {
                    ensure!((0.0..=1e6).contains(size), "the layout has a part of size {size}");
                    let Some(id) = part.insert(tiles, merged)? else { continue };
                    linear.add_child(id);
                    linear.shares.set_share(id, *size);
                }
                tiles.insert_container(linear)
            }
        }))
    }
}
