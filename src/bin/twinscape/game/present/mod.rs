//! Presents a running level: reads the world, and writes dynamic tiles and a view. It changes nothing in the simulation.

pub mod agents;
mod camera;
pub mod captions;
mod effects;
mod ghost;
mod hud;
mod light;
pub mod painter;
pub mod sprites;
mod things;
mod water;
mod wires;

use std::time::Duration;

use glam::{DVec2, IVec2};

use super::Level;
use super::rules::components::{Body, Mind, Rect};
use super::rules::{MOST_AGENTS, RATE, Stage};
use captions::Captions;
use effects::Effects;
#[cfg(feature = "window")]
pub use effects::RIPPLE_TICKS;
pub use ghost::Ghost;
#[cfg(feature = "window")]
pub use hud::Clock;
use painter::Painter;
use sprites::Sprites;
use twinscape::Result;
use twinscape::map::{Color, LayerId, TileMap, WorldPos};
use twinscape::render::{Camera, DynamicTiles, Follow, LightQuality, Lighting, Pen, ScreenPos, View};
use wires::Wiring;

/// The size at which the game is drawn, before it is scaled to the window.
pub const SCREEN: IVec2 = IVec2::new(640, 360);
/// Dynamic tiles that each layer has room for without allocating.
const ROOM: usize = 8192;

/// What a player has asked to be spared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accessibility {
    pub reduced_motion: bool,
    pub reduced_flashes: bool,
}

pub struct Presenter {
    pub map: TileMap,
    pub tiles: DynamicTiles,
    pub title: String,
    /// What stands beside the title.
    pub note: String,
    /// The ghost of the best run.
    pub ghost: Ghost,
    /// Whether the stage is a hint's, and its agents are ghosts themselves.
    pub ghostly: bool,
    pub accessibility: Accessibility,
    /// How finely it is lit, if at all.
    pub light: Option<LightQuality>,
    lighting: Option<Lighting>,
    mist: light::Mist,
    sprites: Sprites,
    wiring: Wiring,
    things_layer: LayerId,
    /// Labels, and whoever is possessed, keep their own colours, in front of all things but water and logs.
    awake_layer: LayerId,
    water_layer: LayerId,
    /// In front of the whole level: particles and marks.
    front_layer: LayerId,
    /// Fixed to the screen.
    screen_layer: LayerId,
    follow: Follow,
    /// Where to look in place of the agents, as the title screen does.
    pub steer: Option<WorldPos>,
    effects: Effects,
    /// Each agent's corner in the last tick and in this one.
    trails: [[IVec2; 2]; MOST_AGENTS],
    age: u32,
}

impl Presenter {
    pub fn new(mut level: Level, stage: &Stage) -> Result<Self> {
        level.dress()?;
        let lighting = light::prepare(&mut level.map);
        let mist = light::Mist::new(&mut level)?;
        let Level { mut map, layer: things_layer, title, .. } = level;
        let [awake_layer, water_layer] = [(1, "possessed"), (2, "water")].map(|(steps, name)| {
            let new = map.add_layer(name);
            let place = map.layers().nth(things_layer.index() + steps).map_or(new, |(id, _)| id);
            map.move_layer(new, place);
            place
        });
        let front_layer = map.add_layer("effects");
        [awake_layer, front_layer].into_iter().for_each(|layer| map.layer_mut(layer).unlit = true);
        let screen_layer = map.add_layer("screen");
        map.layer_mut(screen_layer).on_screen = true;
        painter::preload(&mut map);
        let mut tiles = DynamicTiles::new();
        [things_layer, awake_layer, water_layer, front_layer, screen_layer]
            .into_iter()
            .for_each(|layer| tiles.reserve(layer, ROOM));
        tiles.reserve(mist.layer(), MOST_AGENTS);
        tiles.reserve_lights(light::MOST_LIGHTS);
        let mut presenter = Self {
            sprites: Sprites::load(&mut map)?,
            map,
            tiles,
            title,
            note: String::new(),
            ghost: Ghost::default(),
            ghostly: false,
            wiring: Wiring::new(stage),
            accessibility: Accessibility::default(),
            light: Some(LightQuality::High),
            lighting,
            mist,
            things_layer,
            awake_layer,
            water_layer,
            front_layer,
            screen_layer,
            follow: camera::start(stage),
            steer: None,
            effects: Effects::new(stage),
            trails: Default::default(),
            age: 0,
        };
        presenter.track(stage);
        presenter.track(stage);
        Ok(presenter)
    }

    fn track(&mut self, stage: &Stage) {
        for (trail, &id) in self.trails.iter_mut().zip(stage.resources.agents.iter()) {
            let area = stage.get::<Body>(id).area;
            let corner = IVec2::new(area.x, area.y);
            let [_, last] = *trail;
            // A retry is a jump, not a move.
            *trail = [if (corner - last).abs().max_element() > 48 { corner } else { last }, corner];
        }
    }

