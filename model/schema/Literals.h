#pragma once

#include "cuewire/schema/Types.h"

namespace cuewire {

using ObjectFinder = std::function<std::optional<ObjectRef>(std::string_view idOrPath)>;
using ObjectIdGiver = std::function<Id(ObjectRef)>;

/// The value that a literal means where `wanted` is asked for; nothing if it does not fit. A struct is taken with or
/// without its {"struct": …} wrapper, as the command line gives it plain.
std::optional<Value> toValue(const Data& literal, const ValueType& wanted, const ObjectFinder& findObject = {});

/// The literal that a file would hold.
Data toLiteral(const Value& value, const ObjectIdGiver& idOf = {});
/// As toLiteral, with structs unwrapped: what the command line takes, and the trace gives.
Data toPlainData(const Value& value, const ObjectIdGiver& idOf = {});

/// For a sentence about something that does not fit: "text (“seven”)".
std::string phraseFor(const Data& literal);

} // namespace cuewire
