#pragma once

namespace cuewire {

/// Asks for memory that is about to be read. Any address will do.
inline void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
    // Otherwise g++ drops a call to a function that does nothing else.
    __asm__ volatile("");
#endif
}

} // namespace cuewire
