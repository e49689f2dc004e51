//! Small maps and pictures, written into a folder of their own.

use std::path::PathBuf;
use std::sync::LazyLock;

use twinscape::map::*;
use twinscape::render::*;

pub static GPU: LazyLock<Gpu> = LazyLock::new(crate::support::adapter::open);
pub const COLORS: [Color; 4] =
    [Color::rgb(220, 40, 40), Color::rgb(40, 200, 60), Color::rgb(50, 90, 240), Color::rgb(240, 210, 40)];
pub const CLEAR: Color = Color::TRANSPARENT;
/// `tiles.png` as a tileset, left open for more elements.
pub const TILESET: &str =
    r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="tiles.png"/>"#;

/// Four tiles in a row, each of one colour, with a white mark at the top left that shows every flip.
pub fn tiles(width: u32, height: u32) -> Image {
    let marked = |x: u32, y: u32| (y == 0 && x % width < 3) || (y == 1 && x.is_multiple_of(width));
    Image::from_fn(width * 4, height, |x, y| if marked(x, y) { Color::WHITE } else { COLORS[(x / width) as usize] })
        .unwrap()
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        tiles(8, 8).save(folder.path("tiles.png")).unwrap();
        tiles(12, 20).save(folder.path("tall.png")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn load(&self, content: impl AsRef<[u8]>) -> TileMap {
        TileMap::open(self.write("map.tmx", content)).unwrap()
    }
}

/// An orthogonal map of 8 px cells.
pub fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">{body}</map>"#
    )
}

pub fn layer(attributes: &str, width: usize, ids: &[u32]) -> String {
    let csv: Vec<String> = ids.iter().map(u32::to_string).collect();
    format!(
        r#"<layer name="ground" width="{width}" height="{}" {attributes}><data encoding="csv">{}</data></layer>"#,
        ids.len() / width,
        csv.join(",")
    )
}

pub fn draw(map: &TileMap, view: &View) -> Image {
    Capture::new(&GPU).picture(map, &DynamicTiles::new(), view).unwrap()
}

pub fn whole(map: &TileMap) -> Image {
    draw(map, &View::whole(map))
}

/// The colour in the middle of each 8 px cell of the first row.
pub fn row(picture: &Image) -> Vec<Color> {
    (0..picture.width() / 8).map(|column| picture.pixel(column * 8 + 4, 4)).collect()
}

/// A map made in code, with the four tiles.
pub fn blank(map: twinscape::Result<TileMap>) -> (TileMap, [Source; 4], [TileId; 4]) {
    let mut map = map.unwrap();
    let sheet = map.add_image(tiles(8, 8));
    let sources = [0, 1, 2, 3].map(|index| sheet.part(index * 8, 0, 8, 8));
    let ids = sources.map(|source| map.add_tile(Tile::new(source)).unwrap());
    (map, sources, ids)
}

pub const GRID: Grid = Grid::new(Orientation::Orthogonal, 8, 8);
pub const ORIENTATIONS: [Orientation; 5] = [
    Orientation::Orthogonal,
    Orientation::Isometric { rows: 0 },
    Orientation::Staggered { axis: Axis::Y, even: true, side: 0 },
    Orientation::Staggered { axis: Axis::X, even: false, side: 4 },
    Orientation::Oblique { skew: [3, 2] },
];
