//! Reads each object template once, and lays an object over its template.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::parse;
use super::gids::{self, GidTable};
use super::schema;
use super::tileset::TilesetReader;
use crate::Result;
use crate::error::bail;
use crate::files::text;
use crate::map::load::builder::Builder;

pub struct LoadedTemplate {
    pub object: schema::Object,
    pub gids: GidTable,
}

impl LoadedTemplate {
    /// What `own` states, and the template's values for the rest. Its shape and properties are the template's.
    pub fn under(&self, own: schema::Object) -> schema::Object {
        let base = self.object.clone();
        schema::Object {
            id: own.id,
            x: own.x,
            y: own.y,
            name: own.name.or(base.name),
            class: own.class.or(own.r#type).or(base.class),
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            opacity: own.opacity.or(base.opacity),
            visible: own.visible.or(base.visible),
            gid: own.gid.filter(|&gid| !gids::is_empty(gid)).or(base.gid),
            text: own.text.or(base.text),
            ..base
        }
    }
}

/// The files that objects refer to.
pub struct TemplateReader {
    pub tilesets: TilesetReader,
    known: HashMap<PathBuf, Option<Arc<LoadedTemplate>>>,
}

impl TemplateReader {
    pub fn new(tilesets: TilesetReader) -> Self {
        Self { tilesets, known: HashMap::new() }
    }

    /// The template that the file `from` names. One that is lost or broken is reported once.
    pub fn get(&mut self, builder: &mut Builder, from: &Path, name: &str) -> Result<Option<Arc<LoadedTemplate>>> {
        let path = builder.files.resolve(from, name);
        if let Some(template) = self.known.get(&path) {
            return Ok(template.clone());
        }
        let template = match builder.files.read(&path) {
            Ok(bytes) => {
                let mark = builder.faults.mark();
                let outcome = self.read(builder, &path, &text::decode(&bytes));
                builder.faults.end_file(mark, &path, outcome)?.map(Arc::new)
            }
            Err(cause) => builder.faults.lost(cause).map(|()| None)?,
        };
        self.known.insert(path, template.clone());
        Ok(template)
    }

    fn read(&mut self, builder: &mut Builder, path: &Path, content: &str) -> Result<LoadedTemplate> {
        let mut raw: schema::Template = parse(content, "template")?;
        let Some(object) = raw.object else { bail!("the template holds no object") };
        if let Some(other) = &object.template {
            bail!("a template may not refer to itself or another, but this names \"{other}\"");
        }
        raw.tilesets.extend(raw.tileset);
        Ok(LoadedTemplate { object, gids: self.tilesets.read_all(builder, path, raw.tilesets)? })
    }
}
