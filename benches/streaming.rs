//! What crossing a streamed world, walking an endless one, and single edits cost, each against its own baseline.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use twinscape::map::*;
use twinscape::render::*;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A member's side in cells of 16 px.
const SIDE: u32 = 32;
const VIEW: [u32; 2] = [1280, 720];

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    Image::from_fn(256, 256, |x, y| Color::rgba(x as u8, y as u8, (x ^ y) as u8, if y < 128 { 255 } else { 200 }))?
        .save(folder.path().join("tiles.png"))?;
    let gpu = Gpu::new()?;
    println!("{}", gpu.name());
    for across in [20, 100] {
        cross(&gpu, &tiled_world(folder.path(), across)?)?;
    }
    cross(&gpu, &ldtk_project(folder.path(), 100, SIDE, true)?)?;
    walk_for_an_hour(&gpu)?;
    edit(folder.path())
}

/// The resident set in MB, where the system says.
fn memory() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok());
    kilobytes.map_or(f64::NAN, |kilobytes| kilobytes / 1000.0)
}

fn tiled_world(folder: &Path, across: u32) -> Outcome<std::path::PathBuf> {
    std::fs::write(
        folder.join("tiles.tsj"),
        json!({ "tilewidth": 16, "tileheight": 16, "image": "tiles.png" }).to_string(),
    )?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut maps = Vec::new();
    for index in 0..across * across {
        let mut layer = |first: u32, share: f64| {
            let data: Vec<u32> =
                (0..SIDE * SIDE).map(|_| if random.f64() < share { first + random.u32(..128) } else { 0 }).collect();
            json!({ "type": "tilelayer", "width": SIDE, "height": SIDE, "data": data })
        };
        let map = json!({ "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{ "firstgid": 1, "source": "tiles.tsj" }], "layers": [layer(1, 1.0), layer(129, 0.3)] });
        std::fs::write(folder.join(format!("{index}.tmj")), map.to_string())?;
        let [x, y, side] = [index % across, index / across, 1].map(|count| count * SIDE * 16);
        maps.push(json!({ "fileName": format!("{index}.tmj"), "x": x, "y": y, "width": side, "height": side }));
    }
    std::fs::write(folder.join("all.world"), json!({ "maps": maps }).to_string())?;
    Ok(folder.join("all.world"))
}

/// Levels whose tiles come from rules. With `external`, each has a file of its own.
fn ldtk_project(folder: &Path, across: u32, side: u32, external: bool) -> Outcome<std::path::PathBuf> {
    let mut random = fastrand::Rng::with_seed(2);
    let rule = |uid: u32, pattern: [i32; 9], tiles: Value| json!({ "uid": uid, "size": 3, "pattern": pattern, "tileRectsIds": tiles, "breakOnMatch": false, "flipX": true });
    let rules =
        [rule(1, [0, -1, 0, 0, 1, -1, 0, 0, 0], json!([[130], [131]])), rule(2, [0; 9], json!([[0], [1], [2]]))];
    let mut levels = Vec::new();
    for index in 0..across * across {
        let values: Vec<u32> = (0..side * side).map(|_| random.u32(..2)).collect();
        let [x, y, pixels] = [index % across, index / across, 1].map(|count| count * side * 16);
        let mut level = json!({ "identifier": format!("L{index}"), "worldX": x, "worldY": y, "pxWid": pixels, "pxHei": pixels, "layerInstances": [{
            "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": 16, "__tilesetDefUid": 1, "layerDefUid": 1, "intGridCsv": values }] });
        if external {
            std::fs::write(folder.join(format!("{index}.ldtkl")), level.to_string())?;
            level["layerInstances"] = Value::Null;
            level["externalRelPath"] = format!("{index}.ldtkl").into();
        }
        levels.push(level);
    }
    let defs = json!({ "tilesets": [{ "uid": 1, "relPath": "tiles.png", "tileGridSize": 16 }], "layers": [{ "uid": 1, "autoRuleGroups": [{ "rules": rules }] }] });
    std::fs::write(
        folder.join("all.ldtk"),
        json!({ "worldLayout": "Free", "defs": defs, "levels": levels }).to_string(),
    )?;
    Ok(folder.join("all.ldtk"))
}

/// The median in ms, and the 99th percentile and the worst as multiples of it.
fn spread(mut frames: Vec<Duration>) -> String {
    frames.sort_unstable();
    let [median, high, worst] = [50, 99, 100].map(|share| frames[(frames.len() - 1) * share / 100].as_secs_f64() * 1e3);
    format!("median {median:.2} ms, 99th percentile {:.2} of it, worst {:.2}", high / median, worst / median)
}

/// Goes diagonally at 480 px a second of 60 frames, each drawn and waited for. Frames that stand still show the noise.
fn cross(gpu: &Gpu, world: &Path) -> Outcome<()> {
    const FRAMES: u32 = 1000;
    let start = Instant::now();
    let mut stream = Loader::new().retile(true).stream(world)?;
    println!(
        "\n{}: {} members open in {:.1?}",
        world.extension().unwrap_or_default().display(),
        stream.members().len(),
        start.elapsed()
    );
    let mut map = TileMap::infinite(Grid::default())?;
    let target = Offscreen::new(gpu.device(), gpu.queue(), VIEW)?;
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
    let mut camera = Camera::new(WorldPos::new(1000.0, 1000.0), VIEW);
    stream.wait(&mut map, camera.world_rect().inset(-256.0), |_, _| {});
    let mut loads = 0;
    let mut late = 0;
    for (name, speed, count) in [("warming up", 8.0, 100), ("standing", 0.0, FRAMES), ("crossing", 8.0, FRAMES)] {
        let mut frames = Vec::new();
        let mut longest_update = Duration::ZERO;
        for _ in 0..count {
            let start = Instant::now();
            camera.center = camera.center.moved(speed, speed * 0.6);
            stream.update(&mut map, camera.world_rect().inset(-256.0), |_, event| {
                loads += u32::from(matches!(event, StreamEvent::Loaded { .. }))
            });
            longest_update = longest_update.max(start.elapsed());
            renderer.render(target.view(), &map, &DynamicTiles::new(), &View::new(camera))?;
            gpu.finish()?;
            frames.push(start.elapsed());
            let WorldRect { min, max } = camera.world_rect();
            let is_late = |corner: WorldPos| {
                stream.members().iter().any(|member| member.bounds.contains(corner))
                    && !map.sections().iter().any(|section| section.bounds.contains(corner))
            };
            late += u32::from(is_late(min) || is_late(max));
            std::thread::sleep(Duration::from_micros(16_667).saturating_sub(start.elapsed()));
        }
        let megabytes = renderer.stats().gpu_bytes as f64 / 1e6;
        println!(
            "  {name}: {}; longest update {longest_update:.2?}; {} near; {:.0} MB resident, {megabytes:.1} MB on the GPU",
            spread(frames),
            map.sections().len(),
            memory()
        );
    }
    println!("  {loads} loads; {late} frames lacked a map in view");
    Ok(())
}

/// An hour at 240 px a second, drawn once for each column of cells, which is painted ahead and cleared behind.
fn walk_for_an_hour(gpu: &Gpu) -> Outcome<()> {
    const COLUMNS: i32 = 3600 * 15;
    let mut map = TileMap::open("examples/endless/endless.tmx")?;
    let ground = map.find_layer("ground").ok_or("no ground")?;
    let terrains = [map.find_terrain("grass")?, map.find_terrain("path")?];
    let target = Offscreen::new(gpu.device(), gpu.queue(), [64, 64])?;
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
    println!("\nan endless world");
    for x in 1..=COLUMNS {
        (0..48)
            .try_for_each(|y| map.paint(ground, TilePos::new(x, y), terrains[usize::from((x + y * y) % 11 == 0)]))?;
        map.clear(ground, TileRect::new(TilePos::new(x - 96, -1), 1, 50));
        let view = View::new(Camera::new(WorldPos::new(f64::from(x - 40) * 16.0, 384.0), target.size()));
        renderer.render(target.view(), &map, &DynamicTiles::new(), &view)?;
        gpu.finish()?;
        if x == COLUMNS / 60 || x % (COLUMNS / 3) == 0 {
            println!(
                "  after {} min: {:.1} MB resident, {} bytes on the GPU",
                x * 60 / COLUMNS,
                memory(),
                renderer.stats().gpu_bytes
            );
        }
    }
    Ok(())
}

fn edit(folder: &Path) -> Outcome<()> {
    const EDITS: u32 = 5000;
    println!("\none edit");
    for side in [64, 1024] {
        let mut random = fastrand::Rng::with_seed(3);
        let mut each = |edit: &mut dyn FnMut(TilePos, bool) -> twinscape::Result<()>| {
            let start = Instant::now();
            (0..EDITS).try_for_each(|_| {
                edit(TilePos::new(random.i32(0..side as i32), random.i32(0..side as i32)), random.bool())
            })?;
            Ok::<_, twinscape::Error>(start.elapsed() / EDITS)
        };
        let mut map = Loader::new().retile(true).load(ldtk_project(folder, 1, side, false)?)?;
        let (layer, _) = map.layers().next().ok_or("no layer")?;
        let rules = each(&mut |cell, on| map.set_int(layer, cell, on.into()))?;

        let mut map = TileMap::open("examples/endless/endless.tmx")?;
        let ground = map.find_layer("ground").ok_or("no ground")?;
        let terrains = [map.find_terrain("grass")?, map.find_terrain("path")?];
        let grass = map.add_tile(map.tilesets()[0].tile(0)?)?;
        map.fill(ground, TileRect::new(TilePos::new(0, 0), side, side), grass)?;
        let paint = each(&mut |cell, on| map.paint(ground, cell, terrains[usize::from(on)]))?;
        println!("  {side}x{side}: set_int {rules:.1?}, paint {paint:.1?}");
    }
    Ok(())
}
