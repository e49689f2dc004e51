//! Profiling: zones for Tracy and the F1 overlay, and allocation counts that tell this crate from wgpu.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

thread_local! {
    static IN_WGPU: Cell<bool> = const { Cell::new(false) };
    static COUNTS: Cell<Allocations> = const { Cell::new(Allocations { own: 0, wgpu: 0, live_bytes: 0 }) };
}

/// What the calling thread has allocated through [`CountingAllocator`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allocations {
    /// Allocations and reallocations outside this crate's calls to wgpu.
    pub own: u64,
    /// Those inside them.
    pub wgpu: u64,
    /// Bytes allocated less bytes freed.
    pub live_bytes: i64,
}

impl Allocations {
    /// Runs `work` and counts what it allocates on this thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let before = COUNTS.get();
        let result = work();
        let Self { own, wgpu, live_bytes } = COUNTS.get();
        (Self { own: own - before.own, wgpu: wgpu - before.wgpu, live_bytes: live_bytes - before.live_bytes }, result)
    }
}

/// The system allocator, counting for [`Allocations`]. Install it with `#[global_allocator]`.
#[derive(Debug)]
pub struct CountingAllocator;

fn count(calls: u64, bytes: i64) {
    let mut counts = COUNTS.get();
    *(if IN_WGPU.get() { &mut counts.wgpu } else { &mut counts.own }) += calls;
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

/// Makes one call to wgpu, counting what it allocates as wgpu's. Nothing of ours belongs in `call`.
pub(crate) fn in_wgpu<T>(call: impl FnOnce() -> T) -> T {
    let outer = IN_WGPU.replace(true);
    let result = call();
    IN_WGPU.set(outer);
    result
}

static TIMING: AtomicBool = AtomicBool::new(false);
static TIMES: Mutex<Vec<(&'static str, Duration)>> = Mutex::new(Vec::new());

/// A stretch of work, which ends when this is dropped.
pub(crate) struct Zone {
    timed: Option<(&'static str, Instant)>,
    #[cfg(feature = "tracy")]
    _span: Option<tracy_client::Span>,
}

/// Starts a zone. Without Tracy and with the overlay closed, this reads one flag.
#[cfg_attr(feature = "tracy", track_caller)]
pub(crate) fn zone(name: &'static str) -> Zone {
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

/// Turns the timing of zones on or off, and takes each zone's total since the last call.
#[cfg(feature = "window")]
pub(crate) fn take_times(keep_timing: bool, times: &mut Vec<(&'static str, Duration)>) {
    TIMING.store(keep_timing, Ordering::Relaxed);
    times.clear();
    times.append(&mut TIMES.lock().unwrap_or_else(PoisonError::into_inner));
}

/// Ends a frame in Tracy, and plots what the frame allocated.
pub(crate) fn end_frame(_allocations: Allocations) {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.plot(tracy_client::plot_name!("own allocations"), _allocations.own as f64);
        client.plot(tracy_client::plot_name!("wgpu allocations"), _allocations.wgpu as f64);
        client.frame_mark();
    }
}
