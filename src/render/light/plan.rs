//! Turns a frame's lights and walls into the draws of its light maps. It needs no GPU.

use glam::{DVec2, Vec3};

use super::bounce::{self, Bounce};
use super::emitters::{self, Emitter, LEAST_TEXELS, rgb};
use super::patches::{ByShade, Patches};
use super::surroundings::Surroundings;
use super::walls::Walls;
use super::{LightGrid, LightQuality, Lighting, planes};
use crate::Result;
use crate::error::bail;
use crate::map::{Color, Reality, WorldRect};
use crate::render::device::pipelines::LightStep;
use crate::render::view::visibility::FrameInputs;

/// At medium quality, a lamp that is dimmer than this and reaches so many of the coarser texels is drawn with those. That
/// blurs only faint shadows, and a scene with very many lights has mostly faint ones.
const DIM: f32 = 0.2;
const WIDE: f64 = 8.0;

/// The patches of one light map, for each of [`LightStep::ALL`].
pub type Draws = [ByShade; LightStep::ALL.len()];

/// The light of one reality.
#[derive(Default)]
pub struct Side {
    pub ambient: Vec3,
    pub direct: Draws,
    /// Dim lamps, glow and reflected light, on the coarser grid.
    pub indirect: Draws,
}

pub struct LightPlan {
    /// The view's own reality, and then the other if a ripple or a lens shows it.
    pub sides: Vec<Side>,
    pub patches: Patches,
    pub lamp_count: u64,
    walls: [Walls; 2],
    around: Surroundings,
    bounce: Bounce,
    lamps: Vec<Emitter>,
    glows: Vec<Emitter>,
    reflections: Vec<Emitter>,
}

impl LightPlan {
    pub fn new(most_work: i64) -> Self {
        Self {
            sides: Vec::with_capacity(2),
            patches: Patches::new(most_work),
            lamp_count: 0,
            walls: Reality::BOTH.map(Walls::new),
            around: Surroundings::new(),
            bounce: Bounce::new(),
            lamps: Vec::with_capacity(1024),
            glows: Vec::with_capacity(1024),
            reflections: Vec::with_capacity(2048),
        }
    }

    pub fn make(&mut self, inputs: FrameInputs, grid: LightGrid) -> Result<()> {
        let view = inputs.view;
        self.sides.clear();
        self.patches.list.clear();
        self.patches.edges.clear();
        self.lamp_count = 0;
        let Some(lighting @ Lighting { bounce, wall_depth, .. }) = view.light else { return Ok(()) };
        if ![bounce, wall_depth].iter().all(|value| (0.0..=1000.0).contains(value)) {
            bail!("the light's bounce and wall depth are {bounce} and {wall_depth}; each must be from 0 to 1000");
        }
        self.add_side(inputs, lighting, view.reality, grid)?;
        let area = match (view.ripple, view.lens) {
            (None, None) => return Ok(()),
            (None, Some(lens)) => {
                let reach = DVec2::splat(lens.radius + 2.0 * grid.texel + 2.0 / view.camera.zoom);
                WorldRect::new(lens.center.vec() - reach, lens.center.vec() + reach).intersection(grid.area)
            }
            (Some(_), _) => grid.area,
        };
        self.add_side(inputs, lighting, view.reality.other(), LightGrid { area, ..grid })
    }

