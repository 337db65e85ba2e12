#pragma once

#include <QStringList>

#include <algorithm>
#include <string_view>

namespace cuewire::editor {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Qt guesses whether a tooltip is HTML, so users' text goes in escaped. That also makes it wrap.
inline QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

/// For menus, tabs and buttons, where & would underline the next letter.
inline QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

inline QString onOneLine(QString text)
{
    return text.replace('\n', ' ');
}

/// Whether each word of a search is somewhere in the text.
inline bool matchesSearch(const QString& text, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

inline QStringList searchWords(const QString& search)
{
    return search.split(' ', Qt::SkipEmptyParts);
}

} // namespace cuewire::editor
