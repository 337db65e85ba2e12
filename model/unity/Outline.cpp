#include "cuewire/unity/Outline.h"

#include "cuewire/unity/Tokens.h"

#include <algorithm>
#include <optional>
#include <set>

namespace cuewire::unity {
namespace {

/// Reads declarations and passes over all else, so code that it does not understand costs one member at most.
class Outliner {
public:
    explicit Outliner(FileOutline& file) : m_file(file), m_tokens(tokensOf(file.text)) {}

    void run()
    {
        readScope({}, nullptr, 0);
        m_file.isWhole = m_file.isWhole && atEnd();
    }

private:
    static constexpr int deepest = 32;

    bool atEnd() const { return m_at >= m_tokens.size(); }
    std::string_view peek(std::size_t ahead = 0) const
    {
        return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead] : std::string_view();
    }
    std::string_view next() { return atEnd() ? std::string_view() : m_tokens[m_at++]; }
    bool take(std::string_view token) { return peek() == token && !next().empty(); }
    bool atOneOf(std::string_view signs) const
    {
        return peek().size() == 1 && signs.find(peek()[0]) != std::string_view::npos;
    }

    /// One token, or all that a bracket holds.
    void skip()
    {
        int depth = 0;
        do {
            depth += static_cast<int>(atOneOf("([{")) - static_cast<int>(atOneOf(")]}"));
            next();
        } while (depth > 0 && !atEnd());
        m_file.isWhole = m_file.isWhole && depth <= 0;
    }

    void skipTo(std::string_view signs)
    {
        while (!atEnd() && !atOneOf(signs))
            skip();
    }

    /// A block, or all up to a semicolon.
    std::string_view readBody()
    {
        while (!atEnd() && !atOneOf("{;}") && peek() != "=>")
            skip();
        if (atEnd() || peek() == "}" || take(";"))
            return {};
        const char* start = peek().data();
        if (peek() == "{")
            skip();
        else
            skipTo(";}");
        return {start, m_tokens[m_at - 1].data() + m_tokens[m_at - 1].size()};
    }

    TypeName readType(int depth = 0)
    {
        TypeName type;
        if (peek() == "(") {
            skip();
            type.name = "ValueTuple";
        }
        while (type.name.empty() && isWord(peek())) {
            const std::string_view word = next();
            type.arguments.clear();
            for (bool more = depth < deepest && take("<"); more; more = !take(">") && take(","))
                type.arguments.push_back(readType(depth + 1));
            if (word == "global" && take(":") && take(":"))
                continue;
            if (take("."))
                type.qualifier += (type.qualifier.empty() ? "" : ".") + std::string(word);
            else
                type.name = word;
        }
        for (; atOneOf("?*[") && depth < deepest; skip(), ++depth) {
            if (peek() == "[")
                type = {"[]", {}, {std::move(type)}};
        }
        return type;
    }

    std::string readDottedName()
    {
        std::string name;
        while (isWord(peek()) || peek() == ".")
            name += next();
        return name;
    }

    void readAttribute(MemberOutline& member)
    {
        const std::size_t start = m_at;
        skip();
        for (std::size_t i = start; i < m_at; ++i) {
            const std::string_view word = m_tokens[i];
            const std::string_view quoted = i + 2 < m_at ? m_tokens[i + 2] : std::string_view();
            const bool hasText = quoted.size() > 2 && quoted.starts_with('"');
            if (word.starts_with("SerializeField") || word.starts_with("SerializeReference"))
                member.isSerialized = true;
            else if (hasText && word.starts_with("Tooltip"))
                member.tooltip = quoted.substr(1, quoted.size() - 2);
            else if (hasText && word.starts_with("FormerlySerializedAs"))
                member.formerNames.push_back(quoted.substr(1, quoted.size() - 2));
            m_cannotSerialize = m_cannotSerialize || word.starts_with("NonSerialized");
        }
    }

    MemberOutline readPreamble()
    {
        static const std::set<std::string_view> modifiers{"public",  "private",  "protected", "internal", "static",
                                                          "const",   "readonly", "abstract",  "sealed",   "new",
                                                          "virtual", "override", "async",     "extern",   "unsafe",
                                                          "partial", "volatile", "event",     "ref"};
        MemberOutline member;
        m_cannotSerialize = m_isPartial = m_isAbstract = false;
        while (peek() == "[" || modifiers.contains(peek())) {
            if (peek() == "[") {
                readAttribute(member);
                continue;
            }
            const std::string_view word = next();
            member.isPublic = member.isPublic || word == "public";
            member.isStatic = member.isStatic || word == "static" || word == "const";
            member.isEvent = member.isEvent || word == "event";
            m_cannotSerialize = m_cannotSerialize || member.isStatic || member.isEvent || word == "readonly";
            m_isPartial = m_isPartial || word == "partial";
            m_isAbstract = m_isAbstract || word == "abstract";
        }
        return member;
    }

    void readUsing()
    {
        if (peek(1) == "=") {
            const std::string_view alias = next();
            next();
            m_file.aliases[alias] = readType();
        } else {
            take("static");
            m_file.usings.push_back(readDottedName());
        }
    }

