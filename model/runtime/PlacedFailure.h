#pragma once

#include "cuewire/runtime/Failure.h"

namespace cuewire {

/// A failure at a line of one of the project's files, which the trace then names.
class PlacedFailure : public Failure {
public:
    PlacedFailure(Code code, const std::string& message, std::string file, std::uint32_t line)
        : Failure(code, message), file(std::move(file)), line(line)
    {
    }

    std::string file;
    std::uint32_t line;
};

} // namespace cuewire
