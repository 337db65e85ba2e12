#include "Checking.h"

#include "cuewire/core/Text.h"

#include <fmt/format.h>

#include <fstream>

namespace cuewire::cli {

void print(std::string_view text)
{
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void complain(std::string_view message)
{
    std::fputs(fmt::format("cuewire: {}\n", printable(message)).c_str(), stderr);
}

bool writeReport(std::string_view destination, std::string_view text)
{
    if (destination == standardOutput) {
        print(text);
        return true;
    }
    const std::filesystem::path path = pathFromUtf8(destination);
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (file << text << std::flush)
        return true;
    complain(fmt::format("{} cannot be written: {}.", destination, std::generic_category().message(errno)));
    return false;
}

std::string problemLine(const Problem& problem)
{
    return printable(fmt::format("{}:{}: {}: {} [{}]", problem.file, problem.line,
                                 problem.isError() ? "error" : "warning", problem.message, problem.code.name));
}

} // namespace cuewire::cli
