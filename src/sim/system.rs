//! A system: a plain function, and the components that it may touch.

use std::any::TypeId;

use hecs::{ComponentRef, Entity, Fetch, Query, QueryBorrow, World};

/// A function with no state of its own. `R` is what all systems of a schedule may read, such as tuning and actions.
pub struct System<R> {
    pub(super) name: &'static str,
    run: fn(&Scope<R>),
    /// Each component, and whether it is written.
    access: Vec<(TypeId, bool)>,
}

impl<R> System<R> {
    /// A system that may use the components of the query `Q`, such as `(&mut Position, &Speed)`.
    pub fn new<Q: Query>(name: &'static str, run: fn(&Scope<R>)) -> Self {
        let mut access = Vec::new();
        Q::Fetch::for_each_borrow(|component, writes| access.push((component, writes)));
        Self { name, run, access }
    }

    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.access.iter().any(|own| other.access.iter().any(|theirs| own.0 == theirs.0 && (own.1 || theirs.1)))
    }

    pub(super) fn run(&self, world: &World, resources: &R) {
        let _zone = crate::profile::zone(self.name);
        (self.run)(&Scope { world, resources, system: self });
    }
}

impl<R> Clone for System<R> {
    fn clone(&self) -> Self {
        Self { name: self.name, run: self.run, access: self.access.clone() }
    }
}

impl<R> std::fmt::Debug for System<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("System").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What a running system can reach. Asking for more than it declared panics, on one thread as on many.
pub struct Scope<'a, R> {
    world: &'a World,
    /// What all systems may read.
    pub resources: &'a R,
    system: &'a System<R>,
}

impl<'a, R> Scope<'a, R> {
    /// Every entity that matches `Q`.
    pub fn query<Q: Query>(&self) -> QueryBorrow<'a, Q> {
        self.check::<Q>();
        self.world.query()
    }

    /// One component of one entity, as in `get::<&mut Speed>(id)`.
    pub fn get<T: Query + ComponentRef<'a>>(&self, entity: Entity) -> Option<T::Ref> {
        self.check::<T>();
        self.world.get::<T>(entity).ok()
    }

    fn check<Q: Query>(&self) {
        Q::Fetch::for_each_borrow(|component, writes| {
            let declared = self.system.access.iter().any(|own| own.0 == component && (own.1 || !writes));
            assert!(declared, "system \"{}\" did not declare {}", self.system.name, std::any::type_name::<Q>());
        });
    }
}

impl<R> std::fmt::Debug for Scope<'_, R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Scope").field("system", &self.system).finish_non_exhaustive()
    }
}
