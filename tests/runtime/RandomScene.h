#pragma once

#include "support/MemoryProject.h"
#include "support/Property.h"

// A scene as plain numbers, which both the naive world and the real one can be given. Objects, listeners and events go
// by index.

namespace cuewire::test::naive {

inline constexpr int none = -1;
/// The events all carry an int. The variable comes after them.
inline constexpr int eventCount = 3;
inline constexpr int newestFirstEvent = 1;
inline constexpr int variable = eventCount;

struct Number {
    enum class From : std::uint8_t { Constant, Payload, Variable, LastNote } from = From::Constant;
    /// The constant, or the object whose last note is read.
    int value = 0;
};

/// Holds if one of the numbers is less than its bound, or there are none.
using AnyLess = std::vector<std::pair<Number, int>>;

struct Response {
    enum class Does : std::uint8_t {
        Note,
        SetActive,
        Destroy,
        EnableListener,
        EnableWiring,
        Rearm,
        SetVariable,
        Raise,
        Cancel
    };
    enum class To : std::uint8_t { Everyone, Self, Object, Children };

    std::string id;
    Does does = Does::Note;
    /// An object; for EnableListener a listener.
    int target = 0;
    Number number = {};
    bool on = false;
    bool enabled = true;
    AnyLess condition = {};
    int event = 0;
    int delaySteps = 0;
    To to = To::Everyone;
};

struct Hearer {
    int object = 0;
    int event = 0;
    int priority = 0;
    int on = none;
    bool enabled = true;
    bool once = false;
    bool whileInactive = false;
    AnyLess condition = {};
    std::vector<Response> responses = {};
    std::vector<Response> otherwise = {};
};

struct Thing {
    /// An earlier object.
    int parent = none;
    bool active = true;
    /// The object that its component switches from C++ with each note: on for an even one, off for an odd one.
    int switches = none;
};

struct Scene {
    std::vector<Thing> objects;
    std::vector<Hearer> listeners;
};

Scene randomScene(Dice& dice);
/// Object N is oN, with a component of the type Notebook.
Files filesOf(const Scene& scene);

} // namespace cuewire::test::naive
