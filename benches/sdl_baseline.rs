//! The renderer that Twinscape replaces, on SDL3's own 2D renderer: a loop over layers and visible cells with one draw
//! call a tile, and dynamic tiles cleared and put back into their cells each frame.
//!
//! `cargo bench --bench sdl_baseline` runs `screen` on every SDL driver and on Twinscape. With the arguments
//! `DRIVER rgba|bgra SCENE FRAMES PNG` it measures one and prints JSON, for `scripts/compare`. It needs a display.

#[path = "../src/bin/twinscape/bench/workload.rs"]
mod workload;

use std::error::Error;
use std::ffi::CString;
use std::process::Command;

use sdl3::pixels::{Color, PixelFormat};
use sdl3::rect::Rect;
use sdl3::render::{BlendMode, FRect, ScaleMode, Texture, WindowCanvas};
use workload::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 11;

struct Baseline {
    workload: Workload,
    layers: Vec<Vec<Option<u8>>>,
    /// The movers whose top left corner is in each cell, with their place in the drawing order.
    dynamic: Vec<Vec<(u32, Mover)>>,
    in_view: Vec<(u32, Mover)>,
}

impl Baseline {
    fn draw(
        &mut self,
        canvas: &mut WindowCanvas,
        sheets: &[Texture; 2],
        frame: u32,
        edits: &[Edit],
        movers: &[Mover],
    ) -> Result<()> {
        let side = self.workload.side;
        let zoom = self.workload.zoom as f32;
        let first = self.workload.first_tile(frame);
        for edit in edits {
            self.layers[edit.layer as usize][(edit.y * side + edit.x) as usize] = edit.tile.map(|tile| tile as u8);
        }
        self.dynamic.iter_mut().for_each(Vec::clear);
        for (order, &mover) in (0..).zip(movers) {
            self.dynamic[(mover.y as u32 / TILE * side + mover.x as u32 / TILE) as usize].push((order, mover));
        }
        let center = self.workload.center(frame);
        let size = TILE as f32;
        let corner = [0, 1].map(|axis| center[axis] as f32 - SCREEN[axis] as f32 / 2.0 / zoom);
        let visible = |axis: usize, margin: f32| {
            let end = ((corner[axis] + SCREEN[axis] as f32 / zoom) / size).ceil() as u32;
            ((corner[axis] - margin) / size) as u32..end.min(side)
        };
        // At full size the opaque layer fills the view.
        if zoom < 1.0 {
            canvas.set_draw_color(Color::BLACK);
            canvas.clear();
        }
        let mut copy = |sheet: &Texture, tile: u32, x: f32, y: f32| {
            let place = FRect::new((x - corner[0]) * zoom, (y - corner[1]) * zoom, size * zoom, size * zoom);
            canvas.copy(sheet, FRect::new(0.0, ((first + tile) * TILE) as f32, size, size), place)
        };
        for (index, cells) in self.layers.iter().enumerate() {
            for (x, y) in visible(1, 0.0).flat_map(|y| visible(0, 0.0).map(move |x| (x, y))) {
                if let Some(tile) = cells[(y * side + x) as usize] {
                    copy(&sheets[usize::from(index > 0)], tile.into(), x as f32 * size, y as f32 * size)?;
                }
            }
        }
        if !movers.is_empty() {
            self.in_view.clear();
            self.in_view.extend(
                visible(1, size)
                    .flat_map(|y| visible(0, size).map(move |x| (y * side + x) as usize))
                    .flat_map(|cell| &self.dynamic[cell]),
            );
            self.in_view.sort_unstable_by_key(|(order, _)| *order);
            self.in_view
                .iter()
                .try_for_each(|(_, mover)| copy(&sheets[1], mover.tile, mover.x as f32, mover.y as f32))?;
        }
        Ok(())
    }
}

