//! Load time and memory at 1024×1024 cells and at ten times as many, in three encodings.

use std::io::Write;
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
            let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            packed.write_all(bytemuck::cast_slice(&ids))?;
            format!(
                r#"<data encoding="base64" compression="zlib">{}</data>"#,
                base64::prelude::BASE64_STANDARD.encode(packed.finish()?)
            )
        }
    };
    Ok(format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer width="{side}" height="{side}">{data}</layer></map>"#
    ))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    Image::from_fn(128, 128, |x, y| Color::rgb(x as u8, y as u8, 0))?.save(folder.path().join("tiles.png"))?;
    let path = folder.path().join("map");
    for kind in ["csv", "zlib", "json"] {
        let mut costs = Vec::new();
        for side in [1024, 3238] {
            std::fs::write(&path, document(kind, side)?)?;
            let mut fastest = f64::INFINITY;
            let mut bytes = 0.0;
            for _ in 0..3 {
                let start = Instant::now();
                let (allocations, map) = Allocations::during(|| TileMap::open(&path));
                fastest = fastest.min(start.elapsed().as_secs_f64());
                bytes = allocations.live_bytes as f64;
                map?;
            }
            println!("{kind:<5}{side}x{side}: {:6.0} ms, {:5.1} MB kept", fastest * 1e3, bytes / 1e6);
            costs.push([fastest, bytes]);
        }
        println!(
            "{kind:<5}ten times the cells: {:.1}x the time, {:.1}x the memory",
            costs[1][0] / costs[0][0],
            costs[1][1] / costs[0][1]
        );
    }
    Ok(())
}
