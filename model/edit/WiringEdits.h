#pragma once

#include "cuewire/edit/Choices.h"
#include "cuewire/edit/Draft.h"

// Listeners and links.

namespace cuewire {

/// With no responses yet. One for every event starts out hearing only what is addressed to its object.
Entry newListener(Draft& draft, std::string_view assetId);
/// Adds a listener component too, unless the object has one of its own. A listener with no id gets one.
Address addListener(Draft& draft, const Address& object, Entry listener);
/// Gives each one's links to the object's listener that is like it, or else adds it. They need ids.
void mergeListeners(Draft& draft, const Address& object, std::vector<Entry> listeners);
/// Into the object's listener that is like this one, or else into a new one.
Address addResponseTo(Draft& draft, const Address& object, Entry listener, Entry link);

/// For an object that is about to hear an event, a variable or a set.
LinkSite siteForHearing(const Project& project, const Address& object, std::string_view assetId);
/// Makes an object respond. The listener gets `whileInactive` if it activates its object, and `sync` if it passes on
/// a variable's value.
void wireEvent(Draft& draft, const Address& object, std::string_view assetId, const ResponseChoice& response);

/// Where a link goes: a listener's Responses or Else, or a component's output.
struct LinkPlace {
    Address parent;
    Key list = Key::Responses;
    std::string output = {};
};
void addLink(Draft& draft, const LinkPlace& place, const ResponseChoice& response);
/// Keeps the link's id, condition and switch.
void setResponse(Draft& draft, const Address& link, const ResponseChoice& response);

} // namespace cuewire
