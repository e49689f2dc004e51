//! Shows a picture of a fixed size on a target of any size, with bars where the shapes differ.

use glam::{UVec2, Vec2};

use super::device::bindings::{BindingSet, UpscaleBindings};
use super::device::pass::{self, Background};
use super::device::pipelines::{Blending, ONE_TARGET, Stages};
use super::device::shaders::{self, ShaderProgram};
use super::device::texture;
use super::{Offscreen, ScreenPos};
use crate::map::Color;
use crate::profile::WgpuEdge;

/// How large an [`Upscaler`] shows its picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the greatest whole number that fits, so that all its pixels are equally large. On a target that is smaller
    /// than the picture, as [`Self::Fit`].
    #[default]
    Whole,
    /// As large as fits. Its pixels stay flat squares, and only a pixel of the target that straddles two is blended.
    Fit,
}

/// Enlarges a small picture crisply, centred between black bars.
///
/// ```
/// use twinscape::map::*;
/// use twinscape::render::*;
///
/// let gpu = Gpu::software()?;
/// let picture = Offscreen::new(gpu.device(), gpu.queue(), [16, 9])?;
/// let screen = Offscreen::new(gpu.device(), gpu.queue(), [40, 18])?; // or a window's frame
/// let upscaler = Upscaler::new(&picture, Offscreen::FORMAT, Scaling::Whole);
///
/// let map = TileMap::infinite(Grid::default())?;
/// let mut view = View::new(Camera::new(WorldPos::default(), picture.size()));
/// view.background = Color::WHITE;
/// let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
/// renderer.render_then(picture.view(), &map, &DynamicTiles::new(), &view, |encoder| {
///     upscaler.draw(encoder, screen.view());
/// })?;
///
/// let shown = screen.read()?;
/// assert_eq!([shown.pixel(3, 0), shown.pixel(4, 0)], [Color::BLACK, Color::WHITE]);
/// assert_eq!(upscaler.picture_from_target(ScreenPos::new(10.0, 8.0), screen.size()), ScreenPos::new(3.0, 4.0));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug)]
pub struct Upscaler {
    picture_size: [u32; 2],
    scaling: Scaling,
    whole: Filter,
    fractional: Filter,
}

#[derive(Clone, Debug)]
struct Filter {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl Upscaler {
    /// An upscaler from `picture` to targets of `format`.
    pub fn new(picture: &Offscreen, format: wgpu::TextureFormat, scaling: Scaling) -> Self {
        let device = &picture.device;
        let layout = UpscaleBindings::layout(device);
        let program = ShaderProgram::new::<UpscaleBindings>(device, &shaders::upscale_source(), &layout);
        let filter = |fragment: &str, mode: wgpu::FilterMode| {
            let picture_sampler = texture::sampler(device, fragment, mode, wgpu::AddressMode::ClampToEdge);
            Filter {
                pipeline: pipeline(device, &program, fragment, format),
                group: UpscaleBindings { picture: picture.view().clone(), picture_sampler }.bind(device, &layout),
            }
        };
        let fractional = filter("fractional_fragment", wgpu::FilterMode::Linear);
        // The shader for whole scales is a bare sample, which leaves no room to convert colours.
        let whole =
            if format.is_srgb() { fractional.clone() } else { filter("whole_fragment", wgpu::FilterMode::Nearest) };
        Self { picture_size: picture.size(), scaling, whole, fractional }
    }

    /// The picture's corner on a target of this size, and its scale.
    fn place(&self, target_size: [u32; 2]) -> (Vec2, f32) {
        let picture = UVec2::from(self.picture_size).as_vec2();
        let target = UVec2::from(target_size).as_vec2();
        let most = (target / picture).min_element();
        let scale = if self.scaling == Scaling::Whole && most >= 1.0 { most.floor() } else { most };
        (((target - picture * scale) / 2.0).floor().max(Vec2::ZERO), scale)
    }

    /// The point of the picture that is shown at `point` of a target, such as the one under the pointer.
    pub fn picture_from_target(&self, point: ScreenPos, target_size: [u32; 2]) -> ScreenPos {
        let (corner, scale) = self.place(target_size);
        let point = (point.vec() - corner.as_dvec2()) / f64::from(scale);
        ScreenPos::new(point.x, point.y)
    }

    /// Records a pass that replaces all of `target`.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let target_size = texture::size(target);
        let (corner, scale) = self.place(target_size);
        let size = UVec2::from(self.picture_size).as_vec2() * scale;
        let filter = if scale.fract() == 0.0 { &self.whole } else { &self.fractional };
        let has_bars = size != UVec2::from(target_size).as_vec2();
        let background =
            if has_bars { Background::Clear(Color::BLACK, target.texture().format()) } else { Background::Hidden };
        let _edge = WgpuEdge::enter();
        let mut pass = pass::begin(encoder, "upscale", target, background, None);
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        pass.set_pipeline(&filter.pipeline);
        pass.set_bind_group(0, &filter.group, &[]);
        pass.draw(0..6, 0..1);
    }
}

fn pipeline(
    device: &wgpu::Device,
    program: &ShaderProgram,
    fragment: &str,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let constants = &[("SRGB_TARGET", f64::from(u8::from(format.is_srgb())))];
    program.pipeline(
        device,
        format.into(),
        Stages { vertex: "vertex", fragment, constants, buffers: &[], targets: ONE_TARGET },
        Blending::Opaque,
    )
}
