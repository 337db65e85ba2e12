#pragma once

#include "support/MachineText.h"
#include "support/Playing.h"
#include "support/Summaries.h"
#include "support/TestRunner.h"

#include <QRegularExpression>
#include <QTest>

namespace cuewire::test {

inline Files brain(std::string_view states, std::string_view keys = {})
{
    return {{"Brain.machine.json", machine("brain", states, keys)}};
}

/// An object that runs that machine as its component ID-brain.
inline std::string thinker(const std::string& id, std::string_view keys = {}, std::string_view properties = {})
{
    return object(id, "", "", runs(id + "-brain", "brain", keys, properties));
}

/// Switches the machine of the object a off on Boom, and on on Word.
inline std::string switchboard()
{
    return object("board", hears("boom", calls("off", "a-brain", "setEnabled", "false")) +
                               hears("word", calls("on", "a-brain", "setEnabled", "true")));
}

} // namespace cuewire::test
