//! The list of every control that stands beside the pause menu.

use crate::game::present::SCREEN;
use crate::game::present::captions::Captions;
use crate::game::present::painter::{Align, FAINT, LINE, PAPER, Painter};
use crate::game::rules::components::Rect;

pub const WIDTH: i32 = 380;
const LEFT: i32 = SCREEN.x - WIDTH - 30;
const ROW: i32 = LINE + 3;

pub const ROWS: [(&str, &str); 15] = [
    ("Walk", "{left} {right}"),
    ("Run", "{how_to_run}"),
    ("Jump; hold for height", "{jump}"),
    ("Drop off a ledge or a head", "{down} and {jump}"),
    ("Look up, down", "{up} {down}"),
    ("Pull a switch, take an ability", "{interact}"),
    ("Use the ability", "{ability}"),
    ("Switch reality", "{switch}"),
    ("Peek at the other one", "Hold {peek}"),
    ("Next robot", "{next}"),
    ("Previous robot", "{previous}"),
    ("First, second, third... robot", "{possess1} {possess2} {possess3}"),
    ("Rewind", "Hold {rewind}"),
    ("Start again", "{retry}"),
    ("Pause", "{pause}"),
];

/// What each row does, and each player's controls for it.
#[derive(Default)]
pub struct ControlCard(Vec<(&'static str, Vec<String>)>);

impl ControlCard {
    /// A row that a player has no controls for is blank, and left out if nobody has.
    pub fn new(captions: &Captions, players: usize) -> Self {
        let controls = |text: &str| {
            let own =
                |player: usize| if captions.can_do(player, text) { captions.fill(player, text) } else { String::new() };
            (0..players).map(own).collect::<Vec<String>>()
        };
        let rows = ROWS.into_iter().map(|(label, text)| (label, controls(text)));
        Self(rows.filter(|(_, all)| all.iter().any(|own| !own.is_empty())).collect())
    }

    pub fn draw(&self, painter: &mut Painter) {
        let height = self.0.len() as i32 * ROW + 16;
        let top = (SCREEN.y - height) / 2;
        painter.panel(Rect::new(LEFT, top, WIDTH, height));
        for ((label, controls), y) in self.0.iter().zip((top + 10..).step_by(ROW as usize)) {
            painter.text([LEFT + 12, y], Align::Left, FAINT, label);
            for (own, x) in controls.iter().zip([LEFT + 150, LEFT + 264]) {
                painter.text([x + if controls.len() == 1 { 40 } else { 0 }, y], Align::Left, PAPER, own);
            }
        }
    }
}
