//! A menu: a world of rows, and systems that move the focus and raise a flag for the app.

pub mod control_card;
pub mod pages;
pub mod rebinder;

use glam::IVec2;
use hecs::{Entity, World};

use crate::game::present::painter::{Align, FAINT, GOLD, LINE, PAPER, Painter};
use crate::game::rules::components::Rect;
use twinscape::Result;
use twinscape::sim::{Schedule, Scope, System};

const ROW: i32 = 16;
const MARGIN: i32 = 14;
/// A longer list scrolls.
const MOST_ROWS: usize = 14;

/// One tick's input to a menu.
#[derive(Clone, Copy, Default)]
pub struct MenuInput {
    pub down: i8,
    pub right: i8,
    pub confirm: bool,
    pub click: bool,
    /// Where the pointer is on the screen, if it has just moved or clicked.
    pub pointer: Option<IVec2>,
}

/// What a row shows, and the action `C` that it stands for. A row with none is a heading.
#[derive(Clone, Debug)]
pub struct Row<C> {
    pub label: String,
    pub value: String,
    pub action: Option<C>,
    /// Left and right change its value.
    pub adjustable: bool,
    pub locked: bool,
}

impl<C> Row<C> {
    pub fn heading(label: impl Into<String>) -> Self {
        Self { label: label.into(), value: String::new(), action: None, adjustable: false, locked: false }
    }

    pub fn new(label: impl Into<String>, action: C) -> Self {
        Self { action: Some(action), ..Self::heading(label) }
    }

    pub fn showing(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }
}

/// A row's place in the list.
#[derive(Clone, Copy)]
struct RowIndex(usize);
/// On the rows that can take the focus.
struct Selectable {
    adjustable: bool,
}
/// The flag that the systems raise on a row: 0 if it was confirmed, or the step by which it was adjusted.
struct Chosen(Option<i8>);

#[derive(Clone, Copy, Default)]
struct List {
    focus: usize,
    first: usize,
    count: usize,
    /// Where the rows in view are.
    area: Rect,
}

impl List {
    fn shown(&self) -> usize {
        self.count.min(MOST_ROWS)
    }

    fn row_at(&self, point: IVec2) -> Option<usize> {
        self.area
            .overlaps(&Rect::new(point.x, point.y, 1, 1))
            .then(|| self.first + ((point.y - self.area.y) / ROW) as usize)
    }
}

pub struct Menu<C> {
    title: String,
    /// Lines of text between the title and the rows.
    text: Vec<String>,
    world: World,
    list: Entity,
    schedule: Schedule<MenuInput>,
    actions: std::marker::PhantomData<C>,
}

/// The room that a title and a text take above the rows.
fn head_heights(title: &str, text: &[String]) -> [i32; 2] {
    [if title.is_empty() { 0 } else { ROW + 4 }, if text.is_empty() { 0 } else { text.len() as i32 * LINE + 6 }]
}

fn focus(scope: &Scope<MenuInput>) {
    let menu_input = scope.resources;
    let mut rows = scope.query::<(&RowIndex, &Selectable)>();
    for list in &mut scope.query::<&mut List>() {
        let pointed = menu_input.pointer.and_then(|point| list.row_at(point));
        let now = list.focus;
        let count = list.count;
        let indices = rows.iter().map(|(index, _)| index.0);
        let next = match menu_input.down {
            0 => indices.filter(|&index| Some(index) == pointed).last(),
            1.. => indices.min_by_key(|index| (index + count - now - 1) % count),
            _ => indices.min_by_key(|index| (now + count - index - 1) % count),
        };
        list.focus = next.unwrap_or(now);
        // One row is kept in view past the focus, so that headings show and the mouse can scroll.
        if menu_input.pointer.is_none() || menu_input.down != 0 {
            let least = (list.focus + 2).min(count).saturating_sub(list.shown());
            list.first = list.first.max(least).min(list.focus.saturating_sub(1).max(least));
        }
    }
}

fn choose(scope: &Scope<MenuInput>) {
    let menu_input = scope.resources;
    let list = scope.query::<&List>().iter().next().copied().unwrap_or_default();
    let click = menu_input.pointer.filter(|&point| menu_input.click && list.row_at(point) == Some(list.focus));
    for (index, row, chosen) in &mut scope.query::<(&RowIndex, &Selectable, &mut Chosen)>() {
        // A click on a value's left arrow turns it down.
        let on_left_arrow =
            |point: IVec2| row.adjustable && (list.area.right() - 84..list.area.right() - 56).contains(&point.x);
        chosen.0 = match click {
            _ if index.0 != list.focus => None,
            Some(point) if on_left_arrow(point) => Some(-1),
            Some(_) => Some(i8::from(row.adjustable)),
            None if menu_input.confirm => Some(0),
            None => Some(menu_input.right).filter(|&step| step != 0 && row.adjustable),
        };
    }
}

