//! A small top-down game. Arrows or WASD walk, E talks, F digs, R switches to the night and back, and Q peeks. F5 saves
//! the world and F9 loads it. Save one of `examples/materials` while it runs, and it changes at once.

use std::time::{Duration, Instant};

use twinscape::input::{Action, ActionState, Bindings, Chord, Input};
use twinscape::{Error, Result, map::*, platform::*, render::*, sim::FixedStep};

twinscape::actions! {
    enum Act { Left = "a,left", Right = "d,right", Up = "w,up", Down = "s,down", Talk = "e,space", Dig = "f",
               Switch = "r", Peek = "q", Save = "f5", Load = "f9", Quit = "escape" }
}
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const GOLD: Color = Color::rgb(255, 214, 102);
const INK: Color = Color::rgb(24, 20, 40);
/// The villagers' tunics: as drawn, and then as the others wear them.
const TUNICS: [[&str; 3]; 4] = [
    ["c04848", "903040", "e07860"],
    ["4878c0", "305090", "70a8e0"],
    ["c0a040", "907028", "e0d070"],
    ["9058b0", "603888", "c088d0"],
];

struct Person {
    name: String,
    says: String,
    /// Standing and walking, each facing down, up and sideways.
    looks: [[TileId; 3]; 2],
    /// In the last tick and in this one.
    feet: [WorldPos; 2],
    facing: [f64; 2],
}

impl Person {
    fn new(map: &mut TileMap, sheet: &Aseprite, object: &Object) -> Result<Self> {
        let mut look = |name: &str| map.add_tile(Tile::new(sheet.tag(name)?));
        let idle = [look("idle down")?, look("idle up")?, look("idle side")?];
        let walk = [look("walk down")?, look("walk up")?, look("walk side")?];
        let says = object.properties.text("says")?.unwrap_or_default().to_owned();
        let name = object.name.clone();
        Ok(Self { name, says, looks: [idle, walk], feet: [object.position; 2], facing: [0.0, 1.0] })
    }

    fn body(&self) -> WorldRect {
        WorldRect::sized(self.feet[1].moved(-4.0, -2.0), 8.0, 4.0)
    }

    fn walk(&mut self, map: &TileMap, reality: Reality, way @ [x, y]: [f64; 2], speed: f64) {
        let moved = map.slide(self.body(), way.map(|part| part * speed / x.hypot(y).max(1.0)), reality);
        self.feet = [self.feet[1], moved.center()];
        self.facing = if way == [0.0; 2] { self.facing } else { way };
    }

    fn sprite(&self, fraction: f64) -> DynamicTile {
        let [last, now] = self.feet;
        let [x, y] = self.facing;
        let look = self.looks[usize::from(last != now)][if x.abs() >= y.abs() { 2 } else { usize::from(y < 0.0) }];
        let feet = last.moved((now.x - last.x) * fraction, (now.y - last.y) * fraction);
        let mut sprite = DynamicTile::new(look, feet.moved(-8.0, -22.0));
        sprite.mirrored = x < 0.0;
        sprite.sort_offset = -2.0;
        sprite
    }
}

fn layer(map: &TileMap, name: &str) -> Result<LayerId> {
    map.find_layer(name).ok_or_else(|| Error::Invalid(format!("the map has no layer \"{name}\"")))
}

fn lantern(map: &TileMap) -> Option<&Object> {
    map.layers().flat_map(|(_, layer)| &layer.objects).find(|object| object.name == "lantern")
}

struct Village {
    map: TileMap,
    hero: Person,
    villagers: Vec<Person>,
    follow: Follow,
    reality: Reality,
    time: Duration,
    /// When the reality was last switched, when the lantern was found, and who has been talking since when.
    switched: Option<Duration>,
    found: Option<Duration>,
    talking: Option<(usize, Duration)>,
    cheer: TileId,
    tunics: MaterialId,
    panel: Panel,
    style: TextStyle,
}

