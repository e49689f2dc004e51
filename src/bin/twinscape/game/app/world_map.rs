//! The world map: the campaign's stops and paths on a picture, and a robot that goes between them.

use glam::{DVec2, IVec2};
use twinscape::Result;
use twinscape::map::{Color, Grid, LayerId, Tile, TileMap, WorldPos};
use twinscape::render::{Camera, DynamicTiles, Pen, View};

use super::menus::MenuInput;
use super::saves::BestTimes;
use crate::game::journey::{JOURNEY, Stop};
use crate::game::present::agents::{self, COLORS, Pose};
use crate::game::present::painter::{self, Align, FAINT, GOLD, INK, PAPER, Painter};
use crate::game::present::sprites::{Sprite, Sprites};
use crate::game::present::{Clock, SCREEN};
use crate::game::rules::RATE;
use crate::game::rules::components::State;
use crate::game::{assets, campaign};

/// The pointer picks a stop within so many pixels.
const PICK: i32 = 14;
/// The least that the robot goes in a tick, and the share of the way that it goes if that is more.
const PACE: (f64, f64) = (1.6, 0.1);
const SIDE_PATH: Color = Color::rgb(255, 170, 225);

/// In the order of the stops' pictures.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Closed,
    Open,
    Won,
    WithinPar,
}

struct Marker {
    stop: &'static Stop,
    standing: Standing,
    words: String,
}

pub struct WorldMap {
    pub map: TileMap,
    pub tiles: DynamicTiles,
    pub focus: &'static Stop,
    layer: LayerId,
    sprites: Sprites,
    picture: Sprite,
    markers: Vec<Marker>,
    robot: DVec2,
    age: usize,
}

/// The par and the best time, for a level's bar and for the map.
pub fn times(stop: &Stop, best_times: &BestTimes) -> Result<String> {
    let seconds = campaign::find(&stop.name)?.par()? / RATE;
    let best = match (best_times.present(stop), best_times.earlier(stop)) {
        (Some(ticks), _) => format!("    Best {}", Clock(ticks.into())),
        (None, Some(ticks)) => format!("    Best {} in an earlier version", Clock(ticks.into())),
        (None, None) => String::new(),
    };
    Ok(format!("Par {}:{:02}{best}", seconds / 60, seconds % 60))
}

fn marker(stop: &'static Stop, best_times: &BestTimes) -> Result<Marker> {
    let standing = match () {
        () if best_times.is_within_par(stop) => Standing::WithinPar,
        () if best_times.is_won(stop) => Standing::Won,
        () if best_times.is_open(stop) => Standing::Open,
        () => Standing::Closed,
    };
    let optional = if stop.is_optional() { "    Optional, and harder" } else { "" };
    let words = format!("[{}]{optional}    {}", campaign::find(&stop.name)?.title()?, times(stop, best_times)?);
    Ok(Marker { stop, standing, words })
}

