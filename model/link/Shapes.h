#pragma once

#include "cuewire/link/Protocol.h"

#include <tuple>

// What crosses the link of each plain struct, and where each enum ends. A line that misses a field does not compile.

namespace cuewire::live {

template <class T>
struct Shape;

#define CUEWIRE_FIELDS(Type, ...)                                                                                      \
    template <>                                                                                                        \
    struct Shape<Type> {                                                                                               \
        static auto fieldsOf(auto& whole)                                                                              \
        {                                                                                                              \
            auto& [__VA_ARGS__] = whole;                                                                               \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
    }

#define CUEWIRE_LAST(Enum, value)                                                                                      \
    template <>                                                                                                        \
    struct Shape<Enum> {                                                                                               \
        static constexpr auto last = static_cast<std::uint64_t>(value);                                                \
    }

CUEWIRE_FIELDS(Vector2, x, y);
CUEWIRE_FIELDS(Vector3, x, y, z);
CUEWIRE_FIELDS(Color, red, green, blue, alpha);
CUEWIRE_FIELDS(Pose, position, rotation, scale);
CUEWIRE_FIELDS(ObjectRef, instance, index);
CUEWIRE_FIELDS(Struct, fields);
CUEWIRE_FIELDS(Struct::Field, name, value);
CUEWIRE_FIELDS(StructField, name, type);
CUEWIRE_FIELDS(Address, asset, entry);
CUEWIRE_LAST(Type, Type::Any);
CUEWIRE_LAST(Kind, Kind::Stray);

CUEWIRE_FIELDS(ComponentType, name, category, help, properties, methods, outputs, index, formerly, partial, origin,
               file, line, binding);
CUEWIRE_FIELDS(PropertyInfo, name, type, initial, options, heardBy, payload, label, fitsAnyEvent, onlyNamesEvent);
CUEWIRE_FIELDS(PropertyOptions, help, choices, refers, minimum, maximum, setter);
CUEWIRE_FIELDS(MethodInfo, name, parameters, help, action, sets, formerly);
CUEWIRE_FIELDS(Parameter, name, type, initial);
CUEWIRE_FIELDS(OutputInfo, name, payload, help, label);
CUEWIRE_LAST(Origin, Origin::Script);
CUEWIRE_LAST(Refers, Refers::SoundFile);
CUEWIRE_LAST(Action, Action::CommandBus);

CUEWIRE_FIELDS(RaiseRequest, event, value);
CUEWIRE_FIELDS(SetRequest, variable, value);
CUEWIRE_FIELDS(FireRequest, component, output, type, value);
CUEWIRE_FIELDS(RewireRequest, assets);
CUEWIRE_FIELDS(LinkQuestion, link);
CUEWIRE_FIELDS(BreakCondition, subject, name, test, value);
CUEWIRE_FIELDS(KeyInput, key, pressed);
CUEWIRE_FIELDS(PointerInput, phase, position);
CUEWIRE_LAST(Control, Control::End);
CUEWIRE_LAST(BreakCondition::Subject, BreakCondition::Subject::Hits);
CUEWIRE_LAST(Condition::Test, Condition::Test::GreaterOrEqual);
CUEWIRE_LAST(PointerInput::Phase, PointerInput::Phase::Release);

CUEWIRE_FIELDS(Report, census, trace, snapshots, sounds, inputs, refusals, answers, times, codeListeners, state);
CUEWIRE_FIELDS(Census, frame, nextSeq, channels, instances, lastSerial);
CUEWIRE_FIELDS(TraceBatch, firstSeq, records, values, newChannels, newInstances, goneInstances);
CUEWIRE_FIELDS(Record, kind, detail, valueCount, firstValue, frame, instance, row, cause);
CUEWIRE_FIELDS(ChannelInfo, id, name, kind, payload, bus);
CUEWIRE_FIELDS(Snapshot, frame, picture, variables, instances);
CUEWIRE_FIELDS(Figure, object, id, name, pose, parentPose, active, layer, marks, opacity);
CUEWIRE_FIELDS(Mark, form, size, color, center, cornerRadius, text, textSize, align);
CUEWIRE_FIELDS(VariableState, id, value);
CUEWIRE_FIELDS(InstanceState, wiring, properties, firstProperty);
CUEWIRE_FIELDS(SoundCue, file, volume);
CUEWIRE_FIELDS(LinkState, present, sceneLoaded, now, before, targetDestroyed, queued, held, busMuted, beingDelivered,
               cameAt);
CUEWIRE_FIELDS(Hush, reason, object, ofParent, sinceFrame, until);
CUEWIRE_FIELDS(EventTime, id, seconds);
CUEWIRE_FIELDS(CodeListenerState, event, name, priority, count, live, calls);
CUEWIRE_FIELDS(RunState, frame, paused, halt, controls);
CUEWIRE_FIELDS(Halt, address, seq);
CUEWIRE_LAST(Record::Kind, recordKindNames.size() - 1);
CUEWIRE_LAST(Mark::Form, Mark::Form::Image);
CUEWIRE_LAST(Mark::Align, Mark::Align::Right);
CUEWIRE_LAST(Hush::Reason, Hush::Reason::Inactive);

CUEWIRE_FIELDS(Manifest, files);
CUEWIRE_FIELDS(FileMark, id, digest);
CUEWIRE_FIELDS(Welcome, assets, breakpoints, paused);
CUEWIRE_FIELDS(Farewell, reason);
CUEWIRE_FIELDS(FileChange, path, text);
CUEWIRE_FIELDS(Recipe, files, path, types, digest);

#undef CUEWIRE_FIELDS
#undef CUEWIRE_LAST

/// Structs within structs. What lies deeper is sent as nothing.
inline constexpr int deepestValue = 32;

/// Calls `use<T>()` with the C++ type of a value's content, unless it has none that can be sent.
template <std::size_t Index = 1, class Use>
void withContentType(Type type, const Use& use)
{
    if constexpr (Index < static_cast<std::size_t>(Type::Any)) {
        if (Index == static_cast<std::size_t>(type))
            use.template operator()<std::variant_alternative_t<Index, Value::Variant>>();
        else
            withContentType<Index + 1>(type, use);
    }
}

inline std::uint64_t reversedBytes(std::uint64_t bits)
{
    std::uint64_t reversed = 0;
    for (std::size_t i = 0; i < sizeof bits; ++i, bits >>= 8U)
        reversed = reversed << 8U | (bits & 0xffU);
    return reversed;
}

} // namespace cuewire::live