impl Village {
    fn new(mut map: TileMap) -> Result<Self> {
        let material = |name: &str| Material::open(format!("{FOLDER}/materials/{name}.wgsl"));
        for (name, shader) in [("water", "water"), ("under the bridge", "water"), ("trees", "wind")] {
            let id = layer(&map, name)?;
            map.layer_mut(id).material = Some(map.add_material(material(shader)?));
        }
        let mut tunics = material("palette")?;
        let tunic = |x: u32, y: u32| TUNICS[y as usize][x as usize].parse().unwrap_or(GOLD);
        tunics.set_texture("palette", Image::from_fn(3, 4, tunic)?)?;
        let [names, hud] = ["names", "hud"].map(|name| map.find_layer(name).unwrap_or_else(|| map.add_layer(name)));
        map.layer_mut(hud).on_screen = true;
        map.layer_mut(names).unlit = true;

        let hero_sheet = Aseprite::open(&mut map, format!("{FOLDER}/village/hero.aseprite"))?;
        let sheet = Aseprite::open(&mut map, format!("{FOLDER}/village/villager.aseprite"))?;
        let people = map.layer(layer(&map, "people")?).objects.clone();
        let hero = Person::new(&mut map, &hero_sheet, &people[0])?;
        let mut follow = Follow::new(Camera::new(hero.feet[1], [1280, 720]));
        follow.camera.pixel_exact = true;
        follow.dead_zone = [12.0, 8.0];
        follow.look_ahead = Duration::from_millis(400);
        follow.lag = Duration::from_millis(200);
        follow.bounds = Some(map.bounds());
        let mut style = TextStyle::new(&Font::built_in());
        style.size = 7.0;
        style.highlight = Some(GOLD);
        style.shadow = Some((INK, [0.5; 2]));
        let frame = Tile::new(map.add_image(Image::open(format!("{FOLDER}/village/panel.png"))?));
        Ok(Self {
            villagers: people[1..].iter().map(|object| Person::new(&mut map, &sheet, object)).collect::<Result<_>>()?,
            cheer: map.add_tile(Tile::new(hero_sheet.tag("cheer")?))?,
            tunics: map.add_material(tunics),
            panel: Panel::new(&mut map, &frame, [8; 4])?,
            reality: if map.overlaps_solid(hero.body(), Reality::A) { Reality::B } else { Reality::A },
            time: Duration::ZERO,
            switched: None,
            found: lantern(&map).is_none().then_some(Duration::ZERO),
            talking: None,
            map,
            hero,
            follow,
            style,
        })
    }

    /// Its warnings are only about the materials and the interface, which [`Self::new`] gives it again.
    fn save(&mut self, path: &std::path::Path) -> Result<()> {
        let people = &mut self.map.layer_mut(layer(&self.map, "people")?).objects;
        for (object, person) in people.iter_mut().zip([&self.hero].into_iter().chain(&self.villagers)) {
            object.position = person.feet[1];
        }
        self.map.save(path).map(drop)
    }

    fn nearby(&self) -> Option<usize> {
        self.villagers.iter().position(|villager| villager.feet[1].distance(self.hero.feet[1]) < 26.0)
    }

    fn tick(&mut self, actions: &ActionState<Act>) -> Result<()> {
        self.time += TICK;
        let way = [actions.axis(Act::Left, Act::Right), actions.axis(Act::Up, Act::Down)].map(f64::from);
        self.hero.walk(&self.map, self.reality, way, 1.25);
        let feet = self.hero.feet[1];
        self.follow.step(feet, TICK);
        let nearby = self.nearby();
        for (index, villager) in self.villagers.iter_mut().enumerate() {
            // Each picks a way, or a rest, every second and a half.
            let mut whim = fastrand::Rng::with_seed((self.time.as_secs_f64() / 1.5 + index as f64 * 99.3) as u64);
            let way = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].get(whim.usize(..9)).copied();
            villager.walk(&self.map, Reality::A, way.filter(|_| nearby != Some(index)).unwrap_or_default(), 0.35);
            if nearby == Some(index) {
                villager.facing = [feet.x - villager.feet[1].x, feet.y - villager.feet[1].y];
            }
        }
        self.talking.take_if(|(who, _)| nearby != Some(*who));
        if actions.just_pressed(Act::Talk) {
            self.talking = nearby.filter(|_| self.talking.is_none()).map(|who| (who, self.time));
        }
        if actions.just_pressed(Act::Switch) && !self.map.overlaps_solid(self.hero.body(), self.reality.other()) {
            self.reality = self.reality.other();
            self.switched = Some(self.time);
        } else if actions.just_pressed(Act::Switch) {
            self.follow.shake(3.0, Duration::from_millis(300));
        }