/// The stop that lies most nearly one `way` from another. One that a path joins to it comes before others as near.
pub fn towards(from: &Stop, way: IVec2, open: impl Iterator<Item = &'static Stop>) -> Option<&'static Stop> {
    let offset = |stop: &Stop| IVec2::from(stop.at) - IVec2::from(from.at);
    open.filter(|stop| offset(stop).dot(way) > 0).min_by_key(|stop| {
        let is_joined = JOURNEY.before(stop) == Some(from) || JOURNEY.before(from) == Some(stop);
        (offset(stop).dot(way) + 3 * offset(stop).perp_dot(way).abs()) * if is_joined { 2 } else { 3 }
    })
}

impl WorldMap {
    /// The robot sets out `from` one stop for the one in `focus`.
    pub fn new(best_times: &BestTimes, from: &Stop, focus: &'static Stop) -> Result<Self> {
        let mut map = TileMap::infinite(Grid::default())?;
        let layer = map.add_layer("screen");
        map.layer_mut(layer).on_screen = true;
        painter::preload(&mut map);
        let image = map.add_image(assets::image("assets/art/world.png")?);
        Ok(Self {
            picture: Sprite { tile: map.add_tile(Tile::new(image))?, size: SCREEN },
            sprites: Sprites::load(&mut map)?,
            markers: JOURNEY.stops().map(|stop| marker(stop, best_times)).collect::<Result<_>>()?,
            tiles: DynamicTiles::new(),
            robot: IVec2::from(from.at).as_dvec2(),
            age: 0,
            map,
            layer,
            focus,
        })
    }

    /// Moves the focus, and returns whether its level has been chosen.
    pub fn tick(&mut self, input: &MenuInput) -> bool {
        let open =
            || self.markers.iter().filter(|marker| marker.standing != Standing::Closed).map(|marker| marker.stop);
        let is_under =
            |stop: &Stop, pointer: IVec2| pointer.as_dvec2().distance(IVec2::from(stop.at).as_dvec2()) <= PICK.into();
        let pointed = input.pointer.and_then(|pointer| open().find(|stop| is_under(stop, pointer)));
        let steered = towards(self.focus, IVec2::new(input.right.into(), input.down.into()), open());
        self.focus = pointed.or(steered).unwrap_or(self.focus);
        let goal = IVec2::from(self.focus.at).as_dvec2();
        self.robot = self.robot.move_towards(goal, PACE.0.max(PACE.1 * self.robot.distance(goal)));
        self.age += 1;
        input.confirm || (input.click && pointed.is_some())
    }

    pub fn painter(&mut self) -> Painter<'_> {
        Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.layer), &self.sprites)
    }

    /// `help` names the controls.
    pub fn compose(&mut self, help: &str) -> View {
        self.tiles.clear();
        let mut painter = Painter::new(Pen::new(&mut self.map, &mut self.tiles, self.layer), &self.sprites);
        painter.sprite(self.picture, IVec2::ZERO);
        self.markers.iter().for_each(|marker| path(&mut painter, marker));
        for Marker { stop, standing, .. } in &self.markers {
            let sprite = self.sprites.stops[usize::from(stop.is_optional())][*standing as usize];
            painter.sprite(sprite, IVec2::from(stop.at) - sprite.size / 2);
        }
        let way = IVec2::from(self.focus.at).as_dvec2() - self.robot;
        let (state, pace) = if way == DVec2::ZERO { (State::Idle, 12) } else { (State::Walk, 5) };
        let pose = Pose { state, frame: self.age / pace, mirrored: way.x < 0.0 };
        let corner = self.robot.round().as_ivec2() - IVec2::new(6, 20);
        agents::body(&mut painter, self.sprites.agent(state), pose, corner, [Color::WHITE, COLORS[0]]);

        let count = |least: Standing| self.markers.iter().filter(|marker| marker.standing >= least).count();
        painter.top_bar();
        painter.text([6, 4], Align::Left, GOLD, &JOURNEY.chapters[self.focus.chapter].title);
        let [won, within_par, all] = [Standing::Won, Standing::WithinPar, Standing::Closed].map(count);
        painter.text(
            [SCREEN.x - 6, 4],
            Align::Right,
            PAPER,
            format_args!("{won} of {all} won    {within_par} within par"),
        );
        let y = painter.bottom_bar(PAPER, "");
        painter.text([SCREEN.x - 6, y], Align::Right, FAINT, help);
        for marker in self.markers.iter().filter(|marker| marker.stop == self.focus) {
            painter.text([6, y], Align::Left, PAPER, &marker.words);
        }
        View::new(Camera::new(WorldPos::default(), SCREEN.as_uvec2().into()))
    }
}

/// The dots that lead to a stop. A side path has fewer, of another colour.
fn path(painter: &mut Painter, Marker { stop, standing, .. }: &Marker) {
    let Some(from) = JOURNEY.before(stop) else { return };
    let [start, end] = [from.at, stop.at].map(|at| IVec2::from(at).as_dvec2());
    let (gap, color) = if stop.is_optional() { (7.0, SIDE_PATH) } else { (4.0, PAPER) };
    let dots = (start.distance(end) / gap).round();
    for dot in 1..dots as i32 {
        let place = start.lerp(end, f64::from(dot) / dots).round().as_ivec2() - 1;
        painter.tinted(painter.sprites.wire, place + IVec2::Y, INK);
        painter.tinted(painter.sprites.wire, place, if *standing == Standing::Closed { FAINT } else { color });
    }
}
