#include "cuewire/unity/RealPaths.h"

namespace cuewire::unity {

namespace fs = std::filesystem;

fs::path realPath(const fs::path& path)
{
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return real.has_filename() ? real : real.parent_path();
}

bool liesIn(const fs::path& inner, const fs::path& outer)
{
    const fs::path relative = realPath(inner).lexically_relative(realPath(outer));
    return !relative.empty() && *relative.begin() != "..";
}

} // namespace cuewire::unity
