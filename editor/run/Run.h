#pragma once

#include "cuewire/debug/Messages.h"

namespace cuewire::editor {

/// A world somewhere else, reached by messages. Neither call waits for it.
class Run {
public:
    virtual ~Run() = default;
    virtual void send(Request request) = 0;
    virtual Report takeReport() = 0;
    /// Also after it has been ended.
    virtual bool canAnswer() const { return true; }
};

} // namespace cuewire::editor