        let [roofs, props, holes] =
            [layer(&self.map, "roofs")?, layer(&self.map, "props")?, layer(&self.map, "holes")?];
        let ahead = self.map.grid().cell_at(feet.moved(self.hero.facing[0] * 14.0, self.hero.facing[1] * 14.0));
        if actions.just_pressed(Act::Dig) && !self.map.is_solid(ahead, Reality::A) {
            let hole = self.map.find_terrain("hole")?;
            let dig = if self.map.terrain_at(holes, ahead).is_some() { TileMap::erase } else { TileMap::paint };
            dig(&mut self.map, holes, ahead, hole)?;
        }
        let covered = self.map.stack_at(feet).any(|(id, _)| id == roofs);
        let opacity = &mut self.map.layer_mut(roofs).opacity;
        *opacity = (*opacity + if covered { -0.06 } else { 0.06 }).clamp(0.15, 1.0);
        if let Some(id) =
            lantern(&self.map).filter(|it| it.position.moved(8.0, -6.0).distance(feet) < 12.0).map(|it| it.id)
        {
            self.map.remove_object(props, id)?;
            self.found = Some(self.time);
        }
        Ok(())
    }

    /// The world, a minimap, and the interface over both.
    fn draw(&mut self, tiles: &mut DynamicTiles, fraction: f64, peeking: bool) -> Result<[View; 3]> {
        let [people, names, hud] = [layer(&self.map, "people")?, layer(&self.map, "names")?, layer(&self.map, "hud")?];
        let since = |moment: Duration| (self.time - moment).as_secs_f64();
        let camera = self.follow.camera_at(fraction);
        let mut hero = self.hero.sprite(fraction);
        if let Some(found) = self.found.filter(|&found| since(found) < 1.2) {
            hero.tile = self.cheer;
            hero.clock = Some(self.time - found);
            hero.once = true;
            hero.flash = GOLD.with_alpha((255.0 * (1.0 - since(found) * 2.0)) as u8);
        }
        tiles.clear();
        tiles.push(people, hero);
        let mut light = Light::new(hero.position.moved(8.0, 21.0), GOLD, self.found.map_or(70.0, |_| 150.0));
        (light.intensity, light.presence) = (0.6, Presence::Only(Reality::B));
        tiles.push_light(light);
        for (villager, row) in self.villagers.iter().zip(0..) {
            let mut sprite = villager.sprite(fraction);
            sprite.material = Some(self.tunics);
            sprite.parameter = row;
            tiles.push(people, sprite);
        }

        let mut world = View::new(camera).in_reality(self.reality).lit(LightQuality::Low);
        world.time = self.time;
        let around_hero = |radius: f64| Circle { center: hero.position.moved(8.0, 12.0), radius };
        world.ripple = self.switched.map(since).filter(|&age| age < 1.0).map(|age| around_hero(age * 600.0));
        world.lens = peeking.then(|| around_hero(64.0));
        world.fade = INK.with_alpha((255.0 * (1.0 - self.time.as_secs_f64() * 2.0)) as u8);
        let screen = camera.screen_rect();
        let frame = WorldRect::sized(WorldPos::new(screen.max.x - 70.0, 6.0), 64.0, 48.0);
        let pixels = |values: [f64; 2]| values.map(|value| (value * camera.screen_zoom) as u32);
        let mut minimap = world.only_layers(..names).at(pixels([frame.min.x, frame.min.y]));
        minimap.camera = Camera::fitting(self.map.bounds(), pixels([frame.width(), frame.height()]));
        let marker = minimap.camera.screen_from_world(self.hero.feet[1]);

        let nearby = self.nearby().map(|who| &self.villagers[who]);
        let mut style = self.style.clone();
        style.density = camera.zoom;
        let mut pen = Pen::new(&mut self.map, tiles, hud);
        pen.outline(frame.inset(-1.0), 1.0, INK);
        let marker = frame.min.moved(marker.x / camera.screen_zoom, marker.y / camera.screen_zoom);
        pen.circle(marker, 2.0, 1.0, Color::WHITE);
        pen.fill(WorldRect { min: marker, max: marker }.inset(-1.0), Color::rgb(230, 40, 40));
        let goal = if self.found.is_some() { "You have found the lantern!" } else { "Find the lantern." };
        let help = format_args!("{goal}\n[E] talk   [F] dig   [R] switch   [Q] peek   [F5] save   [F9] load");
        let [width, height] = style.measure(help);
        pen.fill(WorldRect::sized(WorldPos::new(8.0, 8.0), width, height).inset(-3.0), INK.with_alpha(190));
        pen.text(WorldPos::new(8.0, 8.0), &style, help);
        if let Some((Person { name, says, .. }, (_, began))) = nearby.zip(self.talking) {
            let area = WorldRect::sized(WorldPos::new(screen.center().x - 120.0, screen.max.y - 52.0), 240.0, 46.0);
            style.width = Some(area.width() - 20.0);
            style.reveal = Some(name.len() + (since(began) * 50.0) as usize);
            pen.panel(&self.panel, area);
            pen.text(area.min.moved(10.0, 9.0), &style, format_args!("[{name}]\n{says}"));
        } else if let Some(villager) = nearby {
            style.align = Align::Center;
            pen.layer = names;
            pen.text(villager.feet[1].moved(0.0, -31.0), &style, &villager.name);
        }
        Ok([world.only_layers(..hud), minimap, View::new(camera).only_layers(hud..).at([0, 0])])
    }
}

