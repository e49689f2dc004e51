//! Pausing, stepping and seeking in a windowed replay.

use glam::IVec2;

use super::menus::MenuInput;
use crate::game::present::painter::{Align, FAINT, GOLD, PAPER, Painter};
use crate::game::present::{Clock, SCREEN};
use crate::game::rules::components::Rect;
use crate::game::rules::{RATE, Stage};
use twinscape::Result;
use twinscape::sim::{Playback, Tick};

const SEEK_TICKS: i64 = 5 * RATE as i64;
const BAR: Rect = Rect::new(12, 66, SCREEN.x - 24, 4);
pub const HELP: &str = "{confirm} pause   {menu_left} {menu_right} seek, or step while paused   {back} quit";

pub fn steer(playback: &mut Playback<Stage>, paused: &mut bool, menu_input: &MenuInput) -> Result<()> {
    *paused ^= menu_input.confirm;
    let step =
        i64::from(menu_input.right) * if *paused { 1 } else { SEEK_TICKS } - i64::from(menu_input.down) * SEEK_TICKS;
    let on_bar = |point: &IVec2| menu_input.click && (BAR.y - 6..BAR.bottom() + 6).contains(&point.y);
    let clicked = menu_input
        .pointer
        .filter(on_bar)
        .map(|point| (point.x - BAR.x).max(0) as u64 * playback.recording().length().0 / BAR.width as u64);
    playback
        .seek(Tick(clicked.unwrap_or(playback.position().0.saturating_add_signed(step))))
        .inspect_err(|_| *paused = true)
}

pub fn draw(painter: &mut Painter, playback: &Playback<Stage>, paused: bool, help: &str) {
    let now = playback.position().0;
    let end = playback.recording().length().0;
    painter.plate(Rect::new(4, BAR.y - 5, SCREEN.x - 8, 26));
    painter.fill(BAR, FAINT);
    painter.fill(Rect { width: (BAR.width as u64 * now / end.max(1)) as i32, ..BAR }, GOLD);
    painter.text([BAR.x, BAR.bottom() + 3], Align::Left, PAPER, help);
    let state = if paused { "Paused  " } else { "" };
    painter.text(
        [BAR.right(), BAR.bottom() + 3],
        Align::Right,
        PAPER,
        format_args!("{state}tick {now}  {} / {}", Clock(now), Clock(end)),
    );
}
