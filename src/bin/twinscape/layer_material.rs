//! `--material LAYER=FILE`, for the commands that show a map.

use std::path::PathBuf;
use std::str::FromStr;

use twinscape::map::{Layer, LayerId, Material, MaterialId, TileMap};
use twinscape::{Error, ErrorContext, Result, files};

#[derive(Clone)]
pub struct LayerMaterial {
    /// The name of layers or of their group.
    layer: String,
    pub file: PathBuf,
}

impl FromStr for LayerMaterial {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.split_once('=') {
            Some((layer, file)) if !file.trim().is_empty() => {
                Ok(Self { layer: layer.trim().to_owned(), file: file.trim().into() })
            }
            _ => bail!("write it as LAYER=FILE, such as water=water.wgsl"),
        }
    }
}

impl LayerMaterial {
    pub fn open(&self, map: &mut TileMap) -> Result<MaterialId> {
        self.give(map, Material::open(&self.file)?)
    }

    /// A name that is spelled exactly leaves out those that are only alike.
    pub fn give(&self, map: &mut TileMap, material: Material) -> Result<MaterialId> {
        let all = || map.layers().flat_map(|(_, layer)| names(layer));
        let exact = all().find(|name| *name == self.layer);
        let name = exact
            .map_or_else(|| files::choose("layer", &self.layer, all().map(|name| (name, name))), Ok)
            .within("--material")?;
        let layers: Vec<LayerId> =
            map.layers().filter(|(_, layer)| names(layer).any(|own| own == name)).map(|(id, _)| id).collect();
        let id = map.add_material(material);
        layers.into_iter().for_each(|layer| map.layer_mut(layer).material = Some(id));
        Ok(id)
    }
}

fn names(layer: &Layer) -> impl Iterator<Item = &str> {
    layer.groups.iter().map(|group| group.name.as_str()).chain([layer.name.as_str()])
}
