//! Records the draws of a prepared frame.

use std::ops::{Range, RangeBounds};

use super::ViewRenderer;
use crate::map::{Color, LayerId};
use crate::profile::{WgpuEdge, zone};
use crate::render::device::pass::{self, Background};
use crate::render::device::pipelines::{Blending, Geometry};
use crate::render::device::records::{DrawArguments, RUN};
use crate::render::device::texture;
use crate::render::view::occlusion::PACKED;
use crate::render::view::options::layer_indices;
use crate::render::view::plan::DrawCall;
use crate::render::view::timer::Timer;

impl ViewRenderer {
    pub(super) fn compose(&mut self, encoder: &mut wgpu::CommandEncoder, background: Color) {
        if self.composed_over.replace(background) != Some(background)
            && let Some(mut compositor) = self.compositor.take()
        {
            let draw =
                |pass: &mut wgpu::RenderPass, calls: Range<usize>| self.draw_calls(pass, calls, &layer_indices(..));
            compositor.compose(encoder, background, &self.plan.calls[..self.plan.composed], draw);
            self.compositor = Some(compositor);
        }
    }

    /// Records a pass that clears `target` to the view's background and draws the prepared frame into all of it, unless
    /// the view is an [inset](crate::render::View::at). That needs an instance without `STRICT_WEBGPU_COMPLIANCE`, which
    /// forbids leaving a covered target uncleared.
    pub fn render(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let Some(view) = self.prepared else { return };
        let (_, size) = view.target_area();
        let _edge = WgpuEdge::enter();
        // An inset's background is one of its draws.
        self.compose(encoder, if view.inset.is_some() { Color::TRANSPARENT } else { view.clear_color() });
        let background = match view.inset {
            Some(_) => Background::Kept,
            None if self.plan.covered && texture::size(target) == size => Background::Hidden,
            // What was composed has the background in it.
            None if self.compositor.is_some() => Background::Clear(Color::TRANSPARENT, self.target.format),
            None => Background::Clear(view.clear_color(), self.target.format),
        };
        let mut pass = pass::begin(encoder, "tiles", target, background, self.timer.as_ref().map(Timer::render_writes));
        if let Some([x, y]) = view.inset {
            pass.set_viewport(x as f32, y as f32, size[0] as f32, size[1] as f32, 0.0, 1.0);
        }
        self.draw(&mut pass);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.resolve(encoder);
        }
    }

    /// Draws the prepared frame over what `pass` holds, filling its viewport. This changes the pass's pipeline, first
    /// bind group, index buffer and first vertex buffer, and with materials its second bind group.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_layers(pass, ..);
    }

    /// As [`Self::draw`], for some of the layers: draw `..roofs`, then your own geometry, then `roofs..`.
    ///
    /// Cells that a later layer hides may be left out, so the rest must follow on the same target. To leave layers out
    /// for good, use [`View::only_layers`](crate::render::View::only_layers). A layer whose [`Blend`](crate::map::Blend) reads what is behind it is drawn
    /// together with all before it, in its own place, and layers that are sorted as one in the last one's. The view's tint
    /// and fade come with a range that has no end.
    pub fn draw_layers(&self, pass: &mut wgpu::RenderPass<'_>, layers: impl RangeBounds<LayerId>) {
        if self.prepared.is_none() {
            return;
        }
        let _zone = zone("record render pass");
        let layers = layer_indices(layers);
        let _edge = WgpuEdge::enter();
        if let Some(compositor) = &self.compositor
            && layers.contains(&self.plan.calls[self.plan.composed - 1].layer.index())
        {
            compositor.show(pass);
        }
        self.draw_calls(pass, self.plan.composed..self.plan.calls.len(), &layers);
    }

    fn draw_calls(&self, pass: &mut wgpu::RenderPass<'_>, calls: Range<usize>, layers: &Range<usize>) {
        pass.set_index_buffer(self.context.0.indices.slice(..), wgpu::IndexFormat::Uint16);
        if !self.plan.runs.is_empty() {
            pass.set_vertex_buffer(0, self.frame.runs());
        }
        let mut last_key = None;
        let mut last_uniform = None;
        let mut last_material = None;
        for (call, pipeline) in self.plan.calls[calls.clone()].iter().zip(&self.pipelines[calls]) {
            let instances = self.instances_in(call, layers);
            if instances.is_empty() {
                continue;
            }
            if last_key.replace(call.key) != Some(call.key) {
                pass.set_pipeline(pipeline);
            }
            if let Some(material) = call.material.filter(|&material| last_material.replace(material) != Some(material))
            {
                pass.set_bind_group(1, &self.materials[material.index()], &[]);
            }
            if last_uniform.replace(call.uniform) != Some(call.uniform) {
                pass.set_bind_group(0, self.group.get(), &[self.frame.uniform_offset(call.uniform)]);
            }
            match call.key.geometry {
                Geometry::Cells | Geometry::Stamps => pass.draw_indexed(0..RUN * 6, 0, instances),
                Geometry::Lookup | Geometry::Swatches | Geometry::Borders | Geometry::Fill => {
                    pass.draw_indexed(0..6, 0, instances)
                }
                Geometry::Packed => pass.draw_indexed(0..PACKED as u32 * 6, 0, instances),
                Geometry::Sprites if !call.is_batch => {
                    let count = instances.end - instances.start;
                    let rest = count % RUN;
                    for (first, quads, runs) in [(instances.start, RUN, count / RUN), (instances.end - rest, rest, 1)] {
                        if quads * runs > 0 {
                            pass.draw_indexed(0..quads * 6, first as i32 * 4, 0..runs);
                        }
                    }
                }
                Geometry::Sprites => {
                    let arguments = u64::from(instances.start) * size_of::<DrawArguments>() as u64;
                    pass.draw_indexed_indirect(&self.sprites.draw_buffer.buffer, arguments);
                }
            }
        }
    }

    /// The part of a draw that belongs to these layers.
    fn instances_in(&self, call: &DrawCall, layers: &Range<usize>) -> Range<u32> {
        if call.key.geometry != Geometry::Packed {
            return if layers.contains(&call.layer.index()) { call.instances.clone() } else { 0..0 };
        }
        let runs = self.occlusion.runs_of(layers.clone());
        let wanted = if call.key.blend == Blending::Opaque { runs.opaque } else { runs.blended };
        call.instances.start.max(wanted.start)..call.instances.end.min(wanted.end)
    }
}