    ClassOutline& addClass(ClassOutline::Is is, const std::string& scope)
    {
        ClassOutline& added = m_file.classes.emplace_back(
            ClassOutline{.is = is, .name = next(), .scope = scope, .isPartial = m_isPartial, .file = &m_file});
        if (take("<")) {
            for (; !atEnd() && !atOneOf(">{;}"); skip()) {
                if (isWord(peek()) && peek() != "in" && peek() != "out")
                    added.generics.push_back(peek());
            }
            take(">");
        }
        return added;
    }

    void readClass(ClassOutline::Is is, const std::string& scope, int depth)
    {
        ClassOutline& added = addClass(is, scope);
        for (bool more = take(":"); more; more = take(","))
            added.bases.push_back(readType());
        skipTo("{;}");
        if (is == ClassOutline::Is::Enum && peek() == "{")
            skip();
        else
            readBlock(within(scope, added.name), &added, depth);
    }

    void readParameters(MemberOutline& method)
    {
        while (!atEnd() && !atOneOf(")};")) {
            while (peek() == "[" || peek() == "this" || peek() == "params" || peek() == "ref" || peek() == "out" ||
                   peek() == "in")
                skip();
            TypeName type = readType();
            method.parameters.push_back({isWord(peek()) ? next() : "value", std::move(type)});
            skipTo(",)};");
            take(",");
        }
        take(")");
    }

    void readProperty(MemberOutline member, ClassOutline& owner)
    {
        const std::size_t start = m_at;
        member.body = readBody();
        bool keepsValue = false;
        for (std::size_t i = start; i + 1 < m_at; ++i) {
            member.hasSetter = member.hasSetter || m_tokens[i] == "set";
            keepsValue = keepsValue || (m_tokens[i] == "get" && m_tokens[i + 1] == ";");
        }
        if (keepsValue && !m_isAbstract)
            owner.members.push_back(member);
        member.is = MemberOutline::Is::Property;
        owner.members.push_back(std::move(member));
        if (peek() == "=")
            skipTo(";}");
    }

    void readFields(MemberOutline member, ClassOutline& owner)
    {
        member.isSerialized = (member.isSerialized || member.isPublic) && !m_cannotSerialize;
        owner.members.push_back(member);
        member.formerNames.clear();
        while (!atEnd() && !atOneOf(";}")) {
            if (peek() == "," && isWord(peek(1)) && (peek(2) == "=" || peek(2) == "," || peek(2) == ";")) {
                member.name = peek(1);
                owner.members.push_back(member);
            }
            skip();
        }
    }

    void readMember(MemberOutline member, ClassOutline& owner)
    {
        member.type = readType();
        member.name = isWord(peek()) ? readType().name : std::string_view();
        if (member.name.empty() || member.name == "operator" || member.type.name.empty()) {
            readBody();
        } else if (take("(")) {
            member.is = MemberOutline::Is::Method;
            readParameters(member);
            member.body = readBody();
            owner.members.push_back(std::move(member));
        } else if (peek() == "{" || peek() == "=>") {
            readProperty(std::move(member), owner);
        } else if (atOneOf("=,;")) {
            readFields(std::move(member), owner);
        }
    }

    static std::string within(const std::string& scope, std::string_view name)
    {
        constexpr std::size_t longest = 512;
        return (scope + (scope.empty() ? "" : ".") + std::string(name)).substr(0, longest);
    }

    std::optional<ClassOutline::Is> takeClassWord()
    {
        using enum ClassOutline::Is;
        if (take("class") || take("record"))
            return Class;
        if (take("struct"))
            return Struct;
        if (take("interface"))
            return Interface;
        return take("enum") ? std::optional(Enum) : std::nullopt;
    }

    void readBlock(const std::string& scope, ClassOutline* owner, int depth)
    {
        if (depth > deepest || !take("{"))
            return;
        readScope(scope, owner, depth + 1);
        m_file.isWhole = take("}") && m_file.isWhole;
    }

    void readScope(std::string scope, ClassOutline* owner, int depth)
    {
        while (!atEnd() && peek() != "}") {
            const std::size_t start = m_at;
            MemberOutline member = readPreamble();
            if (!owner && take("using")) {
                readUsing();
            } else if (take("namespace")) {
                const std::string inner = within(scope, readDottedName());
                if (take(";"))
                    scope = inner;
                else
                    readBlock(inner, nullptr, depth);
            } else if (const auto is = takeClassWord()) {
                readClass(*is, scope, depth);
            } else if (take("delegate")) {
                readType();
                addClass(ClassOutline::Is::Delegate, scope);
                readBody();
            } else if (owner) {
                readMember(std::move(member), *owner);
            }
            if (m_at == start)
                skip();
        }
    }

    FileOutline& m_file;
    std::vector<std::string_view> m_tokens;
    std::size_t m_at = 0;
    // From the last preamble.
    bool m_cannotSerialize = false;
    bool m_isPartial = false;
    bool m_isAbstract = false;
};

} // namespace

FileOutline::FileOutline(std::string code) : text(std::move(code))
{
    Outliner(*this).run();
}

} // namespace cuewire::unity