    fn corners(&self, fraction: f64) -> [IVec2; MOST_AGENTS] {
        self.trails.map(|[last, now]| last.as_dvec2().lerp(now.as_dvec2(), fraction).round().as_ivec2())
    }

    /// Follows the stage by one tick.
    pub fn tick(&mut self, stage: &Stage) {
        let _zone = twinscape::profile::zone("effects");
        self.age = self.age.saturating_add(1);
        self.track(stage);
        let shakes = self.effects.tick(stage, self.accessibility);
        camera::tick(&mut self.follow, stage, self.steer, shakes, self.accessibility);
    }

    /// Fills [`Self::tiles`] with the level, `fraction` of the way from the last tick to this one.
    pub fn compose(&mut self, stage: &Stage, fraction: f64) -> View {
        let _zone = twinscape::profile::zone("copy ECS state");
        self.tiles.clear();
        let corners = self.corners(fraction);
        let camera = self.follow.camera_at(fraction);
        let mut painter = Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.things_layer), &self.sprites);
        let corner = top_left(&camera);
        painter.visible = Some(Rect::new(corner.x, corner.y, SCREEN.x, SCREEN.y));
        self.wiring.draw_wires(&mut painter, stage, self.age);
        things::behind(&mut painter, stage);
        self.wiring.draw_tags(&mut painter, stage, false);
        if !self.ghostly {
            self.ghost.draw(&mut painter, stage);
        }
        agents::bodies(&mut painter, stage, &corners, self.age, false, self.ghostly);
        // Without light, one layer is enough, and one draw.
        let own_or_shared = |own: LayerId| if self.light.is_some() { own } else { self.things_layer };
        painter.pen.layer = own_or_shared(self.awake_layer);
        things::node_labels(&mut painter, stage);
        agents::bodies(&mut painter, stage, &corners, self.age, true, self.ghostly);
        painter.pen.layer = own_or_shared(self.water_layer);
        water::draw(&mut painter, stage);
        things::logs(&mut painter, stage);
        self.wiring.draw_tags(&mut painter, stage, true);
        painter.pen.layer = self.front_layer;
        self.effects.draw(&mut painter, stage, self.accessibility);

        let mut view = View::new(camera).in_reality(stage.progress().reality());
        view.time = Duration::from_secs(self.age.into()) / RATE;
        view.background = Color::rgb(24, 22, 40);
        view.light = self.light.zip(self.lighting).map(|(quality, mut lighting)| {
            light::shine(&mut self.tiles, stage, &self.wiring, &corners, DVec2::new(camera.center.x, camera.center.y));
            self.mist.draw(&mut self.tiles, stage, &corners);
            lighting.quality = quality;
            lighting
        });
        view.ripple = self.effects.ripple(fraction);
        view.lens = self.effects.lens(&corners);
        view
    }

    /// Adds the marks over agents and the HUD to what [`Self::compose`] made.
    pub fn compose_hud(&mut self, stage: &Stage, view: &View, captions: &Captions, fraction: f64) {
        let _zone = twinscape::profile::zone("hud");
        let origin = top_left(&view.camera);
        let corners = self.corners(fraction).map(|corner| corner - origin);
        let mut painter = Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.screen_layer), &self.sprites);
        agents::marks(&mut painter, stage, &corners, captions, self.age);
        hud::top(&mut painter, stage, captions);
        hud::bottom(&mut painter, stage, captions, [&self.title, &self.note], self.effects.refusal > 0);
    }

    /// A painter that draws on the screen, over everything so far.
    #[cfg(feature = "window")]
    pub fn screen_painter(&mut self) -> Painter<'_> {
        Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.screen_layer), &self.sprites)
    }

    /// A painter that draws in the level, over all of it.
    #[cfg(feature = "window")]
    pub fn level_painter(&mut self) -> Painter<'_> {
        Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.front_layer), &self.sprites)
    }
}

/// Each mind that has an agent, with that agent's index and area.
fn possessed(stage: &Stage) -> impl Iterator<Item = (Mind, usize, Rect)> {
    stage.resources.minds.iter().map(|&id| stage.get::<Mind>(id)).filter_map(|mind| {
        let index = usize::from(mind.agent).checked_sub(1)?;
        Some((mind, index, stage.get::<Body>(stage.resources.agents[index]).area))
    })
}

/// The level's pixel in the screen's corner.
fn top_left(camera: &Camera) -> IVec2 {
    let corner = camera.world_from_screen(ScreenPos::default());
    DVec2::new(corner.x, corner.y).as_ivec2()
}

fn middle(area: Rect) -> DVec2 {
    IVec2::from(area.center()).as_dvec2()
}

fn world_pos(point: DVec2) -> WorldPos {
    WorldPos::new(point.x, point.y)
}
