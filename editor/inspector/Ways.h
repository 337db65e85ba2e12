#pragma once

#include "editor/inspector/Page.h"

namespace cuewire::editor {

/// The ways to address a raise, in the order of the send menu.
enum class Way : std::uint8_t {
    Everyone,
    OwnMachine,
    Host,
    OneMachine,
    AllMachines,
    NamedMachine,
    Components,
    Object,
    Children,
    Path
};

struct WayWords {
    QString label;
    QString help;
    QString group = {};
};

Way wayOf(const Wiring& wiring, const Data& to);
WayWords wordsFor(Way way, const Wiring& wiring);
/// The link's `to` for that way, which keeps what it can of its present one. OneMachine has none until one is chosen.
Data addressFor(Way way, const Project& project, const Shown& link);

/// The member of an address that names an object, if it has one.
std::string_view objectFormOf(const Data& to);
/// The machines that could be on the object: those that are, where that is known.
std::vector<std::string> machineNamesOn(const Project& project, const Shown& link, const Data& object);

} // namespace cuewire::editor
