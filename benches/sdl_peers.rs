//! The benchmark scenes on SDL3's own 2D renderer, for `scripts/compare`: with a call for each tile, or with
//! `SDL_RenderGeometry` and a batch for each layer.
//!
//! Arguments: `DRIVER copy|geometry rgba|bgra SCENE FRAMES PNG`. It prints JSON, and needs a display.

#[path = "../src/bin/twinscape/bench/workload/mod.rs"]
mod workload;

use std::error::Error;
use std::ffi::CString;

use sdl3::pixels::{Color, FColor, PixelFormat};
use sdl3::rect::Rect;
use sdl3::render::{BlendMode, FPoint, FRect, ScaleMode, Texture, Vertex, WindowCanvas};
use workload::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Peer<'a> {
    workload: Workload,
    batches: bool,
    /// Without and with blending.
    sheets: [Texture<'a>; 2],
    pictures: Vec<[f32; 4]>,
    layers: Vec<Vec<Option<u16>>>,
    quads: Vec<Mover>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Peer<'_> {
    fn draw(&mut self, canvas: &mut WindowCanvas, frame: u32, edits: &[Edit], movers: &[Mover]) -> Result<()> {
        let workload = self.workload;
        for edit in edits {
            self.layers[edit.layer as usize][(edit.y * workload.side + edit.x) as usize] =
                edit.tile.map(|tile| tile as u16);
        }
        if workload.zoom < 1.0 || !workload.is_opaque(0) {
            canvas.set_draw_color(Color::BLACK);
            canvas.clear();
        }
        for layer in 0..workload.layers {
            workload.rows_in_view(layer, frame, |y, columns| {
                let row = &self.layers[layer as usize][(y * workload.side) as usize..];
                self.quads.extend(columns.filter_map(|x| {
                    let tile = workload.shown(row[x as usize]?.into(), frame);
                    let [x, y] = workload.place(layer, x, y);
                    Some(Mover { x, y, tile })
                }));
            });
            if workload.is_opaque(layer) || layer + 1 < workload.layers {
                self.flush(canvas, layer, frame, workload.is_opaque(layer))?;
            }
        }
        workload.add_movers(frame, movers, &self.pictures, &mut self.quads);
        self.flush(canvas, workload.layers - 1, frame, false)
    }

    fn flush(&mut self, canvas: &mut WindowCanvas, layer: u32, frame: u32, opaque: bool) -> Result<()> {
        let zoom = self.workload.zoom;
        let [left, top] = self.workload.corner(layer, frame);
        let [red, green, blue, alpha] = self.workload.color(layer);
        let sheet = &mut self.sheets[usize::from(!opaque)];
        let quads = self.quads.drain(..).map(|quad| {
            let [x, y, width, height] = self.pictures[quad.tile as usize];
            let corner = [f64::from(quad.x) - left, f64::from(quad.y) - top].map(|pixels| (pixels * zoom) as f32);
            [
                FRect::new(x, y, width, height),
                FRect::new(corner[0], corner[1], width * zoom as f32, height * zoom as f32),
            ]
        });
        if !self.batches {
            sheet.set_color_mod(red, green, blue);
            sheet.set_alpha_mod(alpha);
            return Ok(quads.into_iter().try_for_each(|[from, to]| canvas.copy(sheet, from, to))?);
        }
        let color = FColor::from(Color::RGBA(red, green, blue, alpha));
        let texel = [sheet.width(), sheet.height()].map(|side| 1.0 / side as f32);
        self.vertices.clear();
        for [from, to] in quads {
            self.vertices.extend([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, y]| Vertex {
                position: FPoint::new(to.x + to.w * x, to.y + to.h * y),
                color,
                tex_coord: FPoint::new((from.x + from.w * x) * texel[0], (from.y + from.h * y) * texel[1]),
            }));
        }
        let count = self.vertices.len() / 4;
        let known = self.indices.len() as u32 / 6;
        self.indices.extend((known..count as u32).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)));
        if count > 0 {
            canvas.render_geometry(&self.vertices, Some(sheet), &self.indices[..count * 6])?;
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let [_, driver, method, order, scene, frames, picture] = &std::env::args().collect::<Vec<_>>()[..] else {
        eprintln!("scripts/compare runs this");
        return Ok(());
    };
    let workload = Workload::named(scene).ok_or("unknown scene")?;
    let window = sdl3::init()?.video()?.window("peer", 64, 64).hidden().build()?;
    let mut canvas = sdl3::render::create_renderer(window, Some(&CString::new(driver.as_str())?))?;
    let creator = canvas.texture_creator();
    let format = if order == "bgra" { PixelFormat::BGRA32 } else { PixelFormat::RGBA32 };
    let sheet = |blend: BlendMode| -> Result<Texture> {
        let ([width, height], pixels) = workload.sheet();
        let mut sheet = creator.create_texture_static(format, width, height)?;
        sheet.update(None, &in_order(order, pixels), width as usize * 4)?;
        sheet.set_blend_mode(blend);
        sheet.set_scale_mode(ScaleMode::Nearest);
        Ok(sheet)
    };
    let mut peer = Peer {
        workload,
        batches: method == "geometry",
        sheets: [sheet(BlendMode::None)?, sheet(BlendMode::Blend)?],
        pictures: workload.pictures().into_iter().map(|picture| picture.map(|number| number as f32)).collect(),
        layers: (0..workload.layers).map(|layer| workload.array(layer)).collect(),
        quads: Vec::new(),
        vertices: Vec::new(),
        indices: Vec::new(),
    };
    let mut target = creator.create_texture_target(format, SCREEN[0], SCREEN[1])?;
    let mut timings = Timings::default();
    let frames: u32 = frames.parse()?;
    let mut outcome = Ok(());
    canvas.with_texture_canvas(&mut target, |canvas| {
        outcome = (0..WARM_UP + frames).try_for_each(|frame| -> Result<()> {
            let edits: Vec<Edit> = workload.edits(frame).collect();
            let movers = workload.all_movers(frame);
            // Reading one pixel is SDL's only way to wait for the GPU.
            timings.time(frame, || {
                peer.draw(canvas, frame, &edits, &movers).and_then(|()| Ok(canvas.read_pixels(Rect::new(0, 0, 1, 1))?))
            })?;
            if frame == PICTURE_FRAME {
                let rgba = canvas.read_pixels(None)?.convert_format(PixelFormat::RGBA32)?.with_lock(<[u8]>::to_vec);
                twinscape::map::Image::from_rgba(SCREEN[0], SCREEN[1], rgba)?.save(picture)?;
            }
            Ok(())
        });
    })?;
    outcome.map(|()| println!("{}", timings.json(None)))
}