/// The medians of frame time and CPU time.
fn measure(driver: &str, order: &str, workload: Workload, frames: u32, picture: Option<&str>) -> Result<[f64; 2]> {
    let window = sdl3::init()?.video()?.window("baseline", 64, 64).hidden().build()?;
    let mut canvas = sdl3::render::create_renderer(window, Some(&CString::new(driver)?))?;
    let creator = canvas.texture_creator();
    let format = if order == "bgra" { PixelFormat::BGRA32 } else { PixelFormat::RGBA32 };
    // The opaque layer is drawn without blending, which is the baseline's best setting.
    let sheet = |blend: BlendMode| -> Result<Texture> {
        let mut sheet = creator.create_texture_static(format, TILE, 2 * TILES * TILE)?;
        sheet.update(None, &in_order(order, tileset()), TILE as usize * 4)?;
        sheet.set_blend_mode(blend);
        sheet.set_scale_mode(ScaleMode::Nearest);
        Ok(sheet)
    };
    let sheets = [sheet(BlendMode::None)?, sheet(BlendMode::Blend)?];
    let mut target = creator.create_texture_target(format, SCREEN[0], SCREEN[1])?;
    let cells = workload.side * workload.side;
    let layer = |layer: u32| {
        (0..cells)
            .map(|index| cell(layer, index % workload.side, index / workload.side).map(|tile| tile as u8))
            .collect()
    };
    let dynamic = vec![Vec::new(); if workload.movers > 0 { cells as usize } else { 0 }];
    let mut baseline =
        Baseline { workload, layers: (0..workload.layers).map(layer).collect(), dynamic, in_view: Vec::new() };

    let mut timings = Timings::default();
    let mut outcome = Ok(());
    canvas.with_texture_canvas(&mut target, |canvas| {
        outcome = (0..WARM_UP + frames).try_for_each(|frame| -> Result<()> {
            let edits: Vec<Edit> = workload.edits(frame).collect();
            let movers: Vec<Mover> = (0..workload.movers).map(|index| workload.mover(index, frame)).collect();
            // Reading one pixel is SDL's only way to wait for the GPU.
            timings.time(frame, || {
                baseline
                    .draw(canvas, &sheets, frame, &edits, &movers)
                    .and_then(|()| Ok(canvas.read_pixels(Rect::new(0, 0, 1, 1))?))
            })?;
            if let Some(path) = picture.filter(|_| frame == PICTURE_FRAME) {
                let rgba = canvas.read_pixels(None)?.convert_format(PixelFormat::RGBA32)?.with_lock(<[u8]>::to_vec);
                twinscape::map::Image::from_rgba(SCREEN[0], SCREEN[1], rgba)?.save(path)?;
            }
            Ok(())
        });
    })?;
    outcome.map(|()| timings.medians())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [driver, order, scene, frames, picture] = &arguments[..] {
        let workload = WORKLOADS.into_iter().find(|workload| workload.name == scene).ok_or("unknown scene")?;
        let [frame_ms, cpu_ms] = measure(driver, order, workload, frames.parse()?, Some(picture))?;
        println!("{}", serde_json::json!([{ "frame_ms": frame_ms, "cpu_ms": cpu_ms }]));
        return Ok(());
    }
    let mut trials = Vec::new();
    for driver in sdl3::render::drivers() {
        for order in ["rgba", "bgra"] {
            match measure(&driver, order, WORKLOADS[0], 20, None) {
                Ok([frame_ms, cpu_ms]) => {
                    println!("SDL {driver:<10} {order} frame {frame_ms:7.2} ms, CPU {cpu_ms:7.3} ms");
                    trials.push((cpu_ms, driver.clone(), order));
                }
                Err(cause) => println!("SDL {driver:<10} {order} is not available: {cause}"),
            }
        }
    }
    let (_, driver, order) = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(
        "no SDL driver works; is there a display, and are --features sdl3-sys/sdl-render,sdl3-sys/sdl-gpu given?",
    )?;
    // A machine's speed drifts, so the two take turns, and each turn gives one ratio.
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let [_, theirs] = measure(&driver, order, WORKLOADS[0], 30, None)?;
        let ours = Command::new(env!("CARGO_BIN_EXE_twinscape"))
            .args(["bench", "screen", "--json", "--frames", "150"])
            .output()?;
        let ours = &serde_json::from_slice::<serde_json::Value>(&ours.stdout)?[0];
        let cpu_ms = ours["cpu_ms"].as_f64().ok_or("twinscape gave no CPU time")?;
        println!("CPU: SDL {driver} {order} {theirs:.3} ms, Twinscape on {} {cpu_ms:.3} ms", ours["adapter"]);
        ratios.push(cpu_ms / theirs);
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "CPU time against the best SDL driver: {:.3} ({:.3} to {:.3})",
        ratios[ROUNDS / 2],
        ratios[0],
        ratios[ROUNDS - 1]
    );
    Ok(())
}
