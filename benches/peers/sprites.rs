//! Movers and trees as Bevy's sprites, from one image so that they are one batch.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::workload::*;

pub struct Sprites {
    workload: Workload,
    pictures: Vec<[u32; 4]>,
    movers: Vec<Entity>,
}

impl Sprites {
    pub fn spawn(world: &mut World, workload: Workload, sheet: Handle<Image>) -> Self {
        let mut all = Self { workload, pictures: workload.pictures(), movers: Vec::new() };
        let mut spawn = |all: &Self, mover: Mover, order: u32| {
            let [x, y, width, height] = all.pictures[mover.tile as usize].map(|number| number as f32);
            let sprite =
                Sprite { image: sheet.clone(), rect: Some(Rect::new(x, y, x + width, y + height)), ..default() };
            world.spawn((sprite, Anchor::TOP_LEFT, all.transform(mover, order))).id()
        };
        for (x, y, tile) in workload.cells(1).take_while(|_| workload.look == Look::Forest) {
            let [x, y] = workload.place(1, x, y);
            spawn(&all, Mover { x, y, tile }, 0);
        }
        all.movers =
            workload.all_movers(0).into_iter().zip(1..).map(|(mover, order)| spawn(&all, mover, order)).collect();
        all
    }

    /// Positive floats ascend with their bits, which gives each foot and each order within it a depth of its own.
    fn transform(&self, mover: Mover, order: u32) -> Transform {
        let foot = if self.workload.sorted { mover.y as u32 + self.pictures[mover.tile as usize][3] - 1 } else { 0 };
        Transform::from_xyz(mover.x as f32, -mover.y as f32, f32::from_bits(0x3400_0000 + (foot << 15) + order))
    }

    pub fn simulate(&self, world: &mut World, frame: u32) {
        for ((&entity, mover), order) in self.movers.iter().zip(self.workload.all_movers(frame)).zip(1..) {
            if let Some(mut transform) = world.get_mut::<Transform>(entity) {
                *transform = self.transform(mover, order);
            }
        }
    }
}
