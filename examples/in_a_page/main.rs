//! A game that runs unchanged on a desktop and in a page: walk through the village with the arrows, and switch its
//! reality with Space. `docs/platforms.md` says how to build it for `index.html`.

use std::io::ErrorKind;
use std::time::Duration;

use twinscape::input::{Action, Bindings, Chord, Input};
use twinscape::{Error, Result, map::*, platform::*, render::*, sim::FixedStep};

// The pad's controls are also those of the buttons in `index.html`.
twinscape::actions! {
    enum Act { Left = "left,pad left", Right = "right,pad right", Up = "up,pad up", Down = "down,pad down",
               Switch = "space,pad south" }
}

/// A page has no disk, so the files travel in the program.
const FILES: [(&str, &[u8]); 6] = [
    ("village.tmx", include_bytes!("../village/village.tmx")),
    ("tiles.tsx", include_bytes!("../village/tiles.tsx")),
    ("tiles.png", include_bytes!("../village/tiles.png")),
    ("props.tsx", include_bytes!("../village/props.tsx")),
    ("props.png", include_bytes!("../village/props.png")),
    ("hero.aseprite", include_bytes!("../village/hero.aseprite")),
];

async fn game() -> Result<()> {
    let mut loader = Loader::new().reader(|path| {
        let found = FILES.iter().find(|(name, _)| path.as_os_str() == *name);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    });
    let mut map = loader.load("village.tmx")?;
    let sheet = Aseprite::decode(&mut map, FILES[5].1)?;
    let hero = map.add_tile(Tile::new(sheet.tag("idle down")?))?;
    let people = map.find_layer("people").ok_or(Error::Invalid("the map has no people".to_owned()))?;
    let mut body = WorldRect::sized(map.layer(people).objects[0].position.moved(-4.0, -2.0), 8.0, 4.0);
    let water = map.find_layer("water").ok_or(Error::Invalid("the map has no water".to_owned()))?;
    map.layer_mut(water).material =
        Some(map.add_material(Material::new("water.wgsl", include_str!("../materials/water.wgsl"))?));

    let mut bindings = Bindings::new(1);
    for &action in Act::ALL {
        for name in action.name().split(',') {
            bindings.bind(0, action, name.parse::<Chord>()?);
        }
    }
    let mut input = Input::new(bindings);
    let mut window = Window::request(&WindowOptions::new("In a page", [960, 540])).await?;
    let mut step = FixedStep::new(60, 8);
    let mut tiles = DynamicTiles::new();
    let mut view = View::whole(&map);
    let mut elapsed = Duration::ZERO;
    while window.pump(|event| input.push(event)) {
        for _ in 0..step.advance(elapsed) {
            input.tick();
            let actions = input.actions(0);
            let way = [actions.axis(Act::Left, Act::Right), actions.axis(Act::Up, Act::Down)].map(f64::from);
            body = map.slide(body, way, view.reality);
            if actions.just_pressed(Act::Switch) && !map.overlaps_solid(body, view.reality.other()) {
                view.reality = view.reality.other();
            }
        }
        view.time += elapsed;
        view.camera = Camera::new(body.center(), window.size());
        view.camera.zoom = f64::from(window.size()[1] / 180).max(1.0);
        tiles.clear();
        tiles.push(people, DynamicTile::new(hero, body.center().moved(-8.0, -22.0)));
        window.show(&map, &tiles, &[view])?;
        elapsed = window.next_frame().await?;
    }
    Ok(())
}

fn main() -> Result<()> {
    run(game())
}
