//! Builds the pipelines that a ripple, a lens, a tint or a material will need in the frame that first shows their plain kin, which
//! is nearly always a map's first. Some drivers compile only when they draw, so each also draws once, into one pixel.

use super::ViewRenderer;
use crate::map::TileMap;
use crate::profile::zone;
use crate::render::Target;
use crate::render::device::pipelines::{Blending, Geometry, PipelineKey, Shading};

impl ViewRenderer {
    pub(super) fn rehearse(&mut self, encoder: &mut wgpu::CommandEncoder, map: &TileMap) {
        let mut pipelines = self.context.pipelines();
        let newest_material = map.materials.iter().map(|material| material.program.serial).max();
        if self.rehearsed == (pipelines.count(), newest_material) {
            return;
        }
        let _zone = zone("rehearse pipelines");
        let mut missing = Vec::new();
        let mut want = |key: PipelineKey, material: Option<usize>| {
            if !pipelines.has(self.target, key) {
                let program = material.map(|index| &map.materials[index].program);
                missing.push((pipelines.render(self.target, key, program).clone(), material));
            }
        };
        let calls = &self.plan.calls[self.plan.composed..];
        let tiles = calls.iter().filter(|call| !matches!(call.key.geometry, Geometry::Fill | Geometry::Borders));
        for call in tiles {
            let blend = if call.key.blend == Blending::Opaque { Blending::Normal } else { call.key.blend };
            let own = PipelineKey { blend, ..call.key };
            let sprites = PipelineKey { geometry: Geometry::Sprites, ..own };
            for key in [call.key, own, sprites] {
                for key in
                    [key.with_mask(), PipelineKey { colored: true, ..key }, PipelineKey { colored: !key.lean, ..key }]
                {
                    want(key, call.material.map(|material| material.index()));
                }
            }
            for (index, material) in map.materials.iter().enumerate() {
                let geometry = if own.geometry == Geometry::Swatches { Geometry::Lookup } else { own.geometry };
                for key in [PipelineKey { geometry, ..own }, sprites] {
                    let shaded = key.shaded(Shading::Material(material.program.serial));
                    [shaded, shaded.with_mask()].into_iter().for_each(|key| want(key, Some(index)));
                }
            }
        }
        self.rehearsed = (pipelines.count(), newest_material);
        if missing.is_empty() {
            return;
        }
        let mut pass = self.scratch_pass(encoder);
        pass.set_vertex_buffer(0, self.frame.buffer().slice(..));
        for (pipeline, material) in missing {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, self.group.get(), &[self.frame.uniform_offset(0)]);
            material.into_iter().for_each(|index| pass.set_bind_group(1, &self.materials[index], &[]));
            pass.draw(0..3, 0..1);
        }
    }

    fn scratch_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let Target { format, depth, samples } = self.target;
        let label = Some("rehearsal");
        let attachment = |format: wgpu::TextureFormat| {
            let descriptor = wgpu::TextureDescriptor {
                label,
                size: Default::default(),
                mip_level_count: 1,
                sample_count: samples,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            self.context.0.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let view = &attachment(format);
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let depth_view = depth.map(attachment);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth_view.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: None,
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
