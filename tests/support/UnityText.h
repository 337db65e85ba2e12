#pragma once

#include "support/MemoryProject.h"

#include <cstdint>

// Unity's files, from a few words each. A file's guid follows from its name without folder and suffix.

namespace cuewire::test::unity {

using FileId = std::int64_t;

std::string guidOf(std::string_view name);
std::string local(FileId id);
std::string asset(std::string_view name, FileId id = 11400000);

/// `argument` is one member of m_Arguments, such as "m_IntArgument: 3".
std::string call(std::string_view target, std::string_view method, int mode = 1, std::string_view argument = {},
                 int state = 2);
std::string unityEvent(const std::vector<std::string>& calls);

/// With a transform whose id is one more. `parent` is an object's id.
std::string object(FileId id, std::string_view name, FileId parent = 0, bool isActive = true);
/// `fields` are lines of "key: value". The script "Button" is Unity's.
std::string component(FileId id, FileId object, std::string_view script, std::string_view fields = {});
/// Of the class Relay, which hears a Signal.
std::string relay(FileId id, FileId object, std::string_view event, const std::vector<std::string>& calls);
std::string button(FileId id, FileId object, const std::vector<std::string>& calls);

/// A value in braces is a reference.
std::string change(FileId target, std::string_view property, std::string_view value);
/// The rows that fill in the call at that place of a UnityEvent.
std::string changedCall(FileId target, std::string_view field, int place, std::string_view callee,
                        std::string_view method);
std::string instance(FileId id, std::string_view prefab, std::string_view changes = {}, FileId parent = 0,
                     std::string_view more = {});
std::string stripped(int classId, FileId id, FileId instance, FileId source);

class UnityProject {
public:
    /// Starts with the classes Signal (an event), Relay (its listener) and Lamp, and the events Ping and Pong.
    UnityProject();

    /// Under Assets, with its .meta file. Scenes, prefabs and assets get Unity's header.
    UnityProject& add(std::string_view path, std::string_view text);
    UnityProject& addAsset(std::string_view name, std::string_view script, std::string_view fields = {});

    Files files;
};

} // namespace cuewire::test::unity
