//! Systems in order, written as `a >> (b | c) >> d`.

use std::ops::{BitOr, Shr};

use hecs::World;

use super::System;
use crate::Result;
use crate::error::bail;

/// Systems joined by `>>` (one after the other) and `|` (side by side).
pub struct Systems<R>(Step<R>);

enum Step<R> {
    Empty,
    One(System<R>),
    Then(Box<[Step<R>; 2]>),
    Beside(Box<[Step<R>; 2]>),
}

impl<R> From<System<R>> for Systems<R> {
    fn from(system: System<R>) -> Self {
        Self(Step::One(system))
    }
}

impl<R> std::fmt::Debug for Systems<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Systems").field("systems", &self.0.systems()).finish_non_exhaustive()
    }
}

macro_rules! join {
    ($operator:ident, $method:ident, $node:ident, $($left:ident),*) => {$(
        impl<R, Right: Into<Systems<R>>> $operator<Right> for $left<R> {
            type Output = Systems<R>;

            fn $method(self, right: Right) -> Systems<R> {
                Systems(Step::$node(Box::new([Systems::from(self).0, right.into().0])))
            }
        }
    )*};
}
join!(Shr, shr, Then, System, Systems);
join!(BitOr, bitor, Beside, System, Systems);

impl<R> Step<R> {
    fn systems(&self) -> Vec<&System<R>> {
        match self {
            Self::Empty => Vec::new(),
            Self::One(system) => vec![system],
            Self::Then(pair) | Self::Beside(pair) => pair.iter().flat_map(Self::systems).collect(),
        }
    }

    fn check(&self) -> Result<()> {
        if let Self::Beside(pair) = self {
            for one in pair[0].systems() {
                if let Some(other) = pair[1].systems().iter().find(|other| one.conflicts_with(other)) {
                    bail!(
                        "\"{}\" and \"{}\" cannot run side by side: one writes a component that both use",
                        one.name,
                        other.name
                    );
                }
            }
        }
        match self {
            Self::Then(pair) | Self::Beside(pair) => pair.iter().try_for_each(Self::check),
            _ => Ok(()),
        }
    }

    /// A copy in which `change` has replaced each system.
    fn map(&self, change: &mut impl FnMut(System<R>) -> Self) -> Self {
        match self {
            Self::Empty => Self::Empty,
            Self::One(system) => change(system.clone()),
            Self::Then(pair) => Self::Then(Box::new(pair.each_ref().map(|node| node.map(change)))),
            Self::Beside(pair) => Self::Beside(Box::new(pair.each_ref().map(|node| node.map(change)))),
        }
    }

    fn run(&self, world: &World, resources: &R) {
        match self {
            Self::Empty => {}
            Self::One(system) => system.run(world, resources),
            Self::Then(pair) | Self::Beside(pair) => pair.iter().for_each(|node| node.run(world, resources)),
        }
    }

    fn run_on_threads(&self, world: &World, resources: &R)
    where
        R: Sync,
    {
        match self {
            Self::Then(pair) => pair.iter().for_each(|node| node.run_on_threads(world, resources)),
            Self::Beside(pair) => {
                rayon_core::join(
                    || pair[0].run_on_threads(world, resources),
                    || pair[1].run_on_threads(world, resources),
                );
            }
            single => single.run(world, resources),
        }
    }
}

/// Systems whose side-by-side branches are known not to conflict, so threads cannot change the result.
///
/// ```
/// use twinscape::sim::{Schedule, System, hecs::World};
///
/// struct Height(i32);
/// struct Age(u32);
/// let fall = System::new::<&mut Height>("fall", |scope| {
///     scope.query::<&mut Height>().iter().for_each(|height| height.0 -= scope.resources);
/// });
/// let age = System::new::<&mut Age>("age", |scope| scope.query::<&mut Age>().iter().for_each(|age| age.0 += 1));
///
/// let mut world = World::new();
/// let stone = world.spawn((Height(100), Age(0)));
/// Schedule::new(fall | age)?.run(&world, &9);
/// assert_eq!(world.get::<&Height>(stone).unwrap().0, 91);
/// # Ok::<(), twinscape::Error>(())
/// ```
pub struct Schedule<R>(Step<R>);

impl<R> Schedule<R> {
    /// Refuses branches that conflict, and two systems of one name.
    pub fn new(systems: impl Into<Systems<R>>) -> Result<Self> {
        let schedule = Self(systems.into().0);
        schedule.0.check()?;
        let names = schedule.names();
        if let Some((_, twice)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
            bail!("two systems are named \"{twice}\"");
        }
        Ok(schedule)
    }

    /// The systems' names, as written.
    pub fn names(&self) -> Vec<&'static str> {
        self.0.systems().iter().map(|system| system.name).collect()
    }

    /// Puts what `change` makes of a system in its place, such as `|old| Some(old >> new)`, or `|_| None` to remove
    /// it. A change that is refused leaves the schedule as it was.
    pub fn replace(&mut self, name: &str, change: impl FnOnce(System<R>) -> Option<Systems<R>>) -> Result<()> {
        let mut change = Some(change);
        let changed = self.0.map(&mut |system| match change.take_if(|_| system.name == name) {
            Some(change) => change(system).map_or(Step::Empty, |systems| systems.0),
            None => Step::One(system),
        });
        if change.is_some() {
            bail!("the schedule has no system named \"{name}\"");
        }
        *self = Self::new(Systems(changed))?;
        Ok(())
    }

    /// Runs every system once on this thread, without allocating.
    pub fn run(&self, world: &World, resources: &R) {
        self.0.run(world, resources);
    }

    /// Runs every system once, side-by-side branches on rayon's threads. That pays only for long systems.
    pub fn run_on_threads(&self, world: &World, resources: &R)
    where
        R: Sync,
    {
        self.0.run_on_threads(world, resources);
    }
}

impl<R> std::fmt::Debug for Schedule<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Schedule").field("systems", &self.names()).finish_non_exhaustive()
    }
}
