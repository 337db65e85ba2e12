#pragma once

#include "cuewire/report/TraceLog.h"
#include "cuewire/schema/Assets.h"

namespace cuewire::editor {

/// What has failed during a run: the first error of each link and of each line of a script.
class RunProblems {
public:
    /// Reads the records that are new. True if they brought a problem.
    bool follow(const TraceLog& log, const Assets& assets);
    /// Leaves out those that are listed already, and those whose file has been edited since.
    void addTo(std::vector<Problem>& problems, const Assets& assets) const;

private:
    struct Failed {
        Problem problem;
        std::uint64_t revision = 0;
    };

    Seq m_read = 0;
    std::map<std::pair<Address, std::uint32_t>, Failed> m_failed;
};

} // namespace cuewire::editor