fn main() -> Result<()> {
    let mut bindings = Bindings::new(1);
    for (action, key) in Act::ALL.iter().flat_map(|&action| action.name().split(',').map(move |key| (action, key))) {
        bindings.bind(0, action, key.parse::<Chord>()?);
    }
    let mut input = Input::new(bindings);
    let mut village = Village::new(TileMap::open(format!("{FOLDER}/village/village.tmx"))?)?;
    let saved = std::env::temp_dir().join("twinscape-village.tmx");
    let mut window = Window::open(&WindowOptions::new("Village", [1280, 720]))?;
    let mut tiles = DynamicTiles::new();
    let mut step = FixedStep::new(60, 8);
    let mut last = Instant::now();
    let mut open = true;
    while window.pump(|event| input.push(event)) && open {
        let camera = &mut village.follow.camera;
        camera.size = window.size();
        camera.zoom = (f64::from(camera.size[1]) / 240.0).round().max(1.0);
        camera.screen_zoom = camera.zoom;
        for _ in 0..step.advance(std::mem::replace(&mut last, Instant::now()).elapsed()) {
            input.tick();
            let actions = input.actions(0);
            open &= !actions.just_pressed(Act::Quit);
            village.tick(actions)?;
            if actions.just_pressed(Act::Save) {
                village.save(&saved)?;
            }
            if actions.just_pressed(Act::Load) && saved.exists() {
                village = Village::new(TileMap::open(&saved)?)?;
            }
        }
        village.map.reload_materials().map(drop).unwrap_or_else(|mistake| eprintln!("{mistake}"));
        let views = village.draw(&mut tiles, step.fraction(), input.actions(0).active(Act::Peek))?;
        window.show(&village.map, &tiles, &views)?;
    }
    Ok(())
}
