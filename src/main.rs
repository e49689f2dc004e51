//! The `twinscape` program.

use twinscape::profile::CountingAllocator;

#[cfg(not(feature = "tracy-memory"))]
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[cfg(feature = "tracy-memory")]
#[global_allocator]
static ALLOCATOR: tracy_client::ProfiledAllocator<CountingAllocator> =
    tracy_client::ProfiledAllocator::new(CountingAllocator, 0);

fn main() -> std::process::ExitCode {
    twinscape::cli::main()
}
