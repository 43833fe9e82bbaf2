//! Objects lie all over the heap, and one that is small is drawn in less time than it takes to fetch.

/// How many objects ahead to ask for.
pub const AHEAD: usize = 6;

/// Starts to fetch the first few cache lines of a value.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let last = size_of_val(value).saturating_sub(1);
    for offset in [0, 64, 128, 192] {
        prefetch_line(std::ptr::from_ref(value).cast::<u8>().wrapping_add(offset.min(last)));
    }
}

/// Starts to fetch every line of a small value, wherever in a line it starts.
#[inline(always)]
pub fn prefetch_all<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(64).chain([size_of::<T>() - 1]) {
        prefetch_line(std::ptr::from_ref(value).wrapping_byte_add(offset));
    }
}

/// Starts to fetch one cache line, where the processor can be asked to.
#[inline(always)]
pub fn prefetch_line<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and no address makes it fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
