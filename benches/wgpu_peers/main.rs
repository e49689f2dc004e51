//! The benchmark scenes as two small wgpu programs that are written for them alone, for `scripts/compare`. They show what
//! Twinscape's generality costs.
//!
//! Arguments: `quads|lookup rgba|bgra SCENE FRAMES PNG`, where the order is the tileset's. It prints JSON.

mod lookup;
mod quads;
#[path = "../../src/bin/twinscape/bench/workload/mod.rs"]
mod workload;

use twinscape::render::{Gpu, Offscreen};
use wgpu::util::DeviceExt;
use workload::*;

/// The bytes between two layers' uniforms.
const STRIDE: usize = 256;

/// What both programs have: the tileset, and a uniform for each layer.
struct Shared {
    workload: Workload,
    gpu: Gpu,
    pictures: Vec<[f32; 4]>,
    sheet_size: [f32; 2],
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    uniforms: wgpu::Buffer,
    cells: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl Shared {
    fn new(workload: Workload, order: &str) -> twinscape::Result<Self> {
        use wgpu::{BindingResource, BindingType, TextureFormat, TextureSampleType, TextureViewDimension};
        let gpu = Gpu::new()?;
        let device = gpu.device();
        let texture = |[width, height]: [u32; 2], format: TextureFormat, bytes: &[u8]| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            };
            device.create_texture_with_data(gpu.queue(), &descriptor, Default::default(), bytes)
        };
        let (size, pixels) = workload.sheet();
        let format = if order == "bgra" { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm };
        let sheet = texture(size, format, &in_order(order, pixels));
        let cell_size = [workload.side, workload.side * workload.layers];
        let cells = texture(cell_size, TextureFormat::R16Uint, bytemuck::cast_slice(&lookup::cells(workload)));
        let uniforms = buffer(&gpu, wgpu::BufferUsages::UNIFORM, workload.layers as usize * STRIDE);

        let picture = |sample_type: TextureSampleType| BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        };
        let types = [
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            },
            picture(TextureSampleType::Float { filterable: true }),
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            picture(TextureSampleType::Uint),
        ];
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let views = [&sheet, &cells].map(|texture| texture.create_view(&Default::default()));
        let sampler = device.create_sampler(&Default::default());
        let resources = [
            BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &uniforms,
                offset: 0,
                size: wgpu::BufferSize::new(64),
            }),
            BindingResource::TextureView(&views[0]),
            BindingResource::Sampler(&sampler),
            BindingResource::TextureView(&views[1]),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        Ok(Self {
            workload,
            pictures: workload.pictures().into_iter().map(|picture| picture.map(|number| number as f32)).collect(),
            sheet_size: size.map(|side| side as f32),
            module: device.create_shader_module(wgpu::include_wgsl!("peers.wgsl")),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&layout)],
                ..Default::default()
            }),
            group: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            }),
            uniforms,
            cells,
            gpu,
        })
    }

    /// One pipeline for opaque layers, one for blended ones, and one for those with a colour.
    fn pipelines(
        &self,
        vertex: &str,
        fragment: &str,
        buffers: &[Option<wgpu::VertexBufferLayout>],
    ) -> [wgpu::RenderPipeline; 3] {
        let blended = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        [(None, ""), (blended, ""), (blended, "_colored")].map(|(blend, suffix)| {
            self.gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(&format!("{fragment}{suffix}")),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..Offscreen::FORMAT.into() })],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        })
    }

    fn write_uniforms(&self, frame: u32) {
        let workload = self.workload;
        let mut all = vec![[0.0_f32; STRIDE / 4]; workload.layers as usize];
        for (layer, uniform) in (0..).zip(&mut all) {
            let [red, green, blue, alpha] = workload.color(layer).map(|channel| f32::from(channel) / 255.0);
            let [left, top] = workload.corner(layer, frame).map(|pixels| pixels as f32);
            let [width, height] = self.sheet_size;
            let reality = self.pictures[workload.shown(1, frame) as usize][1];
            let step = (frame / STEPS % STEPS) as f32 * f32::from(workload.look == Look::Layered);
            uniform[..12].copy_from_slice(
                [
                    [red * alpha, green * alpha, blue * alpha, alpha],
                    [left, top, 1.0 / width, 1.0 / height],
                    [workload.zoom as f32, step, reality, (layer * workload.side) as f32],
                ]
                .as_flattened(),
            );
            uniform[12..14].copy_from_slice(&[workload.side as f32, (width / TILE as f32).log2()]);
        }
        self.gpu.queue().write_buffer(&self.uniforms, 0, bytemuck::cast_slice(all.as_flattened()));
    }

    fn begin_layer(&self, pass: &mut wgpu::RenderPass, pipelines: &[wgpu::RenderPipeline; 3], layer: u32) {
        let blends = usize::from(!self.workload.is_opaque(layer));
        pass.set_pipeline(&pipelines[blends + usize::from(self.workload.color(layer) != [255; 4])]);
        pass.set_bind_group(0, &self.group, &[layer * STRIDE as u32]);
    }
}

fn buffer(gpu: &Gpu, usage: wgpu::BufferUsages, size: usize) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, method, order, scene, frames, picture] = &std::env::args().collect::<Vec<_>>()[..] else {
        eprintln!("scripts/compare runs this");
        return Ok(());
    };
    let workload = Workload::named(scene).ok_or("unknown scene")?;
    let shared = Shared::new(workload, order)?;
    let gpu = &shared.gpu;
    let target = Offscreen::new(gpu.device(), gpu.queue(), SCREEN)?;
    let mut lookup = (method == "lookup").then(|| lookup::Lookup::new(&shared));
    let mut quads = quads::Quads::new(&shared, lookup.is_none());
    let mut timings = Timings::default();
    for frame in 0..WARM_UP + frames.parse::<u32>()? {
        let edits: Vec<Edit> = workload.edits(frame).collect();
        let movers = workload.all_movers(frame);
        timings.time(frame, || {
            shared.write_uniforms(frame);
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target.view(),
                    depth_slice: None,
                    resolve_target: None,
                    // An opaque layer that fills the screen needs no clearing.
                    ops: wgpu::Operations {
                        load: if workload.zoom < 1.0 {
                            wgpu::LoadOp::Clear(wgpu::Color::BLACK)
                        } else {
                            wgpu::LoadOp::Load
                        },
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            });
            match &mut lookup {
                Some(lookup) => lookup.draw(&shared, &mut pass, &edits),
                None => quads.draw_chunks(&shared, &mut pass, frame, &edits),
            }
            quads.draw_movers(&shared, &mut pass, frame, &movers);
            drop(pass);
            gpu.queue().submit([encoder.finish()]);
            gpu.finish()
        })?;
        if frame == PICTURE_FRAME {
            target.read()?.save(picture)?;
        }
    }
    println!("{}", timings.json(Some(&gpu.name())));
    Ok(())
}
