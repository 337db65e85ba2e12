#pragma once

#include <rapidjson/encodings.h>
#include <rapidjson/stream.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace cuewire {

/// Text in memory, for RapidJSON's parser in its in-situ mode. It takes no writes, so the text stays whole for error
/// messages and no string is copied: the handler gets each as it is written, with any escapes.
struct JsonStream {
    using Ch = char;

    /// The parser copies the stream for each string, so all but its place stands apart.
    struct Text {
        /// Followed by a NUL.
        std::string_view whole;
        std::uint32_t line = 1;
        /// Of the last string.
        bool hasEscapes = false;
    };

    explicit JsonStream(Text& text) : text(text), next(text.whole.data()) {}
    // One member at a time: a wider copy would wait for the narrower store just before it.
    JsonStream(const JsonStream& other) : text(other.text), next(other.next) {}
    JsonStream&
    operator=(const JsonStream& other) // NOLINT(cert-oop54-cpp,bugprone-unhandled-self-assignment): harmless.
    {
        next = other.next;
        return *this;
    }

    Text& text;
    std::size_t decodedSize = 0;
    const char* next;

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses these names.
    char Peek() const { return *next; }
    char Take() { return *next == '\0' ? '\0' : *next++; }
    std::size_t Tell() const { return static_cast<std::size_t>(next - text.whole.data()); }
    char* PutBegin()
    {
        decodedSize = 0;
        return const_cast<char*>(next);
    }
    void Put(char /*unused*/) { ++decodedSize; }
    std::size_t PutEnd(const char* head) const
    {
        // Each escape is longer than what it stands for.
        const auto writtenSize = static_cast<std::size_t>(next - head);
        text.hasEscapes = writtenSize != decodedSize;
        return writtenSize;
    }
    // NOLINTEND(readability-identifier-naming)
};

/// RapidJSON's check, without its call for each ASCII character.
struct CheckedUtf8 : rapidjson::UTF8<> {
    // NOLINTNEXTLINE(readability-identifier-naming): RapidJSON chooses this name.
    static bool Validate(JsonStream& stream, JsonStream& /*same*/)
    {
        if (static_cast<unsigned char>(stream.Peek()) < 0x80U) [[likely]] {
            stream.Put(*stream.next++);
            return true;
        }
        // A copy, so that the caller's stream can stay in registers.
        JsonStream rest = stream;
        const bool isValid = UTF8::Validate(rest, rest);
        stream.next = rest.next;
        stream.decodedSize += rest.decodedSize;
        return isValid;
    }
};

/// Also counts lines, as this is the only place where JSON allows them.
// NOLINTNEXTLINE(readability-identifier-naming): found by argument-dependent lookup, in place of RapidJSON's.
inline void SkipWhitespace(JsonStream& stream)
{
    const char* next = stream.next;
    for (; static_cast<unsigned char>(*next) <= ' '; ++next) {
        if (*next == '\n') {
            ++stream.text.line;
            // Half of a file is indentation.
            while (std::to_address(stream.text.whole.end()) - next > 4 && std::memcmp(next + 1, "    ", 4) == 0)
                next += 4;
        } else if (*next != ' ' && *next != '\r' && *next != '\t') {
            break;
        }
    }
    stream.next = next;
}

} // namespace cuewire

template <>
struct rapidjson::StreamTraits<cuewire::JsonStream> {
    /// In situ, a number is found from a stream that stays at its start while a copy reads on.
    static constexpr int copyOptimization = 1;
};
