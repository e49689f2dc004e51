//! Instanced quads from a buffer for each chunk. An edited chunk is listed again when it is next in view.

use super::workload::*;
use super::{Shared, buffer};

const CHUNK: u32 = 16;
const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Instance {
    position: [f32; 2],
    /// The lowest bit of its x is set if it is animated.
    picture: [u16; 4],
}

pub struct Quads {
    pipelines: [wgpu::RenderPipeline; 3],
    layers: Vec<Vec<Option<u16>>>,
    /// Each chunk has room for all its cells.
    chunk_buffer: wgpu::Buffer,
    /// How many quads each has, unless it must be listed again.
    counts: Vec<Option<u32>>,
    mover_buffer: wgpu::Buffer,
    movers: Vec<Mover>,
    instances: Vec<Instance>,
}

fn instance(shared: &Shared, Mover { x, y, tile }: Mover) -> Instance {
    let mut picture = shared.pictures[tile as usize].map(|number| number as u16);
    picture[0] |= u16::from(shared.workload.is_animated(tile));
    Instance { position: [x as f32, y as f32], picture }
}

impl Quads {
    pub fn new(shared: &Shared, with_chunks: bool) -> Self {
        let workload = shared.workload;
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint16x4],
        };
        let layers = if with_chunks { workload.layers } else { 0 };
        let chunks = (layers * (workload.side / CHUNK).pow(2)) as usize;
        let room =
            |count: usize| buffer(&shared.gpu, wgpu::BufferUsages::VERTEX, (count + 1024) * size_of::<Instance>());
        Self {
            pipelines: shared.pipelines("quad_vertex", "quad_fragment", &[Some(layout)]),
            layers: (0..layers).map(|layer| workload.array(layer)).collect(),
            chunk_buffer: room(chunks * CHUNK_CELLS),
            counts: vec![None; chunks],
            mover_buffer: room(workload.movers as usize),
            movers: Vec::new(),
            instances: Vec::new(),
        }
    }

    pub fn draw_chunks(&mut self, shared: &Shared, pass: &mut wgpu::RenderPass, frame: u32, edits: &[Edit]) {
        let workload = shared.workload;
        let across = workload.side / CHUNK;
        let index = |layer: u32, x: u32, y: u32| ((layer * across + y) * across + x) as usize;
        for &Edit { layer, x, y, tile } in edits {
            self.layers[layer as usize][(y * workload.side + x) as usize] = tile.map(|tile| tile as u16);
            self.counts[index(layer, x / CHUNK, y / CHUNK)] = None;
        }
        pass.set_vertex_buffer(0, self.chunk_buffer.slice(..));
        for layer in 0..workload.layers - u32::from(workload.sorted) {
            shared.begin_layer(pass, &self.pipelines, layer);
            let mut spans = vec![(across, 0); across as usize];
            workload.rows_in_view(layer, frame, |y, columns| {
                let (first, end) = &mut spans[(y / CHUNK) as usize];
                *first = (columns.start / CHUNK).min(*first);
                *end = columns.end.div_ceil(CHUNK).max(*end);
            });
            for (x, y) in (0..).zip(spans).flat_map(|(y, (first, end))| (first..end).map(move |x| (x, y))) {
                let chunk = index(layer, x, y);
                let first = (chunk * CHUNK_CELLS) as u32;
                let count = self.counts[chunk].unwrap_or_else(|| self.upload(shared, layer, [x, y], first));
                self.counts[chunk] = Some(count);
                pass.draw(0..4, first..first + count);
            }
        }
    }

    fn upload(&mut self, shared: &Shared, layer: u32, [left, top]: [u32; 2], first: u32) -> u32 {
        self.movers.clear();
        (top * CHUNK..(top + 1) * CHUNK).for_each(|y| self.add_row(shared, layer, y, left * CHUNK..(left + 1) * CHUNK));
        self.write(shared, &self.chunk_buffer.clone(), first)
    }

    fn add_row(&mut self, shared: &Shared, layer: u32, y: u32, columns: std::ops::Range<u32>) {
        let row = &self.layers[layer as usize][(y * shared.workload.side) as usize..];
        self.movers.extend(columns.filter_map(|x| {
            let tile = row[x as usize]?.into();
            let [x, y] = shared.workload.place(layer, x, y);
            Some(Mover { x, y, tile })
        }));
    }

    fn write(&mut self, shared: &Shared, buffer: &wgpu::Buffer, first: u32) -> u32 {
        self.instances.clear();
        self.instances.extend(self.movers.iter().map(|&mover| instance(shared, mover)));
        let offset = u64::from(first) * size_of::<Instance>() as u64;
        shared.gpu.queue().write_buffer(buffer, offset, bytemuck::cast_slice(&self.instances));
        self.instances.len() as u32
    }

    /// With the cells of a sorted layer.
    pub fn draw_movers(&mut self, shared: &Shared, pass: &mut wgpu::RenderPass, frame: u32, movers: &[Mover]) {
        let workload = shared.workload;
        if movers.is_empty() {
            return;
        }
        let layer = workload.layers - 1;
        self.movers.clear();
        if workload.sorted {
            workload.rows_in_view(layer, frame, |y, columns| self.add_row(shared, layer, y, columns));
        }
        workload.add_movers(frame, movers, &shared.pictures, &mut self.movers);
        let count = self.write(shared, &self.mover_buffer.clone(), 0);
        pass.set_pipeline(&self.pipelines[1]);
        pass.set_vertex_buffer(0, self.mover_buffer.slice(..));
        pass.draw(0..4, 0..count);
    }
}
