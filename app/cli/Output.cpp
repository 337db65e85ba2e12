#include "Commands.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

namespace cuewire::cli {

void print(std::string_view text)
{
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void complain(std::string_view message)
{
    std::fputs(fmt::format("cuewire: {}\n", printable(message)).c_str(), stderr);
}

std::string problemLine(const Problem& problem)
{
    return printable(fmt::format("{}:{}: {}: {} [{}]", problem.file, problem.line,
                                 problem.isError() ? "error" : "warning", problem.message, problem.code.name));
}

} // namespace cuewire::cli
