#include "cuewire/format/Writer.h"
#include "cuewire/link/Shapes.h"
#include "cuewire/runtime/World.h"

#include <bit>

namespace cuewire::live {
namespace {

/// Whole numbers take seven bits a byte, lowest first; lists and texts start with their length.
class Encoder {
public:
    Encoder(SenderMemory& memory, std::string& bytes) : m_memory(memory), m_bytes(bytes), m_end(bytes.size()) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { m_bytes.resize(m_end); }

    template <class T>
    void put(const T& whole)
    {
        if constexpr (std::is_enum_v<T> || std::unsigned_integral<T>) {
            putNumber(static_cast<std::uint64_t>(whole));
        } else if constexpr (std::signed_integral<T>) {
            const auto doubled = static_cast<std::uint64_t>(whole) << 1U;
            putNumber(whole < 0 ? ~doubled : doubled);
        } else if constexpr (std::ranges::sized_range<T>) {
            putNumber(std::ranges::size(whole));
            for (const auto& item : whole)
                put(item);
        } else if constexpr (!std::is_empty_v<T>) {
            std::apply([&](const auto&... fields) { (this->put(fields), ...); }, Shape<T>::fieldsOf(whole));
        }
    }
    template <class First, class Second>
    void put(const std::pair<First, Second>& pair)
    {
        put(pair.first);
        put(pair.second);
    }
    template <class T>
    void put(const std::optional<T>& maybe)
    {
        put(maybe.has_value());
        if (maybe)
            put(*maybe);
    }
    template <class... Kinds>
    void put(const std::variant<Kinds...>& variant)
    {
        put(variant.index());
        std::visit([this](const auto& held) { this->put(held); }, variant);
    }
    template <class T>
    void put(const std::shared_ptr<const T>& part)
    {
        const bool isNew = std::exchange(m_memory.parts[typeid(T)], part) != part;
        put(isNew);
        if (isNew)
            put(part != nullptr);
        if (isNew && part)
            put(*part);
    }

    // Its sign and exponent go first, so that a round number is short.
    void put(double number) { putNumber(reversedBytes(std::bit_cast<std::uint64_t>(number))); }
    void put(const std::string& text)
    {
        putNumber(text.size());
        m_end += text.copy(roomFor(text.size()), text.size());
    }
    // Only the game runs its components.
    void put(const std::shared_ptr<const Binding>& /*binding*/) {}
    void put(const Data& data) { put(writeData(data)); }
    void put(const Assets& assets) { put(changesSince(m_memory.assets, assets)); }
    void put(const ValueType& type)
    {
        put(type.type());
        put(type.fields());
    }
    void put(ObjectRef object)
    {
        const auto moved = m_memory.moved.find(object);
        put<ObjectRef>(moved == m_memory.moved.end() ? object : moved->second);
    }

    void put(const Value& value)
    {
        // A game's own C++ object stays in the game.
        const Type type = value.type() == Type::Any || m_depth == deepestValue ? Type::None : value.type();
        put(type);
        ++m_depth;
        withContentType(type, [&]<class T>() { this->put(value.get<T>()); });
        --m_depth;
    }

    void put(const WiringPtr& wiring)
    {
        std::uint64_t& number = m_memory.wirings[wiring];
        put(number);
        if (number != 0)
            return;
        number = ++m_memory.wiringsSent;
        Recipe recipe = recipeFor(*wiring, m_memory.world->assets(), m_memory.assets);
        const auto types = m_memory.world->inspector().catalog().types();
        std::string described;
        Encoder(m_memory, described).put(types);
        if (std::exchange(m_memory.types, described) != described)
            recipe.types.emplace(types.begin(), types.end());
        put(recipe);
    }

    void putForgottenWirings()
    {
        std::vector<std::uint64_t> forgotten;
        std::erase_if(m_memory.wirings, [&](const auto& known) {
            const bool isGone = known.first.expired();
            if (isGone)
                forgotten.push_back(known.second);
            return isGone;
        });
        put(forgotten);
    }

private:
    /// Growing the bytes for each one of them was most of the work.
    char* roomFor(std::size_t size)
    {
        constexpr std::size_t spare = 1024;
        if (m_bytes.size() - m_end < size) [[unlikely]]
            m_bytes.resize(m_end + size + spare);
        return m_bytes.data() + m_end;
    }

    void putNumber(std::uint64_t number)
    {
        constexpr std::size_t longest = 10;
        char* const place = roomFor(longest);
        std::size_t size = 0;
        for (; number >= 0x80; number >>= 7U)
            place[size++] = static_cast<char>(number | 0x80U);
        place[size++] = static_cast<char>(number);
        m_end += size;
    }

    SenderMemory& m_memory;
    std::string& m_bytes;
    /// Of what has been written.
    std::size_t m_end;
    int m_depth = 0;
};

} // namespace

void encodeMessage(const Message& message, SenderMemory& memory, std::string& bytes)
{
    Encoder encoder(memory, bytes);
    encoder.putForgottenWirings();
    encoder.put(message);
}

} // namespace cuewire::live
