#include "cuewire/format/JsonParser.h"

#include "cuewire/format/JsonStream.h"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>

#include <charconv>
#include <cstring>

namespace cuewire {
namespace {

namespace json = rapidjson;

std::uint32_t newlinesIn(std::string_view text)
{
    std::uint32_t count = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        ++count;
    return count;
}

// Parsing through AutoUTFInputStream would double the time on UTF-8, so it only converts what is not.
Result<std::string, Problem> toUtf8(std::string bytes)
{
    json::MemoryStream memory(bytes.data(), bytes.size());
    if (memory.Peek4() == nullptr) // Too short to show an encoding.
        return bytes;
    json::AutoUTFInputStream<unsigned, json::MemoryStream> input(memory);
    if (input.GetType() == json::kUTF8) {
        bytes.erase(0, input.HasBOM() ? 3 : 0);
        return bytes;
    }
    json::StringBuffer text;
    while (input.Peek() != 0) {
        if (!json::Transcoder<json::AutoUTF<unsigned>, json::UTF8<>>::Transcode(input, text))
            return Problem{code::syntax, "This line holds a damaged character.", {}, newlinesIn(text.GetString()) + 1};
    }
    if (memory.Tell() < bytes.size())
        text.Put('\0');
    return std::string(text.GetString(), text.GetSize());
}

// RapidJSON's own conversion is off in the last digit for one double in ten.
Data numberFrom(std::string_view digits)
{
    const char* end = digits.data() + digits.size();
    if (digits.find_first_of(".eE") == std::string_view::npos) {
        if (std::int64_t whole = 0; std::from_chars(digits.data(), end, whole).ec == std::errc())
            return whole;
    } else if (double real = 0; std::from_chars(digits.data(), end, real).ec == std::errc()) {
        return real;
    }
    return Data::HugeNumber{std::string(digits)};
}

struct StringTaker : json::BaseReaderHandler<json::UTF8<>, StringTaker> {
    std::string& taken;

