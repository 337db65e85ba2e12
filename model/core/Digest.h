#pragma once

#include <cstdint>
#include <string_view>

namespace cuewire {

/// FNV-1a, for what is stored or compared between programs: std::hash differs between libraries. `digest` is that of
/// the bytes before these.
constexpr std::uint64_t digestOf(std::string_view bytes, std::uint64_t digest = 0xcbf29ce484222325)
{
    for (const char byte : bytes)
        digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return digest;
}

} // namespace cuewire
