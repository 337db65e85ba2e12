#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cuewire {

/// A setting as its author wrote it, before anything gives it a type. Whatever a file holds fits here, which is how
/// unknown keys and invalid values survive a save. Reading the wrong shape gives an empty result, never a failure.
class Data {
public:
    struct Member;
    using List = std::vector<Data>;
    /// Sorted by key.
    using Map = std::vector<Member>;
    /// A number that neither a 64-bit int nor a double can hold.
    struct HugeNumber {
        std::string digits;
        bool operator==(const HugeNumber&) const = default;
    };

    Data() = default;
    Data(bool flag);
    Data(int number);
    Data(std::int64_t number);
    Data(double number);
    Data(HugeNumber number);
    Data(const char* text);
    Data(std::string_view text);
    Data(std::string text);
    static Data list(List items);
    static Data map(Map members);

    template <class T>
    const T* as() const
    {
        return std::get_if<T>(&m_content);
    }
    template <class T>
    bool is() const
    {
        return std::holds_alternative<T>(m_content);
    }
    bool isNull() const { return is<std::monostate>(); }

    std::string_view text() const { return is<std::string>() ? *as<std::string>() : std::string_view(); }
    std::optional<double> number() const;
    std::span<const Data> items() const;
    std::span<const Member> members() const;
    const Data& operator[](std::string_view key) const;

    /// A copy with one member changed; null removes the member.
    Data with(std::string_view key, Data value) const;
    /// A copy with one item changed, padded with nulls if it is too short.
    Data withItem(std::size_t index, Data value) const;
    Data withoutItem(std::size_t index) const;

    bool operator==(const Data& other) const;

    static const Data& null();

private:
    std::variant<std::monostate, bool, std::int64_t, double, HugeNumber, std::string, List, Map> m_content;
};

struct Data::Member {
    std::string key;
    Data value;
    bool operator==(const Member&) const = default;
};

// Clang needs Member complete before it sees these.
inline Data::Data(bool flag) : m_content(flag) {}
inline Data::Data(int number) : m_content(std::int64_t{number}) {}
inline Data::Data(std::int64_t number) : m_content(number) {}
inline Data::Data(double number) : m_content(number) {}
inline Data::Data(HugeNumber number) : m_content(std::move(number)) {}
inline Data::Data(const char* text) : m_content(std::in_place_type<std::string>, text) {}
inline Data::Data(std::string_view text) : m_content(std::in_place_type<std::string>, text) {}
inline Data::Data(std::string text) : m_content(std::move(text)) {}

} // namespace cuewire
