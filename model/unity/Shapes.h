#pragma once

#include "cuewire/schema/Types.h"
#include "cuewire/unity/CodeBase.h"

#include <set>

namespace cuewire::unity {

using Words = std::set<std::string_view>;

/// What a ScriptableObject class is, judged by what it holds and does.
struct Shape {
    enum class Is : std::uint8_t { Other, Event, Variable };

    Is is = Is::Other;
    /// An event's payload, or a variable's type.
    ValueType type = {};
    bool newestFirst = false;
    /// It has a list of listeners for each of several ways to raise it.
    bool hasSeveralSignals = false;
    /// The methods that raise an event.
    Words raisers = {};
    /// What an event class calls on other objects, and so on its listeners.
    Words callbacks = {};
    /// The field that has a variable's first value.
    const Member* initial = nullptr;
};

class Shapes {
public:
    explicit Shapes(CodeBase& code) : m_code(code) {}

    const Shape& of(const CodeType& type);
    /// Whether a method of that name raises an event, by convention or in a class seen so far.
    bool isRaiser(std::string_view method) const;

private:
    CodeBase& m_code;
    std::map<const CodeType*, Shape> m_shapes;
    Words m_raisers;
};

/// The words, with those in the methods and properties that they name, and so on for a few steps.
Words reachedFrom(Words words, const Members& members);

bool isConventionalRaiser(std::string_view method);

} // namespace cuewire::unity
