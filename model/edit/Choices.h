#pragma once

#include "cuewire/project/Project.h"

// What the editor's pickers offer. Everything offered compiles without a problem.

namespace cuewire {

/// Where a link hangs, or would hang.
struct LinkSite {
    WiringPtr wiring;
    std::uint32_t object = noRow;
    ValueType payload;
    /// It hangs on a listener of events, so it can pass on what it hears.
    bool hearsEvent = false;
};

struct Choice {
    std::string label;
    /// Neighbours with the same group stand under one heading.
    std::string group;
    std::string help = {};
    /// Picks the icon and its colour.
    Kind kind = Kind::Stray;
    Type type = Type::None;
};

/// Something whose methods a link can call.
struct TargetChoice : Choice {
    /// Key::Target, Key::Asset or Key::Bus; or Key::Raise, whose "methods" are the events, or the ways to raise the one
    /// in `value`; or Key::Fire, whose are the outputs of the link's own machine or object.
    Key key = Key::Target;
    Data value = {};
};

struct ResponseChoice : Choice {
    std::vector<Entry::Setting> settings = {};
    /// A component of this type must first be added to the target object, and becomes the target. In a machine it is a
    /// slot that is added.
    std::string addsComponent = {};
    Data addedProperties = {};
};

struct ValueChoice : Choice {
    Data value = {};
};

/// For an existing link or listener.
LinkSite siteOf(const WiringPtr& wiring, Node node);

std::vector<TargetChoice> targetChoices(const Project& project, const LinkSite& site);
TargetChoice objectTarget(const Wiring& wiring, std::uint32_t object);
/// The one that a link has now.
TargetChoice targetOf(const Wiring& wiring, const LinkRow& link);
/// Those that take the payload come first, with it bound. The others have constants.
std::vector<ResponseChoice> responseChoices(const Project& project, const LinkSite& site, const TargetChoice& target);
/// The sources whose type fits.
std::vector<ValueChoice> valueChoices(const Project& project, const LinkSite& site, const ValueType& wanted);
/// The type that a value has, as far as it can be told.
ValueType typeOfValue(const Project& project, const LinkSite& site, const Data& value);

/// A constant that fits. An object is the link's own.
Data defaultValue(const ValueType& type);
Data valueFrom(std::string_view source);

} // namespace cuewire
