//! One tick's update of 64 actions, against a hash map that makes the same three-state update.

use std::collections::HashMap;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use twinscape::input::{Action, ActionEvent, ActionState, Phase};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Numbered(u8);

impl Action for Numbered {
    const ALL: &[Self] = &{
        let mut all = [Self(0); 64];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    fn index(self) -> usize {
        self.0.into()
    }

    fn name(self) -> &'static str {
        "numbered"
    }
}

/// Two presses and two releases, which is a busy tick.
fn events(tick: &mut u8) -> [ActionEvent<Numbered>; 4] {
    *tick = tick.wrapping_add(1);
    [(0, true), (31, true), (56, false), (23, false)]
        .map(|(lag, down)| ActionEvent { action: Numbered(tick.wrapping_add(lag) % 64), down })
}

fn update(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick of 64 actions");
    let mut tick = 0;
    let mut state = ActionState::default();
    group.bench_function("twinscape", |bencher| {
        bencher.iter(|| black_box(&mut state).update(black_box(events(&mut tick))))
    });
    let mut phases: HashMap<Numbered, Phase> = Numbered::ALL.iter().map(|&action| (action, Phase::Released)).collect();
    group.bench_function("hash map", |bencher| {
        bencher.iter(|| {
            let phases = black_box(&mut phases);
            phases.values_mut().filter(|phase| **phase == Phase::Pressed).for_each(|phase| *phase = Phase::Held);
            for ActionEvent { action, down } in black_box(events(&mut tick)) {
                phases.insert(action, if down { Phase::Pressed } else { Phase::Released });
            }
        });
    });
}

criterion_group!(benches, update);
criterion_main!(benches);