impl<C: Copy + Send + Sync + 'static> Menu<C> {
    /// A menu `width` pixels wide and centred on `middle`, with the focus on or after row `focused`.
    pub fn new(
        title: &str,
        text: Vec<String>,
        rows: Vec<Row<C>>,
        width: i32,
        middle: IVec2,
        focused: usize,
    ) -> Result<Self> {
        let mut world = World::new();
        let head: i32 = head_heights(title, &text).iter().sum();
        let mut list = List { count: rows.len(), ..List::default() };
        let height = list.shown() as i32 * ROW;
        list.area =
            Rect::new(middle.x - width / 2 + MARGIN, middle.y - (height - head) / 2, width - 2 * MARGIN, height);
        let selectable = |index: &usize| rows[*index].action.is_some() && !rows[*index].locked;
        list.focus = (focused.min(rows.len())..rows.len()).chain(0..rows.len()).find(selectable).unwrap_or(0);
        for (index, row) in rows.into_iter().enumerate() {
            match row.action.is_some() && !row.locked {
                true => world.spawn((RowIndex(index), Selectable { adjustable: row.adjustable }, Chosen(None), row)),
                false => world.spawn((RowIndex(index), row)),
            };
        }
        let schedule = Schedule::new(
            System::new::<(&RowIndex, &Selectable, &mut List)>("menu focus", focus)
                >> System::new::<(&RowIndex, &Selectable, &List, &mut Chosen)>("menu choice", choose),
        )?;
        let menu = Self {
            title: title.to_owned(),
            text,
            list: world.spawn((list,)),
            world,
            schedule,
            actions: Default::default(),
        };
        menu.tick(&MenuInput::default());
        Ok(menu)
    }

    fn list(&self) -> List {
        self.world.get::<&List>(self.list).map(|list| *list).unwrap_or_default()
    }

    pub fn focused(&self) -> usize {
        self.list().focus
    }

    /// Scrolls as far as `other` has, so that a page that is built again does not jump.
    pub fn scroll_like(&mut self, other: &Self) {
        if let Ok(list) = self.world.query_one_mut::<&mut List>(self.list) {
            list.first = other.list().first.min(list.count - list.shown());
        }
    }

    /// Runs the systems, and returns the action whose flag they raised, with its step.
    pub fn tick(&self, menu_input: &MenuInput) -> Option<(C, i8)> {
        self.schedule.run(&self.world, menu_input);
        self.world.query::<(&Row<C>, &Chosen)>().iter().find_map(|(row, chosen)| row.action.zip(chosen.0))
    }

    pub fn draw(&self, painter: &mut Painter) {
        let list @ List { area, .. } = self.list();
        let cursor = painter.sprites.cursor;
        let padlock = painter.sprites.padlock;
        let [title_height, text_height] = head_heights(&self.title, &self.text);
        let text_top = area.y - text_height;
        let top = area.y - text_height - title_height;
        painter.panel(Rect::new(area.x - MARGIN, top - 10, area.width + 2 * MARGIN, area.bottom() - top + 20));
        painter.text([area.center()[0], top + 1], Align::Center, GOLD, &self.title);
        for (line, y) in self.text.iter().zip((text_top..).step_by(LINE as usize)) {
            painter.text([area.center()[0], y], Align::Center, PAPER, line);
        }
        for (index, row) in self
            .world
            .query::<(&RowIndex, &Row<C>)>()
            .iter()
            .filter(|(index, _)| (list.first..list.first + list.shown()).contains(&index.0))
        {
            let y = area.y + (index.0 - list.first) as i32 * ROW;
            let focused = index.0 == list.focus && row.action.is_some();
            let color = if focused {
                GOLD
            } else if row.action.is_none() || row.locked {
                FAINT
            } else {
                PAPER
            };
            if focused {
                painter.fill(Rect::new(area.x, y, area.width, ROW), GOLD.with_alpha(36));
                painter.tinted(cursor, [area.x + 3, y + 4], GOLD);
            }
            painter.text([area.x + if row.action.is_some() { 15 } else { 3 }, y + 2], Align::Left, color, &row.label);
            if row.locked {
                painter.sprite(padlock, [area.right() - 18, y + 2]);
            } else if row.adjustable {
                painter.text([area.right() - 72, y + 2], Align::Left, color, '←');
                painter.text([area.right() - 38, y + 2], Align::Center, color, &row.value);
                painter.text([area.right() - 4, y + 2], Align::Right, color, '→');
            } else {
                painter.text([area.right() - 6, y + 2], Align::Right, color, &row.value);
            }
        }
        if list.count > list.shown() {
            let along = |rows: usize| rows as i32 * area.height / list.count as i32;
            painter.fill(Rect::new(area.right() + 3, area.y, 2, area.height), FAINT.with_alpha(70));
            painter.fill(Rect::new(area.right() + 3, area.y + along(list.first), 2, along(list.shown())), GOLD);
        }
    }
}
