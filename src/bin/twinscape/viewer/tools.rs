//! The part of the viewer's panel that changes a map: the brush, undo, and Save as.

use std::path::{Path, PathBuf};

use egui::{Color32, ComboBox, RichText, Ui};

use super::document::{Document, full_name};

const HELP: &str = "Left button: paint. With Shift: erase. Ctrl+Z: undo. Ctrl+Y: redo.";

#[derive(Default)]
pub struct SaveAs {
    /// What has been typed, while the field is open.
    pub name: Option<String>,
    /// The file that is in the way, while the user is being asked.
    pub in_the_way: Option<PathBuf>,
    /// What the last save had to say.
    pub report: Vec<String>,
}

impl Document {
    pub fn open_save_as(&mut self) {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        self.save_as =
            SaveAs { name: Some(format!("{}-edited.tmx", stem.trim_end_matches("-edited"))), ..SaveAs::default() };
    }

    /// Saves under the typed name, which starts from the map's folder. If a file has it, this only asks.
    pub fn save_unless_in_the_way(&mut self) {
        let typed = self.save_as.name.as_deref().unwrap_or_default().trim().trim_matches('"');
        let path = self.path.with_file_name(typed);
        let path = if path.extension().is_none() { path.with_extension("tmx") } else { path };
        match typed {
            "" => {}
            _ if path.symlink_metadata().is_ok() => self.save_as.in_the_way = Some(path),
            _ => self.save(&path),
        }
    }

    pub fn save(&mut self, path: &Path) {
        match self.map.save(path) {
            Ok(warnings) => {
                self.brush.mark_saved();
                self.warned_of_loss = false;
                self.save_as = SaveAs {
                    report: [format!("Saved as {}.", path.display())]
                        .into_iter()
                        .chain(self.adopt(path))
                        .chain(warnings)
                        .collect(),
                    ..SaveAs::default()
                };
            }
            Err(cause) => {
                self.save_as.in_the_way = None;
                self.save_as.report = vec![cause.to_string()];
            }
        }
    }
}

pub fn show(ui: &mut Ui, document: &mut Document) {
    brush(ui, document);
    ui.horizontal(|ui| {
        let Document { map, brush, .. } = document;
        let undone = ui.add_enabled(brush.can_undo(), egui::Button::new("Undo")).clicked().then(|| brush.undo(map));
        let redone = ui.add_enabled(brush.can_redo(), egui::Button::new("Redo")).clicked().then(|| brush.redo(map));
        document.report(undone.or(redone).unwrap_or(Ok(())));
        if ui.button("Save as…").clicked() {
            document.open_save_as();
        }
        if document.brush.has_unsaved_changes() {
            ui.weak("changed");
        }
    });
    save_as(ui, document);
}

fn brush(ui: &mut Ui, Document { map, brush, .. }: &mut Document) {
    if map.terrains().next().is_none() {
        return;
    }
    let chosen = brush.choice.map(|(terrain, _)| terrain);
    let name = map.terrains().find(|(id, _)| Some(*id) == chosen).map_or("None", |(_, terrain)| &terrain.name);
    ComboBox::from_label("Brush").selected_text(name).show_ui(ui, |ui| {
        ui.selectable_value(&mut brush.choice, None, "None");
        for (id, terrain) in map.terrains() {
            if ui.selectable_label(Some(id) == chosen, format!("{} / {}", terrain.set, terrain.name)).clicked() {
                brush.choose(map, id);
            }
        }
    });
    if let Some((_, layer)) = &mut brush.choice {
        ComboBox::from_label("on layer").selected_text(&map.layer(*layer).name).show_ui(ui, |ui| {
            map.layers().rev().for_each(|(id, own)| drop(ui.selectable_value(layer, id, full_name(map, own))));
        });
        ui.weak(HELP);
    }
}

fn save_as(ui: &mut Ui, document: &mut Document) {
    if let Some(path) = document.save_as.in_the_way.clone() {
        ui.label(RichText::new(format!("{} exists. Replace it?", path.display())).color(Color32::YELLOW));
        ui.horizontal(|ui| {
            if ui.button("Replace").clicked() {
                document.save(&path);
            }
            if ui.button("Keep it").clicked() {
                document.save_as.in_the_way = None;
            }
        });
    } else if let Some(name) = &mut document.save_as.name {
        let field = ui.text_edit_singleline(name);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if !field.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() || entered {
                document.save_unless_in_the_way();
            }
            if ui.button("Cancel").clicked() {
                document.save_as = SaveAs::default();
            }
        });
    }
    document.save_as.report.iter().take(8).for_each(|line| drop(ui.label(line)));
    if document.warned_of_loss {
        ui.label(RichText::new("Your changes are not saved. Do that again to lose them.").color(Color32::YELLOW));
    }
}
