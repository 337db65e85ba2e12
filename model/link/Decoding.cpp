#include "cuewire/format/Reader.h"
#include "cuewire/link/Shapes.h"

#include <bit>
#include <limits>

namespace cuewire::live {
namespace {

/// Reads what Encoder writes, and trusts none of it.
class Decoder {
public:
    Decoder(std::string_view bytes, ReceiverMemory& memory) : m_bytes(bytes), m_memory(memory) {}

    bool isAtEnd() const { return m_bytes.empty(); }

    template <class T>
    T take()
    {
        T taken{};
        get(taken);
        return taken;
    }

private:
    template <class T>
    void get(T& whole)
    {
        if constexpr (std::is_enum_v<T>) {
            whole = static_cast<T>(takeNumber(Shape<T>::last));
        } else if constexpr (std::unsigned_integral<T>) {
            whole = static_cast<T>(takeNumber(std::numeric_limits<T>::max()));
        } else if constexpr (std::signed_integral<T>) {
            const std::uint64_t folded = take<std::make_unsigned_t<T>>();
            whole = static_cast<T>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U);
        } else if constexpr (std::ranges::sized_range<T>) {
            getItems(whole);
        } else if constexpr (!std::is_empty_v<T>) {
            std::apply([&](auto&... fields) { (this->get(fields), ...); }, Shape<T>::fieldsOf(whole));
        }
    }
    template <class Items>
    void getItems(Items& items)
    {
        const std::uint64_t count = takeNumber(m_bytes.size());
        m_unpacked += count * sizeof(typename Items::value_type);
        demand(m_unpacked <= 4 * largestMessage, "more than 512 MB once unpacked");
        if constexpr (requires { items.reserve(0); })
            items.reserve(count);
        for (std::uint64_t i = 0; i < count; ++i) {
            if constexpr (requires { typename Items::mapped_type; })
                items.insert(take<std::pair<typename Items::key_type, typename Items::mapped_type>>());
            else
                items.insert(items.end(), take<typename Items::value_type>());
        }
    }
    template <class First, class Second>
    void get(std::pair<First, Second>& pair)
    {
        get(pair.first);
        get(pair.second);
    }
    template <class T>
    void get(std::optional<T>& maybe)
    {
        if (take<bool>())
            maybe = take<T>();
    }
    template <class... Kinds>
    void get(std::variant<Kinds...>& variant)
    {
        const std::uint64_t wanted = takeNumber(sizeof...(Kinds) - 1);
        std::uint64_t index = 0;
        ((index++ == wanted ? get(variant.template emplace<Kinds>()) : void()), ...);
    }
    template <class T>
    void get(std::shared_ptr<const T>& part)
    {
        std::shared_ptr<const void>& last = m_memory.parts[typeid(T)];
        if (take<bool>())
            last = take<bool>() ? std::make_shared<const T>(take<T>()) : nullptr;
        part = std::static_pointer_cast<const T>(last);
    }

    void get(double& number) { number = std::bit_cast<double>(reversedBytes(take<std::uint64_t>())); }
    void get(std::string& text)
    {
        const auto size = take<std::uint64_t>();
        demand(size <= m_bytes.size(), "a text that is cut short");
        text = m_bytes.substr(0, size);
        m_bytes.remove_prefix(size);
    }
    void get(std::shared_ptr<const Binding>& /*binding*/) {}
    void get(Data& data)
    {
        auto read = readData(take<std::string>());
        demand(static_cast<bool>(read), "a literal that is no JSON");
        data = std::move(*read);
    }
    void get(Assets& assets)
    {
        applyChanges(m_memory.assets, take<std::vector<FileChange>>());
        assets = m_memory.assets;
    }
    void get(ValueType& type)
    {
        const auto plain = take<Type>();
        auto fields = take<std::vector<StructField>>();
        type = fields.empty() ? ValueType(plain) : ValueType(std::move(fields));
    }

    void get(Value& value)
    {
        demand(m_depth++ <= deepestValue, "a value that is nested too deep");
        withContentType(take<Type>(), [&]<class T>() { value = this->take<T>(); });
        --m_depth;
    }

    void get(WiringPtr& wiring)
    {
        demand(m_memory.takesWirings, "a wiring");
        auto number = take<std::uint64_t>();
        if (number == 0) {
            number = ++m_memory.wiringsReceived;
            m_memory.wirings[number] = follow(take<Recipe>(), m_memory.assets, m_memory.catalog);
        }
        demand(m_memory.wirings.contains(number), "an unknown wiring");
        wiring = m_memory.wirings[number];
    }

    std::uint64_t takeNumber(std::uint64_t most)
    {
        std::uint64_t number = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            demand(!m_bytes.empty() && shift < 64, "a number that is cut short");
            byte = static_cast<unsigned char>(m_bytes.front());
            m_bytes.remove_prefix(1);
            number |= std::uint64_t{byte & 0x7fU} << shift;
        }
        demand(number <= most, "a number that is out of range");
        return number;
    }

    std::string_view m_bytes;
    ReceiverMemory& m_memory;
    std::size_t m_unpacked = 0;
    int m_depth = 0;
};

} // namespace

Message decodeMessage(std::string_view bytes, ReceiverMemory& memory)
{
    Decoder decoder(bytes, memory);
    for (const std::uint64_t forgotten : decoder.take<std::vector<std::uint64_t>>())
        memory.wirings.erase(forgotten);
    auto message = decoder.take<Message>();
    demand(decoder.isAtEnd(), "more than its message");
    return message;
}

} // namespace cuewire::live