    // NOLINTNEXTLINE(readability-identifier-naming): RapidJSON chooses this name.
    bool String(const char* text, json::SizeType size, bool /*copy*/)
    {
        taken.assign(text, size);
        return true;
    }
};

class SinkHandler : public json::BaseReaderHandler<json::UTF8<>, SinkHandler> {
public:
    SinkHandler(JsonSink& sink, const JsonStream::Text& text) : m_sink(sink), m_text(text) {}

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses these names.
    bool Null() { return scalar({}); }
    bool Bool(bool flag) { return scalar(flag); }
    bool RawNumber(const char* digits, json::SizeType size, bool /*copy*/)
    {
        return scalar(numberFrom({digits, size}));
    }
    bool String(const char* text, json::SizeType size, bool /*copy*/)
    {
        count();
        m_sink.text(decoded({text, size}));
        return true;
    }
    bool Key(const char* text, json::SizeType size, bool /*copy*/)
    {
        m_sink.key(decoded({text, size}), m_text.line);
        return true;
    }
    bool StartObject() { return open(true); }
    bool StartArray() { return open(false); }
    bool EndObject(json::SizeType /*count*/) { return close(); }
    bool EndArray(json::SizeType /*count*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

private:
    std::string_view decoded(std::string_view written) { return m_text.hasEscapes ? unescaped(written) : written; }
    [[gnu::noinline]] std::string_view unescaped(std::string_view written)
    {
        json::StringStream quoted(written.data() - 1);
        StringTaker taker{{}, m_unescaped};
        m_stringReader.Parse<json::kParseStopWhenDoneFlag>(quoted, taker);
        // The parser lets escapes for NUL and for half a surrogate pair through.
        const std::string& text = m_unescaped;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const bool surrogate = text[i] == '\xED' && static_cast<unsigned char>(text[i + 1]) >= 0xA0;
            if (text[i] == '\0' || surrogate)
                throw Problem{code::syntax, "A \\u escape here stands for no character.", {}, m_text.line};
        }
        return text;
    }
    [[noreturn]] void refuseAsTooMany() const
    {
        throw Problem{code::tooLarge,
                      "The file holds more than 30,000,000 values or 8,000,000 brackets. Split it into several.",
                      {},
                      m_text.line};
    }
    void count()
    {
        if (++m_values > mostJsonValues)
            refuseAsTooMany();
    }
    bool scalar(Data&& value)
    {
        count();
        m_sink.scalar(std::move(value));
        return true;
    }
    bool open(bool isMap)
    {
        if (++m_depth > deepestJsonNesting) {
            throw Problem{code::tooLarge,
                          fmt::format("Brackets nest more than {} deep here.", deepestJsonNesting),
                          {},
                          m_text.line};
        }
        if (++m_brackets > mostJsonBrackets)
            refuseAsTooMany();
        count();
        m_sink.open(isMap, m_text.line);
        return true;
    }
    bool close()
    {
        --m_depth;
        m_sink.close();
        return true;
    }

    JsonSink& m_sink;
    const JsonStream::Text& m_text;
    json::Reader m_stringReader;
    std::string m_unescaped;
    std::size_t m_depth = 0;
    std::size_t m_values = 0;
    std::size_t m_brackets = 0;
};

std::string_view causeOf(json::ParseErrorCode error, std::string_view rest)
{
    if (rest.starts_with("//") || rest.starts_with("/*"))
        return "JSON has no comments. Put remarks in a \"note\" key.";
    if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
        return "JSON has no NaN or Infinity. Write a number.";
    if (rest.starts_with("\u00A0"))
        return "There is a no-break space here, as web pages have. Type a plain one.";
    if (rest.starts_with("```"))
        return "This is Markdown's fence around the JSON. Remove it.";
    if (rest.starts_with('\0'))
        return "There is a NUL byte here, so the file is damaged or is not text.";
    if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”"))
        return "Text needs plain double quotes (\").";
    switch (error) {
    case json::kParseErrorDocumentRootNotSingular: return "More text follows the closing brace.";
    case json::kParseErrorObjectMissName: return "A key in double quotes is expected here.";
    case json::kParseErrorObjectMissColon: return "A colon is missing after the key.";
    case json::kParseErrorObjectMissCommaOrCurlyBracket: return "A comma or a closing brace is missing before this.";
    case json::kParseErrorArrayMissCommaOrSquareBracket: return "A comma or a closing bracket is missing before this.";
    case json::kParseErrorStringUnicodeEscapeInvalidHex:
    case json::kParseErrorStringUnicodeSurrogateInvalid: return "A \\u escape here stands for no character.";
    case json::kParseErrorStringEscapeInvalid:
    case json::kParseErrorStringMissQuotationMark:
        return "A closing quote is missing, or the text holds a raw tab, line break or backslash.";
    case json::kParseErrorStringInvalidEncoding: return "This is not UTF-8. Save the file as UTF-8.";
    case json::kParseErrorNumberTooBig: return "This number is too large.";
    case json::kParseErrorNumberMissFraction:
    case json::kParseErrorNumberMissExponent: return "This number is incomplete.";
    default: return "A value is expected here: a number, true, false, text in double quotes, [ or {.";
    }
}

Problem explainSyntax(std::string_view text, json::ParseErrorCode error, std::size_t offset)
{
    const auto lineAt = [&](std::size_t at) { return newlinesIn(text.substr(0, at)) + 1; };
    const std::size_t marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
    if (marker != std::string_view::npos) {
        return {code::syntax,
                "The file has an unresolved merge conflict. Keep one side and remove the marker lines.",
                {},
                lineAt(marker + 1)};
    }
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (last == std::string_view::npos)
        return {code::syntax, "The file is empty."};
    if (offset > last)
        return {code::syntax, "The file is cut off: it ends before its last closing brace.", {}, lineAt(last)};

    const std::string_view before = text.substr(0, offset);
    const auto startsCharacter = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; };
    const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1), startsCharacter) + 1;
    return {
        code::syntax, fmt::format("Column {}: {}", column, causeOf(error, text.substr(offset))), {}, lineAt(offset)};
}

} // namespace

Result<std::monostate, Problem> parseJson(std::string bytes, JsonSink& sink)
{
    const auto text = toUtf8(std::move(bytes));
    if (!text)
        return text.error();
    // Recursion is safe because the handler limits the depth, and it is faster than the iterative parser.
    constexpr unsigned flags = json::kParseInsituFlag | json::kParseValidateEncodingFlag |
                               json::kParseNumbersAsStringsFlag | json::kParseTrailingCommasFlag;
    JsonStream::Text read{*text};
    JsonStream stream(read);
    SinkHandler handler(sink, read);
    try {
        const json::ParseResult parsed = json::GenericReader<CheckedUtf8, json::UTF8<>>().Parse<flags>(stream, handler);
        if (parsed.IsError())
            return explainSyntax(*text, parsed.Code(), parsed.Offset());
        if (stream.Tell() < text->size())
            return explainSyntax(*text, json::kParseErrorDocumentRootNotSingular, stream.Tell());
    } catch (const Problem& problem) {
        return problem;
    } catch (const std::bad_alloc&) {
        return Problem{code::tooLarge, "There is not enough memory to read this file.", {}, read.line};
    }
    return {};
}

} // namespace cuewire
