#pragma once

#include "cuewire/runtime/Trace.h"
#include "editor/ui/Glyph.h"

namespace cuewire::editor {

inline Glyph glyphFor(Record::Kind kind)
{
    switch (kind) {
    case Record::Kind::Raise: return glyphFor(Type::None);
    case Record::Kind::Signal: return {"output", Tone::Text};
    case Record::Kind::Invoke: return {"check", Tone::Good};
    case Record::Kind::Log: return {"log"};
    case Record::Kind::Skip: return {"skip"};
    case Record::Kind::Error: return {"error", Tone::Bad};
    case Record::Kind::Unhandled: return {"skip"};
    case Record::Kind::Enter: return {"state", Tone::Good};
    case Record::Kind::Exit: return {"state"};
    case Record::Kind::Transition: return {"transition", Tone::Accent};
    default: return {"machine"};
    }
}

} // namespace cuewire::editor
