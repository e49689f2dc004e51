use super::GPU;
use crate::map::*;
use crate::render::device::records::{LAYOUTS, ROW, RUN};
use crate::render::device::shaders::{Sources, UNSHADED, upscale_source};
use crate::render::*;

fn files() -> impl Iterator<Item = (std::ffi::OsString, String)> {
    let entries = std::fs::read_dir("shaders").unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), std::fs::read_to_string(entry.path()).unwrap()))
}

fn sources() -> [String; 8] {
    let Sources { draw, shaded, sprites, depth, edits, blend, light } = Sources::embedded();
    [draw, shaded + UNSHADED, sprites, depth, edits, blend, light, upscale_source()]
}

fn modules() -> Vec<naga::Module> {
    sources()
        .iter()
        .map(|source| {
            naga::front::wgsl::parse_str(source).unwrap_or_else(|fault| panic!("{}", fault.emit_to_string(source)))
        })
        .collect()
}

#[test]
fn every_shader_is_valid_without_optional_capabilities() {
    let all = sources().concat();
    assert!(files().all(|(_, text)| all.contains(&text)), "a shader is in no module");
    for module in modules() {
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty())
            .validate(&module)
            .unwrap();
    }
}

#[test]
fn rust_records_have_the_offsets_that_wgsl_gives_them() {
    let modules = modules();
    for &(name, size, fields) in LAYOUTS {
        let mut types = modules.iter().flat_map(|module| module.types.iter());
        let (_, found) = types.find(|(_, it)| it.name.as_deref() == Some(name)).expect(name);
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
        let members: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!((size, fields), (*span as usize, &members[..]), "{name}");
    }
    for (name, value) in [("RUN", RUN), ("ROW", ROW)] {
        assert!(sources()[0].contains(&format!("const {name}: u32 = {value}u;")));
    }
}

#[test]
fn a_saved_shader_takes_effect_and_a_broken_one_keeps_the_old() {
    let mut map = TileMap::finite(Grid::default(), 1, 1).unwrap();
    let red = map.add_image(Image::from_fn(32, 32, |_, _| Color::rgb(255, 0, 0)).unwrap());
    let layer = map.add_layer("ground");
    let tile = map.add_tile(Tile::new(red)).unwrap();
    map.set(layer, TilePos::new(0, 0), Some(tile)).unwrap();
    let mut capture = Capture::new(&GPU);
    let folder = tempfile::tempdir().unwrap();
    let mut after_saving = |old: &str, new: &str| {
        for (name, text) in files() {
            std::fs::write(folder.path().join(name), text.replace(old, new)).unwrap();
        }
        let outcome = capture.renderer.context().reload_shaders(folder.path());
        (outcome.is_ok(), capture.picture(&map, &DynamicTiles::new(), &View::whole(&map)).unwrap().pixel(5, 5))
    };
    assert_eq!(
        after_saving("nearest, place.xy)", "nearest, place.xy) + vec4(-1.0, 0.0, 1.0, 0.0)"),
        (true, Color::rgb(0, 0, 255))
    );
    assert_eq!(after_saving("nearest, place.xy)", "no_such_name)"), (false, Color::rgb(0, 0, 255)));
    // This is sound WGSL, of which no pipeline can be made.
    assert_eq!(after_saving("@group(0)", "@group(1)"), (false, Color::rgb(0, 0, 255)));
}

#[test]
fn an_upscaled_picture_keeps_its_colours_on_an_srgb_target() {
    let map = TileMap::infinite(Grid::default()).unwrap();
    let blue = Color::rgb(60, 120, 200);
    let picture = Offscreen::new(GPU.device(), GPU.queue(), [4, 4]).unwrap();
    let format = wgpu::TextureFormat::Bgra8UnormSrgb;
    let upscaler = Upscaler::new(&picture, format, Scaling::Whole);
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let mut target = picture.clone();
    target.view =
        device::texture::create(GPU.device(), "sRGB", [8, 8, 1], wgpu::TextureViewDimension::D2, format, usage);
    let view = View { background: blue, ..View::new(Camera::new(WorldPos::default(), [4, 4])) };
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let enlarge = |encoder: &mut _| upscaler.draw(encoder, target.view());
    renderer.render_then(picture.view(), &map, &DynamicTiles::new(), &view, enlarge).unwrap();
    let shown = target.read().unwrap().pixel(5, 5);
    assert!(shown.bytes().iter().zip(blue.bytes()).all(|(shown, wanted)| shown.abs_diff(wanted) <= 1), "{shown:?}");
}
