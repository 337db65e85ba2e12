#include "cuewire/unity/Tokens.h"

#include <algorithm>

namespace cuewire::unity {
namespace {

bool isWordLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

class Lexer {
public:
    explicit Lexer(std::string_view code) : m_code(code) {}

    std::vector<std::string_view> run()
    {
        m_tokens.reserve(m_code.size() / 8);
        while (m_at < m_code.size()) {
            const char c = m_code[m_at];
            if (static_cast<unsigned char>(c) <= ' ')
                ++m_at;
            else if (c == '/' && peek(1) == '/')
                skipPast("\n");
            else if (c == '/' && peek(1) == '*')
                skipPast("*/", 2);
            else if (c == '#')
                directive();
            else if (c == '\xC2' && peek(1) == '\xA0')
                m_at += 2;
            else if (c == '\xEF' && peek(1) == '\xBB' && peek(2) == '\xBF')
                m_at += 3;
            else
                token(c);
        }
        return std::move(m_tokens);
    }

private:
    struct Branch {
        int depthAtStart = 0;
        bool skipping = false;
    };

    char peek(std::size_t ahead) const { return m_at + ahead < m_code.size() ? m_code[m_at + ahead] : '\0'; }
    bool skipping() const { return !m_branches.empty() && m_branches.back().skipping; }

    void skipPast(std::string_view end, std::size_t ahead = 0)
    {
        const std::size_t found = m_code.find(end, m_at + ahead);
        m_at = found == std::string_view::npos ? m_code.size() : found + end.size();
    }

    void directive()
    {
        for (++m_at; peek(0) == ' ';)
            ++m_at;
        const std::string_view rest = m_code.substr(m_at);
        if (rest.starts_with("if"))
            m_branches.push_back({m_depth, skipping()});
        else if (!m_branches.empty() && rest.starts_with("endif"))
            m_branches.pop_back();
        else if (!m_branches.empty() && rest.starts_with("el") && m_branches.back().depthAtStart != m_depth)
            m_branches.back().skipping = true;
        skipPast("\n");
    }

    void skipQuoted()
    {
        bool verbatim = false;
        bool interpolated = false;
        for (; peek(0) == '@' || peek(0) == '$'; ++m_at)
            (peek(0) == '@' ? verbatim : interpolated) = true;
        const char quote = m_code[m_at++];
        for (int holes = 0; m_at < m_code.size();) {
            const char c = m_code[m_at++];
            const bool doubled = peek(0) == c && ((c == '{' && holes == 0) || (c == quote && verbatim));
            if (doubled || (c == '\\' && !verbatim))
                m_at = std::min(m_at + 1, m_code.size());
            else if (holes > 0 && c == quote)
                skipPast("\"");
            else if (interpolated && c == '{')
                ++holes;
            else if (holes > 0 && c == '}')
                --holes;
            else if (c == quote || (c == '\n' && !verbatim))
                return;
        }
    }

    void token(char c)
    {
        const bool prefix = c == '@' || c == '$';
        const bool twoPrefixes = prefix && (peek(1) == '@' || peek(1) == '$');
        if ((c == '?' && peek(1) == '.') || (c == '@' && isWordLetter(peek(1))))
            c = m_code[++m_at];
        const std::size_t start = m_at;
        if (isWordLetter(c)) {
            while (isWordLetter(peek(0)))
                ++m_at;
        } else if (c == '"' || c == '\'' || (prefix && peek(twoPrefixes ? 2 : 1) == '"')) {
            skipQuoted();
        } else {
            const bool compound = peek(1) == '=' && (c == '+' || c == '-' || c == '=' || c == '!');
            m_at += compound || (c == '=' && peek(1) == '>') || (c == '-' && peek(1) == '-') ? 2 : 1;
        }
        if (skipping())
            return;
        m_depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
        m_tokens.push_back(m_code.substr(start, m_at - start));
    }

    std::string_view m_code;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::vector<Branch> m_branches;
    std::vector<std::string_view> m_tokens;
};

} // namespace

std::vector<std::string_view> tokensOf(std::string_view code)
{
    return Lexer(code).run();
}

bool isWord(std::string_view token)
{
    return !token.empty() && isWordLetter(token[0]);
}

} // namespace cuewire::unity
