#pragma once

#include "cuewire/report/Legend.h"
#include "cuewire/report/Tally.h"
#include "cuewire/runtime/World.h"

namespace cuewire::test {

/// A world with its start scene loaded, whose first few thousand records are put into words.
class Watched {
public:
    explicit Watched(const Assets& assets);

    World& world() { return m_world; }
    /// A project may run away or spawn without end, and the world's own limits are too high to meet at every input.
    /// So this does nothing once the world has grown large. A Failure is passed over.
    void ifCalm(const std::function<void()>& action);
    /// Raises each event, gives some input and runs a few frames. Any error must be one of the model's own.
    void playALittle();

private:
    void take(const TraceBatch& batch);

    Legend m_legend;
    Tally m_tally;
    std::size_t m_records = 0;
    std::string m_foreignError;
    World m_world;
};

} // namespace cuewire::test
