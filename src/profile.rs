//! Profiling: zones for Tracy or a debug overlay, and allocation counts that tell this crate from wgpu.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

thread_local! {
    static IN_WGPU: Cell<bool> = const { Cell::new(false) };
    static COUNTS: Cell<Allocations> = const { Cell::new(Allocations { own: 0, wgpu: 0, bytes: 0, live_bytes: 0 }) };
}

/// What the calling thread has allocated through [`CountingAllocator`].
///
/// ```standalone_crate
/// use twinscape::profile::{Allocations, CountingAllocator};
///
/// #[global_allocator]
/// static ALLOCATOR: CountingAllocator = CountingAllocator;
///
/// let (allocations, _list) = Allocations::during(|| std::hint::black_box(vec![0_u8; 100]));
/// assert_eq!((allocations.own, allocations.bytes), (1, 100));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allocations {
    /// Allocations and reallocations outside the places where this crate hands work to wgpu.
    pub own: u64,
    /// Those inside them.
    pub wgpu: u64,
    /// Bytes allocated, whether or not they have been freed since.
    pub bytes: u64,
    /// Bytes allocated less bytes freed.
    pub live_bytes: i64,
}

impl Allocations {
    /// Runs `work` and counts what it allocates on this thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let before = COUNTS.get();
        let result = work();
        let after = COUNTS.get();
        let difference = Self {
            own: after.own - before.own,
            wgpu: after.wgpu - before.wgpu,
            bytes: after.bytes - before.bytes,
            live_bytes: after.live_bytes - before.live_bytes,
        };
        (difference, result)
    }
}

/// The system allocator, counting for [`Allocations`]. Install it with `#[global_allocator]`.
#[derive(Debug)]
pub struct CountingAllocator;

fn count(calls: u64, bytes: i64) {
    let mut counts = COUNTS.get();
    *(if IN_WGPU.get() { &mut counts.wgpu } else { &mut counts.own }) += calls;
    counts.bytes += bytes.max(0) as u64;
    counts.live_bytes += bytes;
    COUNTS.set(counts);
}

#[allow(unsafe_code)]
// SAFETY: every call goes unchanged to the system allocator, and the counters neither allocate nor have destructors.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as i64 - layout.size() as i64);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as i64));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Counts what this thread allocates as wgpu's, until it is dropped.
///
/// It belongs at the top of the few functions that hand finished data to wgpu. Whatever builds that data runs outside
/// them, and is counted as ours.
pub(crate) struct WgpuEdge {
    outer: bool,
}

impl WgpuEdge {
    pub fn enter() -> Self {
        Self { outer: IN_WGPU.replace(true) }
    }

    /// Calls back into code that is not wgpu's.
    pub fn outside<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = Self { outer: IN_WGPU.replace(self.outer) };
        work()
    }
}

impl Drop for WgpuEdge {
    fn drop(&mut self) {
        IN_WGPU.set(self.outer);
    }
}

static TIMING: AtomicBool = AtomicBool::new(false);
static TIMES: Mutex<Vec<(&'static str, Duration)>> = Mutex::new(Vec::new());

/// A stretch of work, which ends when this is dropped.
#[must_use = "a zone ends when it is dropped"]
pub struct Zone {
    timed: Option<(&'static str, Instant)>,
    #[cfg(feature = "tracy")]
    _span: Option<tracy_client::Span>,
}

/// Starts a zone, for Tracy and for [`take_zone_times`]. Where neither is in use, this reads one flag.
///
/// ```standalone_crate
/// use twinscape::profile;
///
/// profile::set_zone_timing(true);
/// {
///     let _zone = profile::zone("path finding");
/// }
/// let mut times = Vec::new();
/// profile::take_zone_times(&mut times);
/// assert_eq!(times[0].0, "path finding");
/// ```
#[cfg_attr(feature = "tracy", track_caller)]
pub fn zone(name: &'static str) -> Zone {
    #[cfg(feature = "tracy")]
    let place = std::panic::Location::caller();
    Zone {
        timed: TIMING.load(Ordering::Relaxed).then(|| (name, Instant::now())),
        #[cfg(feature = "tracy")]
        _span: tracy_client::Client::running()
            .map(|client| client.span_alloc(Some(name), name, place.file(), place.line(), 0)),
    }
}

impl Drop for Zone {
    fn drop(&mut self) {
        let Some((name, start)) = self.timed else { return };
        let mut times = TIMES.lock().unwrap_or_else(PoisonError::into_inner);
        match times.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += start.elapsed(),
            None => times.push((name, start.elapsed())),
        }
    }
}

impl std::fmt::Debug for Zone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Zone").finish_non_exhaustive()
    }
}

/// Whether zones are timed for [`take_zone_times`]. At first they are not.
pub fn set_zone_timing(wanted: bool) {
    TIMING.store(wanted, Ordering::Relaxed);
}

/// Fills `times` with each zone's total since the last call, from all threads.
pub fn take_zone_times(times: &mut Vec<(&'static str, Duration)>) {
    times.clear();
    times.append(&mut TIMES.lock().unwrap_or_else(PoisonError::into_inner));
}

/// Ends a frame in Tracy, and plots what the frame allocated. Without the `tracy` feature it does nothing.
#[cfg_attr(not(feature = "tracy"), expect(unused_variables))]
pub fn end_frame(allocations: Allocations) {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.plot(tracy_client::plot_name!("own allocations"), allocations.own as f64);
        client.plot(tracy_client::plot_name!("wgpu allocations"), allocations.wgpu as f64);
        client.frame_mark();
    }
}
