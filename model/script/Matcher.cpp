#include "cuewire/script/Matcher.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

namespace cuewire::script {
namespace {

constexpr std::size_t stepsPerInstruction = 4;
constexpr std::size_t stepsPerCharge = 1024;
/// Comparing and scanning bytes in bulk is that much faster.
constexpr std::size_t bytesPerStep = 16;
constexpr std::size_t mostChoices = 200;

bool isBetween(char character, char lowest, char highest)
{
    const auto byte = static_cast<unsigned char>(character);
    return byte >= static_cast<unsigned char>(lowest) && byte <= static_cast<unsigned char>(highest);
}

/// Whether %name takes the character. The classes are those of ASCII, whatever the locale.
bool isInNamedClass(char name, char character)
{
    const bool isOpposite = isBetween(name, 'A', 'Z');
    const bool isLetter = isBetween(character, 'a', 'z') || isBetween(character, 'A', 'Z');
    const bool isDigit = isBetween(character, '0', '9');
    bool isIn = false;
    switch (isOpposite ? name - 'A' + 'a' : name) {
    case 'a': isIn = isLetter; break;
    case 'c': isIn = isBetween(character, '\0', '\x1F') || character == '\x7F'; break;
    case 'd': isIn = isDigit; break;
    case 'g': isIn = isBetween(character, '!', '~'); break;
    case 'l': isIn = isBetween(character, 'a', 'z'); break;
    case 'p': isIn = isBetween(character, '!', '~') && !isLetter && !isDigit; break;
    case 's': isIn = character == ' ' || isBetween(character, '\t', '\r'); break;
    case 'u': isIn = isBetween(character, 'A', 'Z'); break;
    case 'w': isIn = isLetter || isDigit; break;
    case 'x': isIn = isDigit || isBetween(character, 'a', 'f') || isBetween(character, 'A', 'F'); break;
    case 'z': isIn = character == '\0'; break;
    default: return character == name;
    }
    return isIn != isOpposite;
}

/// The set comes with its brackets.
bool isInBrackets(std::string_view set, char character)
{
    const bool isOpposite = set[1] == '^';
    const std::size_t end = set.size() - 1;
    bool isIn = false;
    for (std::size_t at = isOpposite ? 2 : 1; at < end && !isIn;) {
        if (set[at] == '%') {
            isIn = isInNamedClass(set[at + 1], character);
            at += 2;
        } else if (at + 2 < end && set[at + 1] == '-') {
            isIn = isBetween(character, set[at], set[at + 2]);
            at += 3;
        } else {
            isIn = set[at] == character;
            ++at;
        }
    }
    return isIn != isOpposite;
}

} // namespace

Matcher::Matcher(Sandbox& sandbox, std::string_view text, std::string_view pattern, Reading reading)
    : m_sandbox(sandbox), m_text(text), m_pattern(pattern), m_isPlain(reading == Reading::Plain),
      m_isAnchored(reading == Reading::Anchorable && pattern.starts_with('^'))
{
    if (m_isAnchored)
        m_pattern.remove_prefix(1);
}

bool Matcher::search(std::size_t from, std::size_t previousEnd)
{
    bool isFound = false;
    if (m_isPlain) {
        isFound = searchPlain(from);
    } else {
        for (std::size_t start = from; start <= m_text.size(); ++start) {
            isFound = matchAt(start) && m_now.inText != previousEnd;
            if (isFound || m_isAnchored)
                break;
        }
    }
    m_sandbox.charge(static_cast<std::int64_t>(std::exchange(m_unpaidSteps, 0U) / stepsPerInstruction) + 1);
    return isFound;
}

Matcher::Capture Matcher::capture(std::size_t index) const
{
    if (index >= m_now.captures)
        m_sandbox.fail(fmt::format("invalid capture index %{}", index + 1));
    if (((m_now.open >> index) & 1U) != 0)
        m_sandbox.fail("unfinished capture");
    return m_captures[index];
}

bool Matcher::searchPlain(std::size_t from)
{
    while (from + m_pattern.size() <= m_text.size()) {
        m_start = m_pattern.empty() ? from : m_text.find(m_pattern.front(), from);
        const std::size_t skipped = (m_start == nowhere ? m_text.size() : m_start) - from;
        spend(1 + (skipped + m_pattern.size()) / bytesPerStep);
        if (m_start == nowhere)
            return false;
        if (m_text.substr(m_start).starts_with(m_pattern)) {
            m_now.inText = m_start + m_pattern.size();
            return true;
        }
        from = m_start + 1;
    }
    return false;
}

bool Matcher::matchAt(std::size_t start)
{
    m_start = start;
    m_now = Progress();
    m_now.inText = start;
    m_choices.clear();
    while (m_now.inPattern < m_pattern.size()) {
        spend(1);
        if (!advance() && !takeOtherChoice())
            return false;
    }
    return true;
}

/// Takes the pattern's next item, if the text has it here.
bool Matcher::advance()
{
    const char first = m_pattern[m_now.inPattern];
    const bool isLast = m_now.inPattern + 1 == m_pattern.size();
    const char escaped = first == '%' && !isLast ? m_pattern[m_now.inPattern + 1] : ' ';
    if (first == '(') {
        openCapture();
        return true;
    }
    if (first == ')') {
        closeCapture();
        return true;
    }
    if (first == '$' && isLast) {
        ++m_now.inPattern;
        return m_now.inText == m_text.size();
    }
    if (escaped == 'b')
        return takeBalanced();
    if (escaped == 'f')
        return takeFrontier();
    if (escaped == '0')
        m_sandbox.fail("invalid capture index %0");
    if (isBetween(escaped, '1', '9'))
        return takeCopy(static_cast<std::size_t>(escaped - '1'));
    return takeRepeated();
}

/// Goes back to the latest repetition that has a length left to try.
bool Matcher::takeOtherChoice()
{
    for (; !m_choices.empty(); m_choices.pop_back()) {
        Choice& choice = m_choices.back();
        std::size_t& end = choice.after.inText;
        if (choice.growsBy.empty() ? end > choice.least : accepts(choice.growsBy, end)) {
            end = choice.growsBy.empty() ? end - 1 : end + 1;
            m_now = choice.after;
            return true;
        }
    }
    return false;
}

void Matcher::openCapture()
{
    if (m_now.captures == mostCaptures)
        m_sandbox.fail("too many captures");
    m_captures[m_now.captures] = {m_now.inText, nowhere};
    ++m_now.inPattern;
    if (m_pattern.substr(m_now.inPattern).starts_with(')'))
        ++m_now.inPattern;
    else
        m_now.open |= 1U << m_now.captures;
    ++m_now.captures;
}

void Matcher::closeCapture()
{
    if (m_now.open == 0)
        m_sandbox.fail("invalid pattern capture");
    const std::uint32_t innermost = std::bit_floor(m_now.open);
    m_captures[static_cast<std::size_t>(std::countr_zero(innermost))].end = m_now.inText;
    m_now.open -= innermost;
    ++m_now.inPattern;
}

bool Matcher::takeBalanced()
{
    const std::string_view ends = m_pattern.substr(m_now.inPattern + 2, 2);
    if (ends.size() < 2)
        m_sandbox.fail("malformed pattern (missing arguments to '%b')");
    m_now.inPattern += 4;
    if (!m_text.substr(m_now.inText).starts_with(ends[0]))
        return false;
    std::size_t depth = 1;
    for (++m_now.inText; depth > 0 && m_now.inText < m_text.size(); ++m_now.inText) {
        spend(1);
        if (m_text[m_now.inText] == ends[1])
            --depth;
        else if (m_text[m_now.inText] == ends[0])
            ++depth;
    }
    return depth == 0;
}

bool Matcher::takeFrontier()
{
    m_now.inPattern += 2;
    if (!m_pattern.substr(m_now.inPattern).starts_with('['))
        m_sandbox.fail("missing '[' after '%f' in pattern");
    const std::string_view set = readClass();
    const char before = m_now.inText == 0 ? '\0' : m_text[m_now.inText - 1];
    const char after = m_now.inText == m_text.size() ? '\0' : m_text[m_now.inText];
    return !isInBrackets(set, before) && isInBrackets(set, after);
}

bool Matcher::takeCopy(std::size_t index)
{
    const Capture original = capture(index);
    if (original.end == nowhere)
        return false;
    const std::string_view copy = m_text.substr(original.begin, original.end - original.begin);
    spend(copy.size() / bytesPerStep);
    if (!m_text.substr(m_now.inText).starts_with(copy))
        return false;
    m_now.inText += copy.size();
    m_now.inPattern += 2;
    return true;
}

/// One character of a class, or as many as the sign after it asks for.
bool Matcher::takeRepeated()
{
    const std::string_view characterClass = readClass();
    const char sign = m_now.inPattern < m_pattern.size() ? m_pattern[m_now.inPattern] : ' ';
    if (sign == '-') {
        ++m_now.inPattern;
        if (accepts(characterClass, m_now.inText))
            remember({m_now, characterClass, 0});
        return true;
    }
    const bool isOptional = sign == '*' || sign == '?';
    const bool isEndless = sign == '*' || sign == '+';
    if (isOptional || isEndless)
        ++m_now.inPattern;
    const std::size_t least = isOptional ? m_now.inText : m_now.inText + 1;
    const std::size_t most = isEndless ? m_text.size() : m_now.inText + 1;
    while (m_now.inText < most && accepts(characterClass, m_now.inText))
        ++m_now.inText;
    if (m_now.inText > least)
        remember({m_now, std::string_view(), least});
    return m_now.inText >= least;
}

void Matcher::remember(const Choice& choice)
{
    if (m_choices.size() == mostChoices)
        m_sandbox.fail("pattern too complex");
    m_choices.push_back(choice);
}

/// Moves past a character, a dot, a %name or a set, and gives it.
std::string_view Matcher::readClass()
{
    const std::string_view rest = m_pattern.substr(m_now.inPattern);
    std::size_t length = 1;
    if (rest[0] == '%') {
        if (rest.size() == 1)
            m_sandbox.fail("malformed pattern (ends with '%')");
        length = 2;
    } else if (rest[0] == '[') {
        // A set is never empty, so a ] in the first place is a member.
        const std::size_t first = rest.starts_with("[^") ? 2 : 1;
        std::size_t last = first;
        while (last < rest.size() && (last == first || rest[last] != ']'))
            last += rest[last] == '%' ? 2U : 1U;
        spend(last);
        if (last >= rest.size())
            m_sandbox.fail("malformed pattern (missing ']')");
        length = last + 1;
    }
    m_now.inPattern += length;
    return rest.substr(0, length);
}

bool Matcher::accepts(std::string_view characterClass, std::size_t place)
{
    if (place >= m_text.size())
        return false;
    spend(1 + characterClass.size() / 4);
    switch (characterClass[0]) {
    case '.': return true;
    case '%': return isInNamedClass(characterClass[1], m_text[place]);
    case '[': return isInBrackets(characterClass, m_text[place]);
    default: return characterClass[0] == m_text[place];
    }
}

void Matcher::spend(std::size_t steps)
{
    m_unpaidSteps += steps;
    if (m_unpaidSteps >= stepsPerCharge)
        m_sandbox.charge(static_cast<std::int64_t>(std::exchange(m_unpaidSteps, 0U) / stepsPerInstruction));
}

} // namespace cuewire::script
