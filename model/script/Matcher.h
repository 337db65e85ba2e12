#pragma once

#include "cuewire/script/Sandbox.h"

#include <array>
#include <vector>

namespace cuewire::script {

/// Matches one of Lua's patterns against a text, and charges the sandbox for the steps that it takes.
class Matcher {
public:
    static constexpr std::size_t nowhere = std::string_view::npos;

    /// What the pattern means. Only Anchorable takes a first ^ as an anchor; Plain has no special characters at all.
    enum class Reading : std::uint8_t { Anchorable, Unanchored, Plain };

    struct Capture {
        std::size_t begin = 0;
        /// `nowhere` for the capture of a position.
        std::size_t end = 0;
    };

    Matcher(Sandbox& sandbox, std::string_view text, std::string_view pattern, Reading reading);

    /// Finds the first match that starts at or after `from`, and does not end where the previous one did.
    bool search(std::size_t from, std::size_t previousEnd = nowhere);
    bool isAnchored() const { return m_isAnchored; }
    std::string_view text() const { return m_text; }

    // Of the match that was found.

    Capture whole() const { return {m_start, m_now.inText}; }
    std::size_t captureCount() const { return m_now.captures; }
    /// Counts from 0. Fails if there is no such capture, or it has not been closed.
    Capture capture(std::size_t index) const;

private:
    static constexpr std::size_t mostCaptures = 32;

    struct Progress {
        std::size_t inText = 0;
        std::size_t inPattern = 0;
        std::size_t captures = 0;
        /// A bit for each capture that is still open.
        std::uint32_t open = 0;
    };

    /// A repetition that could take another number of characters.
    struct Choice {
        Progress after;
        /// What a shortest repetition may take more of. Empty for a longest one, which gives back down to `least`.
        std::string_view growsBy;
        std::size_t least = 0;
    };

    bool searchPlain(std::size_t from);
    bool matchAt(std::size_t start);
    bool advance();
    bool takeOtherChoice();
    void openCapture();
    void closeCapture();
    bool takeBalanced();
    bool takeFrontier();
    bool takeCopy(std::size_t index);
    bool takeRepeated();
    void remember(const Choice& choice);
    std::string_view readClass();
    bool accepts(std::string_view characterClass, std::size_t place);
    void spend(std::size_t steps);

    Sandbox& m_sandbox;
    std::string_view m_text;
    std::string_view m_pattern;
    bool m_isPlain;
    bool m_isAnchored;
    std::size_t m_start = 0;
    std::size_t m_unpaidSteps = 0;
    Progress m_now;
    std::array<Capture, mostCaptures> m_captures;
    std::vector<Choice> m_choices;
};

} // namespace cuewire::script
