//! One quad for each layer, in which every pixel looks its cell up. It draws only tiles that fill square cells.

use super::Shared;
use super::workload::*;

pub struct Lookup {
    pipelines: [wgpu::RenderPipeline; 3],
    cells: Vec<u16>,
}

/// All layers, one below the other. Tiles count from 1.
pub fn cells(workload: Workload) -> Vec<u16> {
    (0..workload.layers).flat_map(|layer| workload.array(layer)).map(|tile| tile.map_or(0, |tile| tile + 1)).collect()
}

impl Lookup {
    pub fn new(shared: &Shared) -> Self {
        Self { pipelines: shared.pipelines("screen_vertex", "lookup_fragment", &[]), cells: cells(shared.workload) }
    }

    pub fn draw(&mut self, shared: &Shared, pass: &mut wgpu::RenderPass, edits: &[Edit]) {
        let Workload { side, layers, .. } = shared.workload;
        for &Edit { layer, x, y, tile } in edits {
            self.cells[((layer * side + y) * side + x) as usize] = tile.map_or(0, |tile| tile as u16 + 1);
        }
        if !edits.is_empty() {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side * 2), ..Default::default() };
            let bytes = bytemuck::cast_slice(&self.cells);
            shared.gpu.queue().write_texture(shared.cells.as_image_copy(), bytes, layout, shared.cells.size());
        }
        for layer in 0..layers {
            shared.begin_layer(pass, &self.pipelines, layer);
            pass.draw(0..4, 0..1);
        }
    }
}
