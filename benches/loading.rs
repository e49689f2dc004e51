//! How load time and memory grow: with the cells, against the `tiled` crate, with the maps of a world, and with misspelt file names.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use base64::Engine;
use twinscape::map::{Color, Image, TileMap};
use twinscape::profile::{Allocations, CountingAllocator};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn document(kind: &str, side: usize) -> std::io::Result<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let ids: Vec<u32> = (0..side * side).map(|_| random.u32(1..=64)).collect();
    let listed = || ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let data = match kind {
        "json" => {
            return Ok(format!(
                r#"{{"orientation":"orthogonal","width":{side},"height":{side},"tilewidth":16,"tileheight":16,
                "tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"tiles.png"}}],
                "layers":[{{"type":"tilelayer","width":{side},"height":{side},"data":[{}]}}]}}"#,
                listed()
            ));
        }
        "csv" => format!(r#"<data encoding="csv">{}</data>"#, listed()),
        _ => {
            let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
            packed.write_all(bytemuck::cast_slice(&ids))?;
            format!(
                r#"<data encoding="base64" compression="zlib">{}</data>"#,
                base64::prelude::BASE64_STANDARD.encode(packed.finish()?)
            )
        }
    };
    Ok(format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="tiles.png" width="128" height="128"/></tileset>
        <layer width="{side}" height="{side}">{data}</layer></map>"#
    ))
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The fastest of five loads in seconds, and the bytes that the map keeps.
fn cost(path: &Path) -> Outcome<[f64; 2]> {
    let mut fastest = f64::INFINITY;
    let mut bytes = 0.0;
    for _ in 0..5 {
        let start = Instant::now();
        let (allocations, map) = Allocations::during(|| TileMap::open(path));
        fastest = fastest.min(start.elapsed().as_secs_f64());
        bytes = allocations.live_bytes as f64;
        assert!(map?.warnings().is_empty());
    }
    Ok([fastest, bytes])
}

/// The two take turns, and this is the median of the turns' ratios.
fn against_tiled(path: &Path) -> Outcome<f64> {
    let mut ratios = Vec::new();
    for _ in 0..21 {
        let start = Instant::now();
        let ours = TileMap::open(path)?;
        let between = Instant::now();
        let theirs = tiled::Loader::new().load_tmx_map(path)?;
        ratios.push((between - start).div_duration_f64(between.elapsed()));
        assert_eq!(ours.layers().len(), theirs.layers().len());
    }
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[ratios.len() / 2])
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    more_cells(folder.path())?;
    more_maps(folder.path())?;
    other_letter_case(folder.path())
}

fn small_map(body: &str) -> String {
    let cells = r#"<layer width="2" height="2"><data encoding="csv">1,2,3,4</data></layer>"#;
    format!(r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">{body}{cells}</map>"#)
}

/// Tiny maps, each in a folder of its own, that share a tileset of 4,096 tiles with properties.
fn more_maps(folder: &Path) -> Outcome<()> {
    Image::from_fn(1024, 1024, |x, y| Color::rgb(x as u8, y as u8, (x ^ y) as u8))?.save(folder.join("large.png"))?;
    let tile = |id: u32| {
        format!(r#"<tile id="{id}"><properties><property name="cost" type="int" value="{id}"/></properties></tile>"#)
    };
    let tiles: String = (0..4096).map(tile).collect();
    let tileset = format!(r#"<tileset tilewidth="16" tileheight="16"><image source="large.png"/>{tiles}</tileset>"#);
    std::fs::write(folder.join("large.tsx"), tileset)?;
    let world = |count: u32| -> Outcome<[f64; 2]> {
        let mut maps = Vec::new();
        for index in 0..count {
            std::fs::create_dir_all(folder.join(index.to_string()))?;
            let name = format!("{index}/map.tmx");
            std::fs::write(folder.join(&name), small_map(r#"<tileset firstgid="1" source="../large.tsx"/>"#))?;
            maps.push(serde_json::json!({ "fileName": name, "x": index * 32 }));
        }
        std::fs::write(folder.join("all.world"), serde_json::json!({ "maps": maps }).to_string())?;
        cost(&folder.join("all.world"))
    };
    let [few, _] = world(10)?;
    let [many, _] = world(200)?;
    println!("a world of 10 maps: {:.0} ms; of 200: {:.1}x the time (target 5)", few * 1e3, many / few);
    Ok(())
}

fn other_letter_case(folder: &Path) -> Outcome<()> {
    std::fs::create_dir(folder.join("art"))?;
    Image::from_fn(16, 16, |_, _| Color::WHITE)?.save(folder.join("one.png"))?;
    for id in 0..2000 {
        std::fs::copy(folder.join("one.png"), folder.join(format!("art/tile{id}.png")))?;
    }
    let spelled = |stem: &str| -> Outcome<[f64; 2]> {
        let tiles: String =
            (0..2000).map(|id| format!(r#"<tile id="{id}"><image source="{stem}{id}.png"/></tile>"#)).collect();
        std::fs::write(folder.join("map"), small_map(&format!(r#"<tileset firstgid="1">{tiles}</tileset>"#)))?;
        cost(&folder.join("map"))
    };
    let [exact, _] = spelled("art/tile")?;
    let [other, _] = spelled("Art/TILE")?;
    println!("2,000 images: {:.0} ms; in another letter case: {:.1}x the time (target 4)", exact * 1e3, other / exact);
    Ok(())
}

fn more_cells(folder: &Path) -> Outcome<()> {
    Image::from_fn(128, 128, |x, y| Color::rgb(x as u8, y as u8, 0))?.save(folder.join("tiles.png"))?;
    let path = folder.join("map");
    for kind in ["csv", "zlib", "json"] {
        let mut costs = Vec::new();
        for side in [1024, 3238] {
            std::fs::write(&path, document(kind, side)?)?;
            let [fastest, bytes] = cost(&path)?;
            println!("{kind:<5}{side}x{side}: {:6.0} ms, {:5.1} MB kept", fastest * 1e3, bytes / 1e6);
            costs.push([fastest, bytes]);
            if kind != "json" && side == 1024 {
                println!("{kind:<5}{:.2} of the tiled crate's time (target 0.5)", against_tiled(&path)?);
            }
        }
        println!(
            "{kind:<5}ten times the cells: {:.1}x the time, {:.1}x the memory",
            costs[1][0] / costs[0][0],
            costs[1][1] / costs[0][1]
        );
    }
    Ok(())
}
