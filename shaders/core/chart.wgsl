// Views that are not of the picture: each is a few tiles side by side, two to a row.

import package::core::spaces::centre_of;
import package::generated::CHART_TILE;

struct InChart {
    tile: i32,
    uv: vec2f,
}

fn in_chart(pixel: vec2i) -> InChart {
    return InChart(pixel.y / CHART_TILE.y * 2 + pixel.x / CHART_TILE.x, centre_of(pixel % CHART_TILE) / vec2f(CHART_TILE));
}
