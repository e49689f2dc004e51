//! The viewer's side panel: layers, warnings, and what is under the pointer.

use egui::{Color32, RichText, Ui};

use super::document::{Document, full_name};
use twinscape::map::{LayerId, Reality, TileId, TileMap};
use twinscape::render::{ScreenPos, View};

pub const WIDTH: f32 = 270.0;
const HELP: &str = "Drag or WASD: pan. Wheel, + and -: zoom. F: fit. 1: 100%. R: switch reality. Hold Q: lens. \
                    L: light. P: a lamp at the pointer. Drop a file here to open it.";

/// Returns which of the bundle's maps has been chosen.
pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    view: &mut View,
    pointer: ScreenPos,
    last_error: Option<&str>,
) -> Option<usize> {
    let mut chosen = None;
    outline_brush(ui, document, view, pointer);
    egui::Panel::right("map").exact_size(WIDTH).resizable(false).show(ui, |ui| {
        ui.heading(document.path.file_name().unwrap_or_default().to_string_lossy());
        if document.bundle.maps.len() > 1 {
            chosen = choose_map(ui, document);
        }
        for error in [document.error.as_deref(), document.material_error.as_deref(), last_error].into_iter().flatten() {
            ui.label(RichText::new(error).color(Color32::LIGHT_RED));
        }
        ui.horizontal(|ui| {
            ui.label("Reality");
            ui.selectable_value(&mut view.reality, Reality::A, "A");
            ui.selectable_value(&mut view.reality, Reality::B, "B");
            ui.label(format!("Zoom {:.1}%", view.camera.zoom * 100.0));
        });
        ui.weak(HELP);
        ui.separator();
        if !twinscape::platform::IN_BROWSER {
            super::tools::show(ui, document);
            ui.separator();
        }
        let count = document.map.layers().len();
        let row = ui.spacing().interact_size.y;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let half = ui.available_height() / 2.0;
        egui::ScrollArea::vertical().id_salt("layers").max_height(half).auto_shrink([false, true]).show_rows(
            ui,
            row,
            count,
            |ui, rows| {
                let shown: Vec<LayerId> =
                    document.map.layers().rev().skip(rows.start).take(rows.len()).map(|(id, _)| id).collect();
                for id in shown {
                    let mut visible = document.map.layer(id).visible;
                    let name = full_name(&document.map, document.map.layer(id));
                    if ui.checkbox(&mut visible, name).changed() {
                        document.set_visible(id, visible);
                    }
                }
            },
        );
        ui.separator();
        egui::ScrollArea::vertical().id_salt("details").show(ui, |ui| {
            under_pointer(&document.map, view, pointer).into_iter().for_each(|line| drop(ui.label(line)));
            for warning in document.map.warnings() {
                ui.label(RichText::new(warning).color(Color32::YELLOW));
            }
        });
    });
    chosen
}

fn choose_map(ui: &mut Ui, Document { bundle, path, .. }: &Document) -> Option<usize> {
    let list = egui::ComboBox::from_id_salt("maps").selected_text(format!("{} maps", bundle.maps.len()));
    let rows = |ui: &mut Ui| {
        let clicks = bundle.maps.iter().map(|map| ui.selectable_label(map == path, map.to_string_lossy()).clicked());
        clicks.collect::<Vec<bool>>().into_iter().position(|clicked| clicked)
    };
    list.show_ui(ui, rows).inner.flatten()
}

/// Marks the cell that the brush would paint.
fn outline_brush(ui: &Ui, document: &Document, view: &View, pointer: ScreenPos) {
    let Some((_, layer)) = document.brush.choice else { return };
    let layer = document.map.layer(layer);
    let in_layer = view.layer_from_screen(layer, pointer);
    let in_world = view.camera.world_from_screen(pointer);
    let corners = layer.grid().outline(view.cell_at(layer, pointer)).map(|corner| {
        let ScreenPos { x, y } =
            view.camera.screen_from_world(in_world.moved(corner.x - in_layer.x, corner.y - in_layer.y));
        egui::pos2(x as f32, y as f32) / ui.pixels_per_point()
    });
    ui.painter().add(egui::Shape::closed_line(corners.collect(), (1.5, Color32::WHITE)));
}

/// The pixel and cell under the pointer, then the tiles there, front to back.
pub(super) fn under_pointer(map: &TileMap, view: &View, pointer: ScreenPos) -> Vec<String> {
    let world = view.camera.world_from_screen(pointer);
    let mut lines = vec![format!("Pixel ({}, {})", world.x.floor(), world.y.floor())];
    let mut last_cell = None;
    for (id, layer) in map.layers().rev().filter(|(_, layer)| layer.visible) {
        let cell = view.cell_at(layer, pointer);
        let has_cells = map.cells(id).next().is_some() || layer.int_grid.is_some();
        if has_cells && layer.contains(cell) && last_cell.replace(cell) != Some(cell) {
            lines.push(format!("Cell ({}, {})", cell.x, cell.y));
        }
        let stamps = map.stamps_at(id, view.layer_from_screen(layer, pointer));
        let tiles = stamps.rev().map(|stamp| stamp.tile).chain(map.get(id, cell));
        lines.extend(tiles.map(|tile| format!("  {}: {}", layer.name, describe(map, tile))));
        let value = layer.int_grid.as_ref().map(|grid| (grid.get(cell), grid)).filter(|(value, _)| *value != 0);
        lines.extend(
            value.map(|(value, grid)| {
                format!("  {}: value {value} {}", layer.name, grid.name(value).unwrap_or_default())
            }),
        );
    }
    lines
}

fn describe(map: &TileMap, id: TileId) -> String {
    let tile = map.tile(id);
    let mut text = tile
        .origin
        .map_or("image".to_owned(), |origin| format!("{} #{}", map.tilesets()[origin.tileset].name, origin.id));
    let flip = tile.flip;
    for (_, word) in
        [(flip.horizontal, " H"), (flip.vertical, " V"), (flip.diagonal, " D"), (flip.sixths > 0, " turned")]
            .iter()
            .filter(|(on, _)| *on)
    {
        text += word;
    }
    for (name, value) in map.tile_data(id).into_iter().flat_map(|data| data.properties.iter()) {
        text += &format!("\n      {name} = {value}");
    }
    text
}
