#pragma once

#include "cuewire/core/Data.h"
#include "cuewire/core/Problem.h"
#include "cuewire/core/Result.h"

namespace cuewire {

/// Takes JSON piece by piece. Each call may throw a Problem to refuse the text.
class JsonSink {
public:
    virtual ~JsonSink() = default;
    virtual void scalar(Data&& value) = 0;
    virtual void text(std::string_view content) { scalar(content); }
    virtual void key(std::string_view name, std::uint32_t line) = 0;
    virtual void open(bool isMap, std::uint32_t line) = 0;
    virtual void close() = 0;
};

inline constexpr std::size_t deepestJsonNesting = 64;
/// About what the largest file holds in the standard layout. Packed tighter, it would need many gigabytes.
inline constexpr std::size_t mostJsonValues = 30'000'000;
inline constexpr std::size_t mostJsonBrackets = 8'000'000;

/// Takes UTF-8 or UTF-16, with or without a BOM, and trailing commas. A problem has its line, but no file.
Result<std::monostate, Problem> parseJson(std::string bytes, JsonSink& sink);

} // namespace cuewire