    fn add_side(&mut self, inputs: FrameInputs, lighting: Lighting, reality: Reality, fine: LightGrid) -> Result<()> {
        let Self { patches, walls, around, bounce, lamps, glows, reflections, .. } = self;
        let map = inputs.map;
        let is_split = lighting.quality > LightQuality::Low;
        let coarse = if is_split { fine.coarser() } else { fine };
        let bounces = is_split && lighting.bounce > 0.0 && bounce::reach(map) >= LEAST_TEXELS * coarse.texel;
        // Walls outside the view reflect into it. The margin is for the far end of a piece.
        let lit_area = if bounces { coarse.area.inset(-1.25 * bounce::reach(map)) } else { coarse.area };
        emitters::list_lamps(inputs, reality, lit_area, lamps)?;
        emitters::list_glows(inputs, reality, &coarse, glows);
        self.lamp_count += lamps.iter().filter(|lamp| lamp.reaches(fine.area)).count() as u64;
        let walls = &mut walls[reality as usize];
        walls.update(inputs, lamps.iter().chain(&*glows).map(Emitter::bounds).fold(lit_area, WorldRect::union));

        let depth = f64::from(lighting.wall_depth) * map.grid().cell_size().min_element();
        let ambient = ambient(inputs, lighting, reality)?;
        bounce.clear();
        let add_indirect = |patches: &mut Patches, around: &mut Surroundings, walls: &mut Walls, all: &[Emitter]| {
            all.iter().try_for_each(|emitter| {
                around.find(emitter, coarse.area, &coarse, map, walls);
                patches.add_emitter(emitter, around, &coarse, depth, false)
            })
        };
        // Normal maps follow only the light that is drawn finely.
        let may_blur = lighting.quality == LightQuality::Medium && planes(&inputs.resident.looks) == 1;
        let is_dim = |lamp: &Emitter| may_blur && lamp.color.max_element() < DIM && lamp.radius >= WIDE * coarse.texel;
        let mut add_lamps = |patches: &mut Patches, around: &mut Surroundings, walls: &mut Walls, dim: bool| {
            let grid = if dim { &coarse } else { &fine };
            lamps.iter().filter(|lamp| is_dim(lamp) == dim).try_for_each(|lamp| {
                around.find(lamp, lit_area, grid, map, walls);
                if bounces {
                    bounce.receive(lamp, around, map, walls);
                }
                patches.add_emitter(lamp, around, grid, depth, true)
            })
        };
        let (fine_glows, coarse_glows) = glows.split_at(if is_split { 0 } else { glows.len() });
        let direct = patches.those_of(|patches| {
            for section in map.sections().iter().skip(1).take_while(|_| lighting.ambient.is_none()) {
                let more = rgb(section.ambient(reality)?) - ambient;
                if more != Vec3::ZERO {
                    patches.add_even(section.bounds, more, &fine);
                }
            }
            add_lamps(patches, around, walls, false)?;
            add_indirect(patches, around, walls, fine_glows)
        })?;
        let glowing = patches.those_of(|patches| {
            add_lamps(patches, around, walls, true)?;
            add_indirect(patches, around, walls, coarse_glows)
        })?;
        bounce.reflect(inputs, walls, coarse.area, coarse.texel, reflections);
        let reflected = patches.those_of(|patches| add_indirect(patches, around, walls, reflections))?;

        let has_indirect = glowing.iter().chain(&reflected).any(|patches| !patches.is_empty());
        let mut only_if = |wanted: bool, add: &dyn Fn(&mut Patches)| {
            patches.those_of(|patches| {
                if wanted {
                    add(patches);
                }
                Ok(())
            })
        };
        let seams =
            |patches: &mut Patches, grid: LightGrid| walls.visited().for_each(|edge| patches.add_seam(edge, &grid));
        let fine_seams = only_if(true, &|patches| seams(patches, fine))?;
        let coarse_seams = only_if(has_indirect, &|patches| seams(patches, coarse))?;
        let enlargement = only_if(has_indirect, &|patches| patches.add_enlargement(&fine))?;
        let indirect = [ByShade::default(), glowing, reflected, coarse_seams];
        self.sides.push(Side { ambient, direct: [enlargement, direct, ByShade::default(), fine_seams], indirect });
        Ok(())
    }
}

/// In a world, that of its first map holds wherever no other map lies.
fn ambient(inputs: FrameInputs, lighting: Lighting, reality: Reality) -> Result<Vec3> {
    let own = || inputs.map.sections().first().map_or(Ok(Color::WHITE), |first| first.ambient(reality));
    lighting.ambient.map_or_else(own, |given| Ok(given[reality as usize])).map(rgb)
}
