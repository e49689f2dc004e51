//! `twinscape render`: a map as a PNG file.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Adapter, MapArgs, ShowArgs};
use twinscape::map::{TileMap, WorldPos};
use twinscape::render::{Camera, Capture, LightQuality, View};
use twinscape::{ErrorContext, Result};

/// Work that ends sooner shows no progress bar.
const LONG_WORK: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    map_args: MapArgs,
    #[command(flatten)]
    show: ShowArgs,
    /// The file to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// The moment for animated tiles
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Draw a camera's view of this size, with parallax [default: the whole map]
    #[arg(long, value_name = "WxH", value_parser = |typed: &str| pair::<u32>(typed, "WxH, such as 640x360"))]
    size: Option<[u32; 2]>,
    /// The middle of the view, in the editor's pixels [default: the middle of the map]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = |typed: &str| pair::<f64>(typed, "X,Y, such as 320,-16.5"))]
    center: Option<[f64; 2]>,
    /// Pixels of the picture for each pixel of the map
    #[arg(long, value_name = "Z", default_value_t = 1.0, allow_negative_numbers = true)]
    zoom: f64,
}

fn pair<T: FromStr>(typed: &str, form: &str) -> Result<[T; 2]> {
    match typed.split_once(['x', 'X', '×', ',']).map(|(a, b)| (a.trim().parse(), b.trim().parse())) {
        Some((Ok(a), Ok(b))) => Ok([a, b]),
        _ => bail!("write it as {form}"),
    }
}

impl Render {
    /// The size of the picture that holds all of a map of this size, zoomed and turned.
    fn whole_size(&self, size: [u32; 2]) -> [u32; 2] {
        let mut turned = Camera::new(WorldPos::default(), size);
        turned.rotation = self.show.rotation;
        let around = turned.world_rect();
        [around.width(), around.height()].map(|side| (side * self.zoom).ceil() as u32)
    }

    pub(super) fn run(self, adapter: Adapter) -> Result<()> {
        super::leave_no_drafts_when_interrupted();
        // Opening the adapter takes about as long as reading a map.
        std::thread::scope(|scope| {
            let opening = scope.spawn(|| adapter.open().map(|gpu| Capture::new(&gpu)));
            let map = self.load()?;
            self.draw(&map, opening.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
        })
    }

    fn load(&self) -> Result<TileMap> {
        let mut loader = self.map_args.loader();
        let mut map = loader.load(&self.map_args.map)?;
        let materials = &self.show.materials;
        materials.iter().try_for_each(|material| material.open(&mut map).map(drop))?;
        super::keep_inputs(&self.output, loader.files().chain(materials.iter().map(|material| &*material.file)))?;
        self.show.check_light(&map).in_file(&self.map_args.map)?;
        map.warnings().iter().for_each(|warning| complain!("warning: {}: {warning}", self.map_args.map.display()));
        Ok(map)
    }

    fn draw(&self, map: &TileMap, mut capture: Capture) -> Result<()> {
        let mut view = View::whole(map).in_reality(self.show.reality);
        view.light = self.show.light(LightQuality::High);
        view.time = Duration::from_millis(self.time);
        view.parallax = self.size.is_some() || self.center.is_some();
        view.camera.zoom = self.zoom;
        view.camera.rotation = self.show.rotation;
        view.camera.size = self.size.unwrap_or_else(|| self.whole_size(view.camera.size));
        view.camera.center = self.center.map_or(view.camera.center, |[x, y]| WorldPos::new(x, y));

        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta}").unwrap_or(ProgressStyle::default_bar());
        let start = Instant::now();
        let mut bar = None;
        capture.save(map, &twinscape::render::DynamicTiles::new(), &view, &self.output, |rows| {
            if start.elapsed() > LONG_WORK {
                let new = || ProgressBar::new(view.camera.size[1].into()).with_style(style.clone());
                bar.get_or_insert_with(new).set_position(rows.into());
            }
        })
    }
}
