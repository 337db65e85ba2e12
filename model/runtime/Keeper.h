#pragma once

#include "cuewire/runtime/Conversions.h"

#include <algorithm>
#include <optional>

namespace cuewire {

/// Carries what a component has beside its properties into a saved game, and back. One method serves both ways:
///
///     void keep(Keeper& keeper) { keeper("elapsed", m_elapsed); }
class Keeper {
public:
    Keeper() = default;
    explicit Keeper(Struct saved) : m_kept(std::move(saved)), m_restoring(true) {}

    bool isRestoring() const { return m_restoring; }
    Struct take() { return std::move(m_kept); }

    /// For a type that a property can have, or an optional or a vector of one. A member that the saved game lacks, or
    /// has with another type, stays as it is.
    template <class T>
    void operator()(std::string_view name, T& member)
    {
        if (!m_restoring)
            m_kept.fields.push_back({std::string(name), packed(member)});
        else if (const Value* saved = m_kept.find(name))
            unpack(*saved, member);
    }

private:
    template <Wirable T>
    static Value packed(const T& member)
    {
        return stored(member);
    }
    template <class T>
    static Value packed(const std::optional<T>& member)
    {
        return member ? packed(*member) : Value();
    }
    template <class T>
    static Value packed(const std::vector<T>& members)
    {
        Struct items;
        for (const T& member : members)
            items.fields.push_back({{}, packed(member)});
        return items;
    }

    template <Wirable T>
    static void unpack(const Value& saved, T& member)
    {
        if (std::same_as<T, Value> || saved.type() == typeFor<T>())
            member = fromValue<T>(saved);
    }
    template <class T>
    static void unpack(const Value& saved, std::optional<T>& member)
    {
        member.reset();
        if (saved.type() != Type::None)
            unpack(saved, member.emplace());
    }
    template <class T>
    static void unpack(const Value& saved, std::vector<T>& members)
    {
        if (saved.type() != Type::Struct)
            return;
        members.clear();
        for (const Struct::Field& item : saved.get<Struct>().fields) {
            T member{};
            unpack(item.value, member);
            members.push_back(std::move(member));
        }
    }

    Struct m_kept;
    bool m_restoring = false;
};

} // namespace cuewire
